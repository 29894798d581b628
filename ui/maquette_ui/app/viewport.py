"""Holds the sandbox at a size and a zoom."""

import math
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QScrollArea

from maquette.host.visit import HEIGHT, PHONE, WIDTH
from maquette.source.classes import Setting
from maquette_ui.look.theme import Theme
from maquette_ui.look.widgets import Frame, Icon, Label
from maquette_ui.web.sandbox import Sandbox

MARGIN = 28
LEAST, MOST = QSize(240, 240), QSize(3_840, 2_400)
LEAST_ZOOM = 0.25
SETTLE_MS = 120
KEY_STEPS = {
    Qt.Key.Key_Left: (-10, 0),
    Qt.Key.Key_Right: (10, 0),
    Qt.Key.Key_Up: (0, -10),
    Qt.Key.Key_Down: (0, 10),
}


class Device(NamedTuple):
    icon: str
    size: QSize | None
    breakpoint: str = ""


FILL, FREE = "Fill", "Free size"
DEVICES = {
    FILL: Device("maximize", None),
    "Phone": Device("smartphone", QSize(*PHONE)),
    "Tablet": Device("tablet", QSize(768, 1_024), "md"),
    "Desktop": Device("monitor", QSize(WIDTH, HEIGHT), "lg"),
    FREE: Device("scaling", QSize(600, 640)),
}


class Viewport(QScrollArea):
    changed = Signal()
    """Once the page has had time to take its new size."""

    def __init__(self, sandbox: Sandbox, theme: Theme) -> None:
        super().__init__(widgetResizable=True)
        self.device = FILL
        self.zoom: float | None = None
        """None fits a device into the room there is."""
        self.page = QSize()
        """In CSS pixels."""
        self._sandbox = sandbox
        self._theme = theme
        self._grabbed: tuple[QPoint, QSize] | None = None
        self._settling = QTimer(self, interval=SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self.changed)
        self._desk = Frame("desk")
        self._edge, self._caption, self.grip = (
            Frame("edge"),
            Label(role="small", centred=True),
            Icon("grip", size=18),
        )
        for child in (self._edge, sandbox, self._caption, self.grip):
            child.setParent(self._desk)
        self.grip.setAccessibleName("Resize the preview")
        self.grip.setCursor(Qt.CursorShape.SizeFDiagCursor)
        self.grip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(self._desk)
        for watched in (self._desk, self.grip):
            watched.installEventFilter(self)
        sandbox.loadFinished.connect(self._arrange)  # a new page forgets the zoom

    def choose(self, device: str) -> None:
        self.device, self.page = device, DEVICES[device].size or self.page
        self._sandbox.show_scroll_bars(device not in ("Phone", "Tablet"))
        self._arrange()

    def set_zoom(self, zoom: float | None) -> None:
        self.zoom = zoom
        self._arrange()

    def setting(self) -> Setting:
        return Setting(self.page.width(), self._theme.dark, DEVICES[self.device].breakpoint)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._desk and event.type() == QEvent.Type.Resize:
            self._arrange()
        elif watched is self.grip and isinstance(event, QMouseEvent):
            self._drag(event)
            return True
        elif watched is self.grip and isinstance(event, QKeyEvent) and event.key() in KEY_STEPS:
            if event.type() == QEvent.Type.KeyPress:
                self._free(self.page + QSize(*KEY_STEPS[Qt.Key(event.key())]))
            return True
        return super().eventFilter(watched, event)

    def _drag(self, event: QMouseEvent) -> None:
        place = event.globalPosition().toPoint()
        if event.type() == QEvent.Type.MouseButtonPress:
            self._grabbed = (place, self.page)
        elif event.type() == QEvent.Type.MouseButtonRelease:
            self._grabbed = None
            self._arrange()
        elif self._grabbed:
            moved = (place - self._grabbed[0]) * 2 / self._sandbox.zoomFactor()  # it grows from its centre
            self._free(self._grabbed[1] + QSize(moved.x(), moved.y()))

    def _free(self, size: QSize) -> None:
        self.device, self.page = FREE, size.expandedTo(LEAST).boundedTo(MOST)
        self._arrange()

    def _arrange(self) -> None:
        fills, zoom, place = self.device == FILL, self.zoom or 1.0, self._desk.rect()
        if fills:
            self._desk.setMinimumSize(0, 0)
            self.page = place.size() / zoom
        else:
            room = self.size() - QSize(2 * MARGIN + 2, 2 * MARGIN + 2)
            fitting = max(
                min(room.width() / self.page.width(), room.height() / self.page.height(), 1), LEAST_ZOOM
            )
            zoom = self._sandbox.zoomFactor() if self._grabbed else self.zoom or fitting
            size = QSize(math.ceil(self.page.width() * zoom - 0.05), round(self.page.height() * zoom))
            # A page a fraction of a pixel too narrow would miss its breakpoint.
            zoom = zoom if zoom == 1 else max((size.width() - 0.01) / self.page.width(), LEAST_ZOOM)
            self._desk.setMinimumSize(size + QSize(2 * MARGIN, 2 * MARGIN))
            place = QRect(
                (self._desk.width() - size.width()) // 2,
                (self._desk.height() - size.height()) // 2,
                *size.toTuple(),
            )
            self._edge.setGeometry(place.adjusted(-1, -1, 1, 1))
            self._caption.setText(
                f"{self.page.width()} × {self.page.height()}" + f"  ·  {zoom:.0%}" * (zoom != 1)
            )
            self._caption.setGeometry(place.center().x() - 100, place.top() - MARGIN, 200, MARGIN - 2)
            self.grip.move(place.right() + 4, place.bottom() + 4)
        for each in (self._edge, self._caption, self.grip):
            each.setVisible(not fills)
        self._sandbox.setGeometry(place)
        if self._sandbox.running:
            self._sandbox.setZoomFactor(zoom)
        self._settling.start()
