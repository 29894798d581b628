"""Lucide's line icons, in any colour. assets/icons.txt lists those that are bundled."""

import functools

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from maquette.bundle import BUNDLED

SIZE = 16


@functools.cache
def drawing(name: str, colour: str) -> QSvgRenderer:
    source = (BUNDLED / "icons" / f"{name}.svg").read_text("utf-8")
    return QSvgRenderer(source.replace("currentColor", colour).encode())


@functools.cache
def icon(name: str, colour: str, gap: int = 0) -> QIcon:
    """`gap` is room on the right, which Qt's buttons do not leave before their text."""
    result = QIcon()
    for scale in (1, 2, 3):
        picture = QPixmap((SIZE + gap) * scale, SIZE * scale)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            drawing(name, colour).render(painter, QRectF(0, 0, SIZE * scale, SIZE * scale))
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Disabled, QIcon.Mode.Selected):
            result.addPixmap(picture, mode)
    return result
