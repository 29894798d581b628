"""Pictures as bytes."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

QUICK = 80
"""For a PNG, Qt's quality is only how little time to spend on compression."""


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG", QUICK)  # type: ignore[call-overload]
    return bytes(buffer.data().data())
