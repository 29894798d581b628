"""Keeps one sandbox ready. Its process, React and Tailwind are most of the time that an app takes to open."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from maquette_ui.web.sandbox import Sandbox


class Spare(QObject):
    def __init__(self, make: Callable[[], Sandbox], idle_ms: int, parent: QObject) -> None:
        super().__init__(parent)
        self._make = make
        self._sandbox: Sandbox | None = None
        self._idle = QTimer(self, interval=idle_ms, singleShot=True)
        self._idle.timeout.connect(self.drop)

    def warm(self) -> None:
        self._sandbox = self.take()
        self._idle.start()

    def take(self) -> Sandbox:
        sandbox, self._sandbox = self._sandbox, None
        if sandbox is None:
            sandbox = self._make()
        if not sandbox.running:
            sandbox.run.prepare()
        return sandbox

    def give_back(self, sandbox: Sandbox) -> None:
        self.drop()
        self._sandbox = sandbox
        sandbox.run.prepare()
        self._idle.start()

    def drop(self) -> None:
        self._idle.stop()
        if sandbox := self._sandbox:
            self._sandbox = None
            sandbox.end_renderer()
            sandbox.deleteLater()
