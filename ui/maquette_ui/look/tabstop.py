"""Makes a row or column of tabs one stop for the Tab key, with the arrows, Home and End inside it."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton

Key = Qt.Key
STEPS = {Key.Key_Left: -1, Key.Key_Up: -1, Key.Key_Right: 1, Key.Key_Down: 1}


def stepped(event: QKeyEvent, index: int, count: int) -> int | None:
    """Where a key leads among tabs."""
    if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
        return None
    places = {Key.Key_Home: 0, Key.Key_End: count - 1} | {
        key: (index + by) % count for key, by in STEPS.items()
    }
    return places.get(event.key())  # type: ignore[call-overload, no-any-return]


class TabStop(QObject):
    """The stop is whichever button is checked."""

    def __init__(self, buttons: Iterable[QAbstractButton]) -> None:
        self._buttons = [*buttons]
        super().__init__(self._buttons[0])
        for button in self._buttons:
            button.setCheckable(True)
            button.installEventFilter(self)
            button.toggled.connect(self._move_stop)
        self._move_stop()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        usable = [
            each for each in self._buttons if each is watched or (each.isVisible() and each.isEnabled())
        ]
        index = stepped(event, [each is watched for each in usable].index(True), len(usable))
        if index is not None:
            usable[index].click()
            usable[index].setFocus(Qt.FocusReason.TabFocusReason)
        return index is not None

    def _move_stop(self) -> None:
        stop = next((each for each in self._buttons if each.isChecked()), self._buttons[0])
        for button in self._buttons:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus if button is stop else Qt.FocusPolicy.NoFocus)
