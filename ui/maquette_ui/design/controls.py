"""The inspector's controls. Each says what is only being tried, and what has been chosen."""

import bisect
import re
from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy

from maquette_ui.look.widgets import Button, Frame, Icon, Label, Line, restyle, row, tooltip

DRAG_PIXELS = 6


class Scrub(Frame):
    """A number. Dragging its handle, or an arrow key, steps along a scale."""

    tried = Signal(object)
    chosen = Signal(object)

    def __init__(self, name: str, icon: str, scale: Sequence[int], words: Sequence[str] = ()) -> None:
        super().__init__("field")
        self._scale = scale
        self._words = words
        self._shown = ""
        self._number = 0
        self._grabbed: tuple[float, int] | None = None
        self.handle = Frame("", row(Icon(icon, size=14), margins=(7, 0, 0, 0)))
        self.handle.setCursor(Qt.CursorShape.SizeHorCursor)
        self.field = QLineEdit()
        self.field.setAccessibleName(name)
        self.field.setMinimumWidth(20)
        self.field.editingFinished.connect(self._typed)
        self.setToolTip(tooltip(name + (f", or {', '.join(words)}" if words else "")))
        self.setLayout(row(self.handle, self.field, gap=0))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.handle.installEventFilter(self)
        self.field.installEventFilter(self)

    def show_value(self, number: int, word: str = "") -> None:
        if self._grabbed is None and not (self.field.hasFocus() and self.field.isModified()):
            self._number, self._shown = number, word or str(number)
            self.field.setText(self._shown)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.field and event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            restyle(self, focused=event.type() == QEvent.Type.FocusIn)
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        ):
            self._choose(str(self._stepped(self._number, 1 if event.key() == Qt.Key.Key_Up else -1)))
            return True
        if watched is not self.handle or not isinstance(event, QMouseEvent) or not self.isEnabled():
            return False
        x = event.globalPosition().x()
        if event.type() == QEvent.Type.MouseButtonPress:
            self._grabbed = (x, self._number)
        elif self._grabbed:
            steps = int((x - self._grabbed[0]) / DRAG_PIXELS)
            text = str(self._stepped(self._grabbed[1], steps)) if steps else self._shown
            if event.type() == QEvent.Type.MouseButtonRelease:
                self._grabbed = None
                self._choose(text)
            elif text != self.field.text():
                self.field.setText(text)
                self.tried.emit(text if steps else None)
        return True

    def _stepped(self, number: int, steps: int) -> int:
        index = (
            bisect.bisect_right(self._scale, number) - 1
            if steps > 0
            else bisect.bisect_left(self._scale, number)
        )
        found = self._scale[min(max(index + steps, 0), len(self._scale) - 1)]
        return found if (found - number) * steps > 0 else number

    def _typed(self) -> None:
        text = self.field.text().strip().lower().removesuffix("px").strip()
        fits = re.fullmatch(r"-?\d{1,4}", text, re.ASCII) and int(text) >= min(self._scale[0] * 99, 0)
        self._choose(str(int(text)) if fits else text if text in (*self._words, "") else self._shown)

    def _choose(self, text: str) -> None:
        """An empty box takes the class away."""
        changed, self._shown = text != self._shown, text
        self._number = int(text) if text.lstrip("-").isdecimal() else self._number
        self.field.setText(text)
        if changed:
            self.chosen.emit(text or None)


class Choice(Button):
    tried = Signal(object)
    chosen = Signal(object)

    def __init__(self, name: str, options: Mapping[str, str]) -> None:
        super().__init__("", None, "field")
        self._options = options
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.value = Line(role="value")
        layout = row(self.value, Icon("chevron-down", size=14), gap=2, margins=(8, 0, 6, 0))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name))
        menu = QMenu(self)
        for value, words in options.items():
            action = menu.addAction(words, partial(self.chosen.emit, value))
            action.hovered.connect(partial(self.tried.emit, value))
        menu.aboutToHide.connect(partial(self.tried.emit, None))
        self.setMenu(menu)

    def show_value(self, value: str | None, otherwise: str = "Default") -> None:
        self.value.setText(self._options.get(value or "", otherwise))
        self.setAccessibleDescription(self.value.text())


def labelled(name: str, *controls: Frame | Button) -> Frame:
    label = Label(name, "small")
    label.setFixedWidth(64)
    layout = row(label, *controls, gap=6)
    for index in range(len(controls)):
        layout.setStretch(index + 1, 1)
    return Frame("", layout)
