"""The picture on an app's tile: how its preview last looked."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from maquette.home import write_atomically
from maquette_ui.look.pictures import png

FILE = "thumbnail.png"
SCROLL_BAR = 16
SIZE = QSize(560, 336)


def shrunk(picture: QImage) -> QImage:
    inner = picture.copy(picture.rect().adjusted(SCROLL_BAR, 0, -SCROLL_BAR, 0))
    small = inner.scaled(
        SIZE, Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
    )
    return small.copy((small.width() - SIZE.width()) // 2, 0, SIZE.width(), SIZE.height())


def save_thumbnail(directory: Path, picture: QImage) -> None:
    write_atomically(directory / FILE, png(shrunk(picture)))


def load_thumbnail(directory: Path) -> QImage:
    """A null image when there is none."""
    return QImage(str(directory / FILE))
