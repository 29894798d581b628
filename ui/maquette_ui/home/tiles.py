"""An app's tile, and the grid that tiles flow in."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from maquette_ui.look.widgets import Button, Label, Line, column, restyle, row, tooltip

GAP = 16
AT_ONCE = 8
LEAST_WIDTH = 216
WORDS_HEIGHT = 62
PICTURE_RATIO = 0.6


def ago(moment: datetime) -> str:
    minutes = int((datetime.now(UTC) - moment).total_seconds() // 60)
    if minutes < 60:
        return f"{minutes} min ago" if minutes > 0 else "just now"
    return f"{minutes // 60} h ago" if minutes < 24 * 60 else f"{moment.astimezone():%d %b %Y}".lstrip("0")


class Picture(Label):
    """A thumbnail, or an initial until there is one."""

    def __init__(self, name: str, image: QImage) -> None:
        super().__init__(name[:1].upper(), "placeholder", centred=True)
        self.image = image

    def change(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            super().paintEvent(event)
            return
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), 5, 5)
        scale = self.devicePixelRatioF()
        image = self.image.scaled(self.size() * scale, mode=Qt.TransformationMode.SmoothTransformation)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            painter.drawImage(self.rect(), image)


class Tile(Button):
    def __init__(
        self,
        name: str,
        detail: str,
        image: QImage,
        open_app: Callable[[], object],
        actions: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__("", open_app, "tile")
        self.setAccessibleName(name)
        self.picture, self.detail = Picture(name, image), Line(role="small")
        self.describe(detail, image)
        words = row(column(Line(name, "strong"), self.detail, gap=2), margins=(8, 4, 0, 6))
        words.setStretch(0, 1)
        self.actions_menu = QMenu(self)
        for text, action in actions.items():
            self.actions_menu.addAction(text, action)
        if actions:
            more = Button(f"More for {name}", None, "quiet", "ellipsis", icon_only=True)
            more.setMenu(self.actions_menu)
            words.addWidget(more)
        layout = column(self.picture, words, gap=6, margins=5)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def describe(self, detail: str, image: QImage, tone: str = "muted") -> None:
        self.picture.image = image
        self.detail.setText(" ".join(detail.split()))
        restyle(self.detail, tone=tone)
        self.setAccessibleDescription(detail)
        self.setToolTip(tooltip("\n".join([self.accessibleName(), *textwrap.wrap(detail, 80, max_lines=6)])))
        self.update()


class TileGrid(QWidget):
    def __init__(self, least_width: int = LEAST_WIDTH, columns: Sequence[int] = range(1, 50)) -> None:
        super().__init__()
        self._least_width = least_width
        self._columns = columns
        self.tiles: Sequence[Tile] = []
        self._count = self._in_sight = 0
        self._make: Callable[[int], Tile] | None = None
        self._growing = QTimer(self, interval=1, singleShot=True)
        self._growing.timeout.connect(self._grow)

    def show_tiles(self, tiles: Sequence[Tile]) -> None:
        for old in set(self.tiles) - set(tiles):
            old.hide()
            old.deleteLater()
        for tile in [tile for tile in tiles if tile.parent() is not self]:
            tile.setParent(self)
            tile.show()
        self.tiles = tiles
        self._flow()

    def show_some(self, count: int, make: Callable[[int], Tile]) -> None:
        """Each tile is made when it is about to come into sight."""
        self._count, self._make, self._in_sight = count, make, 0
        self.show_tiles([make(index) for index in range(min(count, AT_ONCE))])
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        across, size = self._cells()
        self._in_sight = max(self._in_sight, (event.rect().bottom() // (size.height() + GAP) + 2) * across)
        self._growing.start()

    def _grow(self) -> None:
        wanted = range(len(self.tiles), min(self._count, self._in_sight))[:AT_ONCE]
        if wanted and self._make:
            self.show_tiles([*self.tiles, *map(self._make, wanted)])
            self._growing.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._flow()

    def _cells(self) -> tuple[int, QSize]:
        """How many go across, and the size of each."""
        fitting = (self.width() + GAP) // (self._least_width + GAP)
        across = max((count for count in self._columns if count <= fitting), default=1)
        width = (self.width() + GAP) // across - GAP
        return across, QSize(width, int(width * PICTURE_RATIO) + WORDS_HEIGHT)

    def _flow(self) -> None:
        across, size = self._cells()
        for index, tile in enumerate(self.tiles):
            tile.resize(size)
            tile.move(index % across * (size.width() + GAP), index // across * (size.height() + GAP))
        rows = -(-max(len(self.tiles), self._count) // across)
        self.setFixedHeight(max(0, rows * (size.height() + GAP) - GAP))
