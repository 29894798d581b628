"""What a model says, free of any library's types."""

from dataclasses import dataclass

from maquette.errors import MaquetteError


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    arguments: str
    """JSON, unfinished while it streams."""


Part = str | Call


@dataclass(frozen=True)
class Response:
    parts: list[Part]
    cut_off: str | None = None
    """Why it cannot be trusted to be whole."""


class ToolsUnsupported(MaquetteError):
    """The server refused the request because it offered tools."""
