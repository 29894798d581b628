"""The app on a phone, a tablet and a desktop, in light and dark, side by side."""

from contextlib import closing
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QShowEvent

from maquette.app import App
from maquette.errors import MaquetteError, explain
from maquette.host.pointing import Scroll
from maquette.host.verdict import Staging
from maquette_ui.app.state import Shown
from maquette_ui.app.viewport import DEVICES
from maquette_ui.look.pictures import decoded
from maquette_ui.look.widgets import Frame
from maquette_ui.services import Services

SIZES: dict[str, QSize] = {
    name: size for name in ("Phone", "Tablet", "Desktop") if (size := DEVICES[name].size)
}
GAP, CAPTION = 20, 24
QUIET_MS = 400
Pictures = dict[tuple[str, bool], QImage]


class Board(Frame):
    chosen = Signal(str)

    def __init__(self, services: Services, app: App) -> None:
        super().__init__("desk")
        self.pictures: Pictures = {}
        self._services = services
        self._app = app
        self._adapts = True
        self._words = ""
        self._busy = self._stale = False
        self._quiet = QTimer(self, interval=QUIET_MS, singleShot=True)
        self._quiet.timeout.connect(self._photograph)
        self.setAccessibleName("The app at three sizes, in light and dark")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        services.bus.listen(self, Shown, app.id, lambda _: self._quiet.start() if self.isVisible() else None)

    def showEvent(self, _: QShowEvent) -> None:
        self._photograph()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for (name, _), place in self._places().items():
            if place.contains(event.position().toPoint()):
                self.chosen.emit(name)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        tokens = self._services.theme.tokens
        with QPainter(self) as painter:
            for (name, dark), place in self._places().items():
                painter.fillRect(place.adjusted(-1, -1, 1, 1), QColor(tokens["border_strong"]))
                painter.fillRect(place, QColor(tokens["panel"]))
                painter.setPen(QColor(tokens["muted"]))
                if picture := self.pictures.get((name, dark)):
                    size = place.size() * self.devicePixelRatio()
                    painter.drawImage(
                        place, picture.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
                    )
                elif name == "Desktop":
                    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                    painter.drawText(place.adjusted(12, 0, -12, 0), flags, self._words or "Drawing…")
                unadapted = "  ·  this app has no dark look" * (
                    name == "Desktop" and dark and not self._adapts
                )
                painter.drawText(place.left(), place.top() - 8, f"{name}{', dark' * dark}{unadapted}")

    def _places(self) -> dict[tuple[str, bool], QRect]:
        across, down = (
            sum(size.width() for size in SIZES.values()),
            max(size.height() for size in SIZES.values()),
        )
        scale = max(
            min((self.width() - 4 * GAP) / across, (self.height() - 3 * GAP - 2 * CAPTION) / (2 * down)), 0.02
        )
        row_height, places = round(down * scale) + CAPTION + GAP, {}
        for dark in (False, True):
            left = round(self.width() - across * scale - 2 * GAP) // 2
            top = (self.height() - 2 * row_height + GAP) // 2 + CAPTION + dark * row_height
            for name, size in SIZES.items():
                places[name, dark] = QRect(left, top, *(size * scale).toTuple())
                left += places[name, dark].width() + GAP
        return places

    def _photograph(self) -> None:
        self._stale = self._busy
        if not self._busy:
            self._busy = True
            self._services.tasks.run(self, partial(_pictures, self._app), self._show, self._show)

    def _show(self, result: tuple[Pictures, bool] | Exception) -> None:
        self._busy, self._words = False, explain(result) if isinstance(result, Exception) else ""
        self.pictures, self._adapts = ({}, True) if isinstance(result, Exception) else result
        self.update()
        if self._stale:
            self._photograph()


def _pictures(app: App) -> tuple[Pictures, bool]:
    snapshot, build = app.build()
    pictures = {}
    with closing(app.browser.visit()) as visit:
        for dark in (False, True):
            for name, size in SIZES.items():
                visit.resize(*size.toTuple())
                # Each size is mounted afresh, because an app may measure its window only once.
                staging = Staging(frozen=True, dark=dark, data=dict(app.data.areas))
                if not build.ok or visit.mount(app.program(snapshot, build), None, staging).status != "ready":
                    raise MaquetteError("The app does not run, so there is nothing to draw.")
                visit.ask(Scroll(to=0))
                pictures[name, dark] = decoded(visit.png())
    return pictures, build.styles.adapts
