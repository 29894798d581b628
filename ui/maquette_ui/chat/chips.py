"""What goes with a message, shown as small pieces that wrap."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from maquette.agent.attachments import Upload
from maquette_ui.files.inert import glimpse
from maquette_ui.look.widgets import Button, Frame, Icon, Label, Line, row, tooltip
from maquette_ui.tasks import Tasks

HEIGHT, GAP, WIDEST = 32, 4, 220
THUMBNAIL = 24
ICONS = {
    "picture": "image",
    "screenshot": "camera",
    "document": "file-text",
    "selection": "mouse-pointer-click",
}


class Chip(Frame):
    def __init__(self, kind: str, name: str, button: Button | None = None) -> None:
        super().__init__("chip")
        self._icon, self._picture, self.name = Icon(ICONS[kind]), Label(), Line(name, "small")
        self.setToolTip(tooltip(name))
        layout = row(self._icon, self._picture, self.name, gap=6, margins=(6, 0, 0 if button else 8, 0))
        if button:
            layout.addWidget(button)
        self.setLayout(layout)
        self._picture.hide()

    def illustrate(self, tasks: Tasks, read: Callable[[], Upload]) -> None:
        def shrink() -> QImage | None:
            upload = read()
            image = glimpse(upload.name, upload.content).content
            if not isinstance(image, QImage):
                return None
            side = 2 * THUMBNAIL
            return image.scaled(
                side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )

        tasks.run(self, shrink, self._show, lambda _: None)  # it may have been purged

    def _show(self, image: QImage | None) -> None:
        if image:
            image.setDevicePixelRatio(2)
            self._picture.setPixmap(QPixmap.fromImage(image))
            self._icon.hide()
            self._picture.show()


class Chips(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chips: list[Chip] = []
        self.setFixedHeight(0)

    def replace(self, chips: list[Chip]) -> None:
        for old in self.chips:
            old.hide()
            old.deleteLater()
        self.chips = chips
        for chip in chips:
            chip.setParent(self)
            chip.show()
        self._arrange()

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        left = top = 0
        for chip in self.chips:
            width = min(chip.sizeHint().width() + 8, WIDEST, self.width())
            if left and left + width > self.width():
                left, top = 0, top + HEIGHT + GAP
            chip.setGeometry(left, top, width, HEIGHT)
            left += width + GAP
        self.setFixedHeight(top + HEIGHT + GAP if self.chips else 0)
