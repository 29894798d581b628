"""Turns a file into a picture or plain text. Nothing in it runs, and nothing that it names is loaded."""

import re
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QByteArray, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QGlyphRun, QImage, QImageReader, QPainter, QRawFont
from PySide6.QtSvg import QSvgRenderer

from maquette.drafts.text import decode
from maquette.errors import Refused

LARGEST = QSize(1600, 1600)
SVG_SIZE = QSize(480, 480)
TEXT_CHARACTERS = 200_000
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".ico")
FONTS = (".ttf", ".otf", ".woff", ".woff2")
SPECIMEN = {
    64: "Aa Bb Cc 123",
    28: "The quick brown fox jumps over the lazy dog",
    16: "ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789 &?!",
}
_OUTSIDE_REFERENCE = re.compile(
    rb"""(href\s*=\s*(["']))(?!#|data:image/(?:png|jpeg|gif|webp)).*?\2""", re.DOTALL
)
_NOTHING = (
    b"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABAQAAAAA3bvkkAAAAAnRSTlMAAHaT"
    b"zTgAAAAKSURBVAjXY2AAAAACAAHiIbwzAAAAAElFTkSuQmCC"
)


class Glimpse(NamedTuple):
    content: QImage | str | None
    detail: str = ""


def glimpse(path: str, content: bytes) -> Glimpse:
    name = path.lower()
    if name.endswith(".svg"):
        return _drawing(content)
    if name.endswith(PICTURES):
        return _picture(content)
    if name.endswith(FONTS):
        return _specimen(content)
    if b"\0" in content[:8000]:
        return Glimpse(None, "There is no preview for this kind of file.")
    try:
        text = decode(path, content)
    except Refused as error:
        return Glimpse(None, str(error))
    return Glimpse(
        text[:TEXT_CHARACTERS], "only the beginning is shown" if len(text) > TEXT_CHARACTERS else ""
    )


def _picture(content: bytes) -> Glimpse:
    buffer = QBuffer()
    buffer.setData(content)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    # The content decides the format, and an SVG under another name must not come this way.
    if f".{bytes(reader.format().data()).decode()}" in PICTURES:
        size = reader.size()
        if size.boundedTo(LARGEST) != size:
            reader.setScaledSize(size.scaled(LARGEST, Qt.AspectRatioMode.KeepAspectRatio))
        if not (image := reader.read()).isNull():
            return Glimpse(image, f"{size.width()} × {size.height()}")
    return Glimpse(None, "This picture is damaged, or too large to show.")


def _drawing(content: bytes) -> Glimpse:
    renderer = QSvgRenderer()
    # Qt would read a picture that the drawing names from the disk.
    closed = _OUTSIDE_REFERENCE.sub(rb"\1" + _NOTHING + rb"\2", content)
    if b"<" not in content[:1000] or b"<!ENTITY" in content or not renderer.load(QByteArray(closed)):
        return Glimpse(None, "This drawing cannot be shown here.")
    size = renderer.defaultSize()
    image = _canvas(size.scaled(SVG_SIZE, Qt.AspectRatioMode.KeepAspectRatio), Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        renderer.render(painter)
    return Glimpse(image, f"{size.width()} × {size.height()}")


def _specimen(content: bytes) -> Glimpse:
    # A raw font is never registered, so it cannot stand in for one of the window's own.
    font = QRawFont(QByteArray(content), 16, QFont.HintingPreference.PreferNoHinting)
    if not font.isValid():
        return Glimpse(None, "This font cannot be shown here.")
    image, baseline = _canvas(QSize(720, 240), Qt.GlobalColor.white), 16.0
    with QPainter(image) as painter:
        painter.setPen(QColor(Qt.GlobalColor.black))
        for size, words in SPECIMEN.items():
            font.setPixelSize(size)
            glyphs, left, places = font.glyphIndexesForString(words), 32.0, []
            baseline += size + 24
            for advance in font.advancesForGlyphIndexes(glyphs):
                places.append(QPointF(left, baseline))
                left += advance.x()
            run = QGlyphRun()
            run.setRawFont(font)
            run.setGlyphIndexes(glyphs)
            run.setPositions(places)
            painter.drawGlyphRun(QPointF(), run)
    return Glimpse(image, font.familyName())


def _canvas(size: QSize, colour: Qt.GlobalColor) -> QImage:
    image = QImage(size.expandedTo(QSize(1, 1)), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(colour)
    return image
