"""Cold mounts, one at a time, in a sandbox that paints but is never on screen."""

import threading
from collections import deque
from concurrent.futures import Future
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from maquette.errors import MaquetteError
from maquette.host.data import AppData
from maquette.host.program import Program
from maquette.host.run import Verdict
from maquette_ui.tasks import Tasks
from maquette_ui.web.sandbox import Sandbox

SIZE = (1280, 800)
TICK_MS = 25
IDLE_MS = 120_000
PAINT_MS = 100


class _Job(NamedTuple):
    program: Program
    watch: float
    wants_picture: bool
    verdict: Future[tuple[Verdict, QImage]]


class HiddenRenderer(QObject):
    _queued = Signal()

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._tasks = tasks
        self._lock = threading.Lock()
        self._closed = False
        self._jobs: deque[_Job] = deque()
        self._busy = False
        self._sandbox: Sandbox | None = None
        self._idle = QTimer(self, interval=IDLE_MS, singleShot=True)
        self._idle.timeout.connect(self._discard)
        self._queued.connect(self._next, Qt.ConnectionType.QueuedConnection)

    def render(self, program: Program, watch: float) -> Verdict:
        """Blocks, so it is for any thread but the GUI's."""
        return self._await(_Job(program, watch, False, Future()))[0]

    def photograph(self, program: Program, watch: float) -> tuple[Verdict, QImage]:
        return self._await(_Job(program, watch, True, Future()))

    def _await(self, job: _Job) -> tuple[Verdict, QImage]:
        with self._lock:
            if self._closed:
                raise _closing()
            self._jobs.append(job)
            self._queued.emit()
        return job.verdict.result()

    def warm(self) -> Sandbox:
        """Start the renderer's process ahead of need."""
        if self._sandbox is None:
            self._sandbox = Sandbox(self._tasks, TICK_MS)
            self._sandbox.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            self._sandbox.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            self._sandbox.judged.connect(self._judged)
            self._sandbox.resize(*SIZE)
            self._sandbox.start()
            self._sandbox.show()
        if not self._busy:
            self._idle.start()
        return self._sandbox

    def close(self) -> None:
        with self._lock:
            self._closed = True
        while self._jobs:
            self._jobs.popleft().verdict.set_exception(_closing())
        self._discard()

    def _next(self) -> None:
        if self._jobs and not self._busy:
            self._busy = True
            self._idle.stop()
            run = self.warm().run
            run.data = AppData()
            run.mount(self._jobs[0].program, self._jobs[0].watch)

    def _judged(self, _: Program, verdict: Verdict) -> None:
        QTimer.singleShot(
            PAINT_MS if self._jobs and self._jobs[0].wants_picture else 0, self, lambda: self._finish(verdict)
        )

    def _finish(self, verdict: Verdict) -> None:
        if not self._sandbox or not self._jobs:
            return
        picture = self._sandbox.grab().toImage() if self._jobs[0].wants_picture else QImage()
        self._sandbox.run.unmount()
        self._busy = False
        self._idle.start()
        self._jobs.popleft().verdict.set_result((verdict, picture))
        self._next()

    def _discard(self) -> None:
        if sandbox := self._sandbox:
            self._sandbox = None
            sandbox.end_renderer()
            sandbox.deleteLater()


def _closing() -> MaquetteError:
    return MaquetteError("Maquette closed before the app had been checked.")
