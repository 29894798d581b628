"""Sandboxes that paint but are never on screen, lent to other threads."""

import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QImage

from maquette.host.audit import audit
from maquette.host.crowd import Crowd
from maquette.host.program import Program
from maquette.host.verdict import Staging, Verdict
from maquette.host.visit import CHECKS_AT_ONCE, HEIGHT, WIDTH
from maquette_ui.mailbox import Mailbox
from maquette_ui.tasks import Tasks
from maquette_ui.web.sandbox import Sandbox
from maquette_ui.web.spare import Spare
from maquette_ui.web.visit import Closing, HiddenVisit

TICK_MS = 25
IDLE_MS = 120_000


class HiddenRenderer(QObject):
    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._tasks = tasks
        self._lock = threading.Lock()
        self._crowd = Crowd(CHECKS_AT_ONCE)
        self._closed = False
        self._visits: set[HiddenVisit] = set()
        self._spare = Spare(self._make, IDLE_MS, self)
        self._mailbox = Mailbox(self)

    def render(
        self, program: Program, watch: float, *, design: bool = False, staging: Staging | None = None
    ) -> Verdict:
        def check() -> tuple[Verdict, None]:
            with closing(self.visit()) as visit:
                return _audited(visit, visit.mount(program, watch, staging), design), None

        return self._crowd.run(check)[0]

    def photograph(self, program: Program, watch: float, *, design: bool = False) -> tuple[Verdict, QImage]:
        def check() -> tuple[Verdict, QImage]:
            with closing(self.visit()) as visit:
                verdict, picture = visit.mount(program, watch), visit.picture()
                return _audited(visit, verdict, design), picture

        return self._crowd.run(check)

    def visit(self) -> HiddenVisit:
        with self._lock:
            if self._closed:
                raise Closing()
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

    def _take_back(self, visit: HiddenVisit) -> None:
        self._visits.discard(visit)
        if sandbox := visit.release():
            self._spare.give_back(sandbox)


def _audited(visit: HiddenVisit, verdict: Verdict, design: bool) -> Verdict:
    if not design or verdict.status != "ready":
        return verdict
    return replace(verdict, findings=audit(visit))
