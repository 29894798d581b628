"""Sandboxes that paint but are never on screen, lent to other threads."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from types import UnionType
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QImage

from maquette import limits
from maquette.errors import MaquetteError
from maquette.host import messages as m
from maquette.host.audit import audit
from maquette.host.data import AppData
from maquette.host.program import Program
from maquette.host.run import Staging, Verdict
from maquette.host.visit import CHECKS_AT_ONCE, HEIGHT, WIDTH
from maquette_ui.look.pictures import png
from maquette_ui.mailbox import Mailbox
from maquette_ui.tasks import Tasks
from maquette_ui.web.sandbox import Sandbox
from maquette_ui.web.spare import Spare

TICK_MS = 25
IDLE_MS = 120_000
PAINT_MS = 100
OVERHEARD = 20


class HiddenRenderer(QObject):
    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._tasks = tasks
        self._lock = threading.Lock()
        self._checking = threading.Semaphore(CHECKS_AT_ONCE)
        self._closed = False
        self._visits: set[HiddenVisit] = set()
        self._spare = Spare(self._make, IDLE_MS, self)
        self._mailbox = Mailbox(self)

    def render(
        self, program: Program, watch: float, *, design: bool = False, staging: Staging | None = None
    ) -> Verdict:
        with self._checking, closing(self.visit()) as visit:
            return _audited(visit, visit.mount(program, watch, staging), design)

    def photograph(self, program: Program, watch: float, *, design: bool = False) -> tuple[Verdict, QImage]:
        with self._checking, closing(self.visit()) as visit:
            verdict, picture = visit.mount(program, watch), visit.picture()
            return _audited(visit, verdict, design), picture

    def visit(self) -> "HiddenVisit":
        with self._lock:
            if self._closed:
                raise _closing()
            self._visits.add(visit := HiddenVisit(self._post, self._lend, self._take_back))
        return visit

    def warm(self) -> None:
        """Start a renderer's process ahead of need."""
        self._spare.warm()

    def rest(self) -> None:
        """End the one that is kept."""
        self._spare.drop()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for visit in list(self._visits):
            visit.close()
            self._take_back(visit)
        self._spare.drop()
        self.deleteLater()

    def _post(self, action: Callable[[], object]) -> None:
        self._mailbox.post(lambda: self._closed or action())

    def _make(self) -> Sandbox:
        sandbox = Sandbox(self._tasks, TICK_MS, "rehearses")
        sandbox.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        sandbox.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        sandbox.show_scroll_bars(False)  # one would take 15 px of a phone's width
        return sandbox

    def _lend(self) -> Sandbox:
        sandbox = self._spare.take()
        sandbox.resize(WIDTH, HEIGHT)
        sandbox.show()
        return sandbox

    def _take_back(self, visit: "HiddenVisit") -> None:
        self._visits.discard(visit)
        if sandbox := visit.release():
            self._spare.give_back(sandbox)


class HiddenVisit:
    """Each public method hands its work to the GUI thread, and waits."""

    def __init__(
        self,
        post: Callable[[Callable[[], object]], object],
        lend: Callable[[], Sandbox],
        take_back: Callable[["HiddenVisit"], None],
    ) -> None:
        self.verdict: Verdict | None = None
        self._post = post
        self._lend = lend
        self._take_back = take_back
        self._sandbox: Sandbox | None = None
        self._closed = False
        self._answer: Future[Any] = Future()
        self._awaited: type | UnionType = type(None)
        self._heard: deque[m.Printed | m.Blocked] = deque(maxlen=OVERHEARD)

    def mount(self, program: Program, watch: float | None = None, staging: Staging | None = None) -> Verdict:
        staged = staging or Staging()

        def begin(sandbox: Sandbox) -> None:
            self.verdict = None
            sandbox.run.data, sandbox.run.frozen = AppData.copy_of(staged.data), staged.frozen
            sandbox.run.set_dark(staged.dark)
            sandbox.run.mount(program, watch)

        verdict: Verdict = self._await(Verdict, begin)
        return verdict

    def sketch(self, program: Program, *, dark: bool) -> bool:
        """Swap it in with time frozen, and say at once whether it shows anything."""

        def begin(sandbox: Sandbox) -> None:
            if sandbox.run.program is None:
                sandbox.run.data, sandbox.run.frozen = AppData(), True
            sandbox.run.set_dark(dark)
            sandbox.run.swap(program)

        result = self._await(Verdict | m.Blank, begin)
        return isinstance(result, Verdict) and result.status == "ready"

    def resize(self, width: int, height: int) -> None:
        self._post(partial(self._on_gui, lambda sandbox: sandbox.resize(width, height)))

    def ask(self, query: m.Query) -> m.Answered:
        def send(sandbox: Sandbox) -> None:
            if isinstance(
                query, m.Act
            ):  # a page without the focus fires no focus events, and typing needs them
                QCoreApplication.sendEvent(sandbox.canvas, QFocusEvent(QEvent.Type.FocusIn))
            sandbox.send(query)

        try:
            answer: m.Answered = self._await(m.Answered, send, limits.QUERY_SECONDS)
        except TimeoutError:
            return m.Answered(text="The app did not answer.", failed=True)
        return answer

    def overheard(self) -> list[m.Printed | m.Blocked]:
        return [self._heard.popleft() for _ in range(len(self._heard))]

    def picture(self) -> QImage:
        def grab(sandbox: Sandbox) -> None:
            QTimer.singleShot(PAINT_MS, sandbox, lambda: self._resolve(sandbox.grab().toImage()))

        picture: QImage = self._await(QImage, grab)
        return picture

    def png(self) -> bytes:
        return png(self.picture())

    def close(self) -> None:
        self._closed = True
        with suppress(InvalidStateError):
            self._answer.set_exception(_closing())
        self._post(lambda: self._take_back(self))

    def release(self) -> Sandbox | None:
        sandbox, self._sandbox = self._sandbox, None
        if sandbox:
            sandbox.judged.disconnect(self._judged)
            sandbox.asked.disconnect(self._asked)
        return sandbox

    def _await(
        self, kind: type | UnionType, action: Callable[[Sandbox], object], seconds: float | None = None
    ) -> Any:
        answer = self._answer = Future()
        if self._closed:
            raise _closing()

        def begin(sandbox: Sandbox) -> None:
            self._awaited = kind
            action(sandbox)

        self._awaited = type(None)
        self._post(partial(self._on_gui, begin))
        return answer.result(seconds)

    def _on_gui(self, action: Callable[[Sandbox], object]) -> None:
        if self._closed:
            return
        if self._sandbox is None:
            self._sandbox = self._lend()
            self._sandbox.judged.connect(self._judged)
            self._sandbox.asked.connect(self._asked)
            self._sandbox.dialog = self._dialog
        action(self._sandbox)

    def _resolve(self, result: object) -> None:
        if isinstance(result, self._awaited):
            with suppress(InvalidStateError):
                self._answer.set_result(result)

    def _judged(self, _: Program, verdict: Verdict) -> None:
        self.verdict = verdict
        self._resolve(verdict)
        if verdict.status != "ready":
            self._resolve(m.Answered(text=verdict.message, failed=True))

    def _asked(self, request: m.Request) -> None:
        if isinstance(request, m.Printed | m.Blocked):
            self._heard.append(request)
        self._resolve(request)

    def _dialog(self, kind: str, message: str, suggested: str) -> str:
        self._heard.append(m.Printed(level="info", text=f"{kind}() was accepted: {message[:300]}"))
        return suggested


def _audited(visit: HiddenVisit, verdict: Verdict, design: bool) -> Verdict:
    if not design or verdict.status != "ready":
        return verdict
    return replace(verdict, findings=audit(visit))


def _closing() -> MaquetteError:
    return MaquetteError("Maquette closed before the app had been checked.")
