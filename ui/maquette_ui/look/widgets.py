"""Small widgets. Their `role` and `tone` choose a rule in style.qss, and their text is never markup."""

import html
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimerEvent
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QTextEdit,
    QWidget,
)

from maquette_ui.look import icons
from maquette_ui.look.tabstop import TabStop

BUSY = "loader-circle"
NARROW = 760
"""Below this width, a window shows one thing at a time."""
STRETCH = None

Child = QWidget | QLayout | int | None
"""A number is a gap, and `STRETCH` takes up the slack."""
Margins = int | tuple[int, int, int, int]


def restyle(widget: QWidget, **properties: object) -> None:
    if any(widget.property(name) != value for name, value in properties.items()):
        for name, value in properties.items():
            widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def tooltip(text: str) -> str:
    """Qt reads a tooltip as markup whenever it looks like some."""
    return f"<span style='white-space:pre'>{html.escape(text)}</span>"


def _box(
    direction: QBoxLayout.Direction, children: tuple[Child, ...], gap: int, margins: Margins
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(gap)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for child in children:
        if child is None:
            layout.addStretch(1)
        elif isinstance(child, int):
            layout.addSpacing(child)
        elif isinstance(child, QLayout):
            layout.addLayout(child)
        else:
            layout.addWidget(child)
    return layout


def row(*children: Child, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, children, gap, margins)


def column(*children: Child, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, children, gap, margins)


class Frame(QFrame):
    def __init__(self, role: str = "", layout: QLayout | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setProperty("role", role)
        if layout is not None:
            self.setLayout(layout)


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "", *, wrap: bool = False, centred: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)  # one long word must not widen the window
        if centred:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)


class Line(Label):
    """One line that ends in an ellipsis when there is no room for it."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, _: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class Icon(Label):
    """Takes its colour from its tone. The busy icon turns."""

    def __init__(self, name: str, tone: str = "muted", size: int = icons.SIZE) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self._angle = self._timer = 0
        self.change(name, tone)

    def change(self, name: str, tone: str = "muted") -> None:
        self.name = name
        restyle(self, tone=tone)
        self.update()

    def timerEvent(self, _: QTimerEvent) -> None:
        self._angle += 36
        self.update()
        if self.name != BUSY or not self.isVisible():
            self.killTimer(self._timer)
            self._timer = 0

    def paintEvent(self, _: QPaintEvent) -> None:
        half = self.width() / 2
        with QPainter(self) as painter:
            painter.translate(half, half)
            if self.name == BUSY:
                self._timer = self._timer or self.startTimer(100)
                painter.rotate(self._angle)
            drawing = icons.drawing(self.name, self.palette().windowText().color().name())
            drawing.render(painter, QRectF(-half, -half, 2 * half, 2 * half))


class Button(QPushButton):
    def __init__(
        self,
        text: str,
        action: Callable[[], object] | None = None,
        role: str = "",
        icon: str = "",
        *,
        icon_only: bool = False,
    ) -> None:
        super().__init__()
        self._icon, self._icon_only = icon, icon_only
        self.setProperty("role", role)
        self.setProperty("square", icon_only)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.label(text)
        if action:
            self.clicked.connect(lambda: action())

    def label(self, text: str, icon: str | None = None) -> None:
        self.setAccessibleName(text)
        if self._icon_only:
            self.setToolTip(tooltip(text))
        else:
            self.setText(text.replace("&", "&&"))
        self._icon = self._icon if icon is None else icon
        self._tint()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.EnabledChange):
            self._tint()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        by_keyboard = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        restyle(self, keyboard=by_keyboard)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def _tint(self) -> None:
        if self._icon:
            gap = 0 if self._icon_only else 3
            self.setIcon(icons.icon(self._icon, self.palette().buttonText().color().name(), gap))
            self.setIconSize(QSize(icons.SIZE + gap, icons.SIZE))


class Switch(Button):
    def __init__(self, name: str) -> None:
        super().__init__("", None, "switch")
        self.setAccessibleName(name)
        self.setCheckable(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawEllipse(QRectF(self.width() - 15 if self.isChecked() else 3, 3, 12, 12))


class Segments(Frame):
    """One of a few, the first to begin with."""

    def __init__(self, names: Sequence[str], chosen: Callable[[int], object]) -> None:
        self.buttons = buttons = [
            Button(name, partial(chosen, index), "segment") for index, name in enumerate(names)
        ]
        super().__init__("segments", row(*buttons, gap=0, margins=2))
        self.setFixedHeight(30)
        for button in buttons:
            button.setAutoExclusive(True)
        TabStop(buttons)
        buttons[0].setChecked(True)


def scrolling(page: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(page)
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def typed_in(box: QTextEdit | QPlainTextEdit) -> str:
    """`toPlainText` would turn no-break spaces into plain ones."""
    return box.document().toRawText().translate({0x2028: "\n", 0x2029: "\n"})
