"""Pictures to and from bytes. Pillow does the work, because Qt would hold the GUI thread up."""

import io

from PySide6.QtGui import QImage
lazy from PIL import Image


def png(image: QImage) -> bytes:
    plain = image.convertToFormat(QImage.Format.Format_RGBA8888)
    picture = Image.frombytes("RGBA", plain.size().toTuple(), bytes(plain.constBits()))
    picture.save(output := io.BytesIO(), "PNG", compress_level=1)
    return output.getvalue()


def decoded(content: bytes, width: int | None = None) -> QImage:
    """For a picture that Maquette made."""
    picture = Image.open(io.BytesIO(content)).convert("RGBA")
    if width:
        picture = picture.resize((width, picture.height * width // picture.width), Image.Resampling.LANCZOS)
    return QImage(picture.tobytes(), picture.width, picture.height, QImage.Format.Format_RGBA8888).copy()
