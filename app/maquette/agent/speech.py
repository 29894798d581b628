"""What a model says, free of any library's types."""

from dataclasses import dataclass

from maquette.errors import MaquetteError

CIRCLING_CHARACTERS = 2_400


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


def goes_in_circles(text: str) -> bool:
    """Whether the text ends in one passage over and over, which a small model keeps up until its limit."""
    tail = text[-CIRCLING_CHARACTERS:]
    periods = range(1, CIRCLING_CHARACTERS // 4) if len(tail) == CIRCLING_CHARACTERS else ()
    return any(tail.startswith(tail[period:]) for period in periods)
