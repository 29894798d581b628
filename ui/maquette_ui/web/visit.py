"""One loan of a hidden sandbox to another thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from functools import partial
from types import UnionType
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QTimer
from PySide6.QtGui import QFocusEvent, QImage

from maquette import limits
from maquette.errors import MaquetteError
from maquette.host import messages as m
from maquette.host.data import AppData
from maquette.host.program import Program
from maquette.host.verdict import Staging, Verdict
from maquette_ui.look.pictures import png
from maquette_ui.web.sandbox import Sandbox

PAINT_MS = 100
OVERHEARD = 20


class HiddenVisit:
    """Each public method hands its work to the GUI thread, and waits."""

    def __init__(
        self,
        post: Callable[[Callable[[], object]], object],
        lend: Callable[[], Sandbox],
        take_back: Callable[[HiddenVisit], None],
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
            self._answer.set_exception(Closing())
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
            raise Closing()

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


class Closing(MaquetteError):
    def __init__(self) -> None:
        super().__init__("Maquette closed before the app had been checked.")
