"""The view that an app runs in, with the clock that its run is judged by."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWebEngineCore import QWebEnginePage
from PySide6.QtWidgets import QWidget

from maquette import limits
from maquette.host import messages, policy
from maquette.host.net.broker import Manner
from maquette.host.run import Run
from maquette.schema import Message
from maquette_ui.mailbox import Mailbox
from maquette_ui.tasks import Tasks
from maquette_ui.web.surface import Surface

TICK_MS = 250
LEAST_SHARE = 0.25
DROWSE_MS = 1_000
"""Lets an app finish what it was storing."""


class Sandbox(Surface):
    judged = Signal(object, object)
    """A program and its verdict."""
    asked = Signal(object)

    def __init__(self, tasks: Tasks, tick_ms: int, manner: Manner, parent: QWidget | None = None) -> None:
        super().__init__(policy.HOST_URL, {"host", "app"}, tasks, parent)
        self.run = Run(self, self.judged.emit, self.asked.emit, manner)
        self.site.rehearses = manner == "rehearses"
        self.site.blocked.connect(self.run.block)
        self._mailbox = Mailbox(self)
        self.destroyed.connect(self.run.close)
        self.paused = False
        """Set while the app waits for a person, and so cannot answer."""
        self.received.connect(self.run.receive)
        self.died.connect(self.run.renderer_died)
        # Ticks are counted, not timed, so a sleeping or stalled machine blames no app.
        self._clock = QTimer(self, interval=tick_ms)
        self._clock.timeout.connect(self._tick)
        self._worked = 0.0
        self.asleep = False
        self._drowse = QTimer(self, interval=DROWSE_MS, singleShot=True)
        self._drowse.timeout.connect(self._freeze)

    def set_asleep(self, asleep: bool) -> None:
        """A sleeping app keeps its state, and uses no processor time. The view must be hidden."""
        self.asleep = asleep
        if asleep:
            self._drowse.start()
        else:
            self._drowse.stop()
            if self.running:
                self.page().setLifecycleState(QWebEnginePage.LifecycleState.Active)

    def _freeze(self) -> None:
        if self.running and not self.page().isVisible():
            self.page().setLifecycleState(QWebEnginePage.LifecycleState.Frozen)

    def send(self, message: Message) -> None:
        self.site.program = self.run.program
        if isinstance(message, messages.Prepare | messages.Mount):
            self.start()
            self._clock.start()
        super().send(message)

    def post(self, action: Callable[[], None]) -> None:
        self._mailbox.post(action)

    def _tick(self) -> None:
        seconds, before = self._clock.interval() / 1000, self._worked
        memory, self._worked = self.usage()
        if not self.run.active:
            self._clock.stop()
        elif memory > limits.PREVIEW_BYTES:
            most = limits.PREVIEW_BYTES // limits.MB
            self.run.stop(f"The app took more than {most:,} MB of memory, and was closed.")
        elif not (self.paused or self.asleep):
            if self.run.overdue:  # on a busy machine, it may only have been kept waiting
                seconds = min(seconds, max(self._worked - before, seconds * LEAST_SHARE))
            self.run.elapse(seconds, painting=self.isVisible() and not self.window().isMinimized())
