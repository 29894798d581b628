"""Pictures and documents that go with a message."""

import io
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

lazy from PIL import Image, ImageOps
lazy from pypdf import PdfReader

from maquette import limits
from maquette.drafts import text
from maquette.drafts.draft import Draft
from maquette.drafts.paths import (
    DOCUMENT_SUFFIXES,
    PICTURE_SUFFIXES,
    asset_path,
    check_new_name,
    free_path,
    is_ignored_name,
)
from maquette.drafts.tree import Entry
from maquette.errors import Refused
from maquette.schema import Message

Kind = Literal["picture", "screenshot", "document"]
LONGEST_SIDE = 1568
"""Providers scale a picture down to about this, and some refuse a much larger one."""


class Attachment(Message):
    kind: Kind
    name: str
    path: str
    """Where a document is in the draft, or where a picture goes once the app uses it."""
    digest: str


@dataclass(frozen=True, eq=False)
class Upload:
    """An attachment that no app holds yet."""

    kind: Kind
    name: str
    content: bytes


def can_attach(name: str) -> bool:
    return name.lower().endswith((*PICTURE_SUFFIXES, *DOCUMENT_SUFFIXES))


def from_file(file: Path) -> Upload:
    if not can_attach(file.name) or is_ignored_name(file.name) or not file.is_file():
        raise Refused(f"{file.name} was not attached. Attach a picture, Markdown, text, JSON, CSV or a PDF.")
    with file.open("rb") as opened:
        content = opened.read(limits.ATTACHMENT_BYTES + 1)
    is_picture = file.name.lower().endswith(PICTURE_SUFFIXES)
    return checked(Upload("picture" if is_picture else "document", file.name, content))


def checked(upload: Upload) -> Upload:
    if len(upload.content) > limits.ATTACHMENT_BYTES:
        raise Refused(
            f"{upload.name} was not attached: the limit is {limits.ATTACHMENT_BYTES // limits.MB} MB."
        )
    if upload.kind == "document":
        check_new_name(upload.name)
        document_text(upload.name, upload.content, most=1)
    else:
        for_a_model(upload.name, upload.content)
    return upload


def store(draft: Draft, uploads: Iterable[Upload], known: Iterable[Attachment]) -> list[Attachment]:
    """`known` are those whose paths are spoken for. The draft itself is not changed."""
    holders = {path: entry.digest for path, entry in draft.sync().tree.items()}
    holders |= {each.path: each.digest for each in known}
    stored: list[Attachment] = []
    for upload in uploads:
        digest, name = Entry.of(upload.content).digest, unicodedata.normalize("NFC", upload.name)
        path = f"docs/{name}"
        if upload.kind == "document":  # a newer copy replaces the one from an earlier message
            path = free_path(path, {each.path.casefold() for each in stored})
        else:
            path = asset_path(name, digest, holders)
        holders[path] = digest
        with draft.database.transaction():
            draft.history.store([(digest, upload.content)])
        stored.append(Attachment(kind=upload.kind, name=name, path=path, digest=digest))
    return stored


def document_text(name: str, content: bytes, most: int = limits.SOURCE_BYTES) -> str:
    """A PDF is read until it has given `most` characters."""
    if not name.lower().endswith(".pdf"):
        return text.decode(name, content)
    words = ""
    try:
        for page in PdfReader(io.BytesIO(content)).pages:
            if len(words := f"{words}\n\n{page.extract_text()}".strip()) >= most:
                break
    except Exception as error:  # a damaged file can raise anything in a parser
        raise Refused(f"{name} cannot be read. It may be damaged, or need a password.") from error
    if not words:
        raise Refused(f"{name} has no text, as a scan has none. Attach its pages as pictures.")
    return words


def media_type_of(picture: bytes) -> str:
    """For what `for_a_model` gives, and for a screenshot."""
    return "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"


def for_a_model(name: str, content: bytes) -> bytes | None:
    """A PNG or JPEG of a size that every provider takes. None for an SVG, which none does."""
    if name.lower().endswith(".svg"):
        return None
    try:
        with Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP"]) as image:
            is_photograph = image.format == "JPEG"
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGB" if is_photograph else "RGBA")
    except Exception as error:
        raise Refused(f"{name} cannot be read. It is damaged, too large, or not a picture.") from error
    upright.save(output := io.BytesIO(), "JPEG" if is_photograph else "PNG", compress_level=3)
    return output.getvalue()
