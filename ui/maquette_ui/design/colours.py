"""Chooses a colour: one of the theme's, one of Tailwind's, or any other."""

import functools
import json
import re

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QIcon,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QColorDialog, QLineEdit, QSizePolicy, QWidget

from maquette.bundle import BUNDLED
from maquette_ui.design.readings import colour_of
from maquette_ui.look.widgets import Button, Frame, Label, column, row

CELL = 16
EDGE = QColor(128, 128, 128, 90)
Swatches = list[list[tuple[str, str]]]
"""Rows of names and their colours."""


@functools.cache
def palette() -> Swatches:
    hues = json.loads((BUNDLED / "palette.json").read_bytes())
    return [[(f"{hue}-{shade}", shades[shade]) for hue, shades in hues.items()] for shade in hues["gray"]]


def _paint(painter: QPainter, place: QRectF, colour: QColor) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(EDGE)
    painter.setBrush(colour)
    painter.drawRoundedRect(place, 3, 3)
    if not colour.alpha():
        painter.drawLine(place.bottomLeft(), place.topRight())


def swatch(*colours: QColor) -> QIcon:
    picture = QPixmap(2 * (12 * len(colours) + 8), 32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.scale(2, 2)
        for index, colour in enumerate(colours):
            _paint(painter, QRectF(0.5 + 12 * index, 0.5, 15, 15), colour)
    return QIcon(picture)


class Grid(QWidget):
    pointed = Signal(str, str)
    chosen = Signal(str, str)

    def __init__(self, name: str, swatches: Swatches, cell: int) -> None:
        super().__init__()
        self._swatches = swatches
        self._cell = cell
        self._at: tuple[int, int] | None = None
        self.setAccessibleName(name)
        self.setFixedSize(cell * len(swatches[0]), cell * len(swatches))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._go(int(event.position().y()) // self._cell, int(event.position().x()) // self._cell)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._choose()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {
            Qt.Key.Key_Up: (-1, 0),
            Qt.Key.Key_Down: (1, 0),
            Qt.Key.Key_Left: (0, -1),
            Qt.Key.Key_Right: (0, 1),
        }
        if step := next((each for key, each in steps.items() if key == event.key()), None):
            self._go(*((self._at[0] + step[0], self._at[1] + step[1]) if self._at else (0, 0)))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for y, line in enumerate(self._swatches):
                for x, (_name, colour) in enumerate(line):
                    place = QRectF(x * self._cell + 1.5, y * self._cell + 1.5, self._cell - 3, self._cell - 3)
                    _paint(painter, place, colour_of(colour))
                    if (y, x) == self._at:
                        painter.setPen(QPen(self.palette().text().color(), 2))
                        painter.drawRoundedRect(place, 3, 3)

    def _go(self, y: int, x: int) -> None:
        if (y, x) != self._at and 0 <= y < len(self._swatches) and 0 <= x < len(self._swatches[y]):
            self._at = (y, x)
            self.update()
            self.setAccessibleDescription(self._swatches[y][x][0])
            self.pointed.emit(*self._swatches[y][x])

    def _choose(self) -> None:
        if self._at:
            self.chosen.emit(*self._swatches[self._at[0]][self._at[1]])


class ColourPopup(Frame):
    def __init__(self, owner: ColourButton) -> None:
        super().__init__("popup", parent=owner)
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._owner = owner
        self._name = Label(role="small")
        self.hex = QLineEdit(owner.colour.name() if owner.colour.alpha() else "", placeholderText="#4f46e5")
        self.hex.setAccessibleName("Hex colour")
        self.hex.returnPressed.connect(self._typed)
        named = [
            *owner.named,
            ("white", "#ffffff"),
            ("black", "#000000"),
            *([("transparent", "")] if owner.named else []),
        ]
        self.grids = [Grid("Theme colours", [named], 24), Grid("Palette", palette(), CELL)]
        for grid in self.grids:
            grid.pointed.connect(self._pointed)
            grid.chosen.connect(self._choose)
        head = row(Label("Theme" if owner.named else "Palette", "small"), None, self._name)
        self.setLayout(column(head, *self.grids, row(self.hex, Button("More…", self._more)), margins=12))
        self.adjustSize()
        corner, room = (
            owner.mapToGlobal(QPoint(owner.width(), owner.height() + 4)),
            owner.screen().availableGeometry(),
        )
        self.move(max(corner.x() - self.width(), room.left()), min(corner.y(), room.bottom() - self.height()))
        self.show()
        self.grids[0].setFocus()

    def hideEvent(self, _: QHideEvent) -> None:
        self._owner.tried.emit(None)

    def _pointed(self, name: str, _: str) -> None:
        self._name.setText(name)
        self._owner.tried.emit(name)

    def _choose(self, name: str, colour: str) -> None:
        self.close()
        self._owner.chosen.emit(name if self._owner.named else colour)

    def _typed(self) -> None:
        if found := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", self.hex.text().strip().lower()):
            self._choose(*[QColor(f"#{found[1]}").name()] * 2)
        else:
            self._name.setText("Type a colour such as #4f46e5")

    def _more(self) -> None:
        owner = self._owner
        self.close()
        if (colour := QColorDialog.getColor(QColor(owner.colour.name()), owner.window())).isValid():
            owner.chosen.emit(colour.name())


class ColourButton(Button):
    """Gives Tailwind's name for a colour when it has the theme's to offer, and otherwise hex."""

    tried = Signal(object)
    chosen = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__("", None, "field")
        self.named: list[tuple[str, str]] = []
        self.colour = QColor()
        self._name = name
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setIconSize(QSize(20, 16))
        self.clicked.connect(lambda: ColourPopup(self))

    def show_value(self, value: str | None, name: str | None = None) -> None:
        self.colour = colour_of(value)
        self.label(name or (self.colour.name() if self.colour.alpha() else "None"))
        self.setIcon(swatch(self.colour))
        self.setAccessibleName(self._name)
        self.setAccessibleDescription(self.text())
