"""What Python and the editor's page say to each other. ui/editor/messages.gen.ts is generated from these."""

from typing import Literal

from maquette.build.diagnostics import Diagnostic
from maquette.drafts.buffers import Buffer
from maquette.host.pointing import Site
from maquette.schema import Message


class Files(Message):
    """The text files that differ from the last such message."""

    type: Literal["files"] = "files"
    revision: int
    files: dict[str, str]
    removed: list[str]
    unsaved: list[Buffer]


class Reveal(Message):
    type: Literal["reveal"] = "reveal"
    path: str
    line: int | None = None
    column: int | None = None
    end: tuple[int, int] | None = None
    """With an end, the passage is marked, and the keyboard stays where it is."""


class Markers(Message):
    type: Literal["markers"] = "markers"
    diagnostics: list[Diagnostic]


class Paint(Message):
    type: Literal["paint"] = "paint"
    dark: bool
    tokens: dict[str, str]


class Saved(Message):
    type: Literal["saved"] = "saved"
    path: str
    landed: bool = False
    text: str = ""
    """What the file holds now."""
    revision: int = 0
    error: str | None = None


class Flush(Message):
    type: Literal["flush"] = "flush"


class Save(Message):
    type: Literal["save"] = "save"
    buffer: Buffer


class Trouble(Message):
    """The files whose typing has not landed."""

    type: Literal["trouble"] = "trouble"
    paths: list[str]


class Cursor(Message):
    """The designer has moved it."""

    type: Literal["cursor"] = "cursor"
    site: Site


class Flushed(Message):
    type: Literal["flushed"] = "flushed"


ToEditor = Files | Reveal | Markers | Paint | Saved | Flush
FromEditor = Save | Trouble | Cursor | Flushed
