"""Who is connected."""

from PySide6.QtCore import QObject, Signal

from maquette.control.messages import Caller


class Roster(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._callers: list[Caller] = []

    @property
    def names(self) -> set[str]:
        return {caller.name for caller in self._callers}

    def note(self, caller: Caller, present: bool) -> None:
        (self._callers.append if present else self._callers.remove)(caller)
        self.changed.emit()
