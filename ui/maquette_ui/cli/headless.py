"""Lends a command a renderer, with no display. Qt takes the main thread, so the command takes another."""

import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

lazy from PySide6.QtCore import QEvent, QTimer
lazy from PySide6.QtGui import QImage

from maquette.errors import MaquetteError
from maquette.home import Home
from maquette.host.program import Program
from maquette.host.verdict import Staging, Verdict
from maquette.host.visit import Visit
from maquette.studio import Studio
lazy from maquette_ui.tasks import Tasks
lazy from maquette_ui.web import chromium
lazy from maquette_ui.web.renderer import HiddenRenderer

POLL_MS = 20


class Headless:
    def __init__(self, *, pictures: bool = False) -> None:
        self.studio = Studio(Home(), self, lambda _: None)
        self.interrupted = threading.Event()
        self._pictures = pictures
        self._taken: dict[int, QImage] = {}
        self._started = threading.Event()
        self._wanted = threading.Event()
        self._renderer: HiddenRenderer | None = None

    def run(self, command: Callable[[], int], *, renders: bool, lazily: bool = False) -> int:
        """With `lazily`, Qt starts only when something is first to be rendered."""
        with closing(self.studio):
            if not renders:
                return command()
            # As it loads it walks `sys.modules`, and aborts the process if another thread imports meanwhile.
            import shiboken6  # noqa: F401

            with ThreadPoolExecutor(1, "command") as thread:
                # The command builds while Qt starts.
                status = thread.submit(command)
                status.add_done_callback(lambda _: self._wanted.set())
                try:
                    if not lazily or (self._wanted.wait() and not status.done()):
                        self._serve(status.done)
                finally:
                    self._started.set()
            if self.interrupted.is_set():
                raise KeyboardInterrupt
            return status.result()

    def save_picture(self, path: Path) -> None:
        """Save the last mount's picture, if this thread has made one since its last call."""
        picture = self._taken.pop(threading.get_ident(), None)
        if picture and not picture.save(str(path), "PNG"):  # type: ignore[call-overload]
            raise MaquetteError(f"The screenshot could not be written to {path}.")

    def render(
        self, program: Program, watch: float, *, design: bool = False, staging: Staging | None = None
    ) -> Verdict:
        if not self._pictures:
            return self._hidden().render(program, watch, design=design, staging=staging)
        verdict, self._taken[threading.get_ident()] = self._hidden().photograph(program, watch, design=design)
        return verdict

    def visit(self) -> Visit:
        return self._hidden().visit()

    def _hidden(self) -> HiddenRenderer:
        self._wanted.set()
        self._started.wait()
        if self._renderer is None:
            raise MaquetteError("The renderer did not start.")
        return self._renderer

    def _serve(self, finished: Callable[[], bool]) -> None:
        signal.signal(signal.SIGINT, lambda *_: self.interrupted.set())
        application = chromium.application(headless=True)
        with closing(Tasks()) as tasks, closing(HiddenRenderer(tasks)) as renderer:
            self._renderer = renderer
            renderer.warm()
            self._started.set()
            poll = QTimer(interval=POLL_MS)
            poll.timeout.connect(lambda: (finished() or self.interrupted.is_set()) and application.exit())
            poll.start()
            application.exec()
        application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
