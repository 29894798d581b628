"""Hands a call from any thread to the GUI thread."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, Signal


class Mailbox(QObject):
    """Calls are made in the order that they were posted, and dropped once its parent has gone."""

    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._posted.connect(self._perform, Qt.ConnectionType.QueuedConnection)

    def post(self, action: Callable[[], object]) -> None:
        with suppress(RuntimeError, TypeError):  # PySide raises either once this object has gone
            self._posted.emit(action)

    def _perform(self, action: Callable[[], object]) -> None:
        action()
