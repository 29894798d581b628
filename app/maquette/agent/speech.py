"""What a model says, free of any library's types."""

from dataclasses import dataclass, field

from maquette.errors import MaquetteError
from maquette.schema import Message

CIRCLING_CHARACTERS = 2_400


@dataclass(frozen=True)
class Call:
    id: str
    """Empty for a call that was read out of plain text, which awaits no answer."""
    name: str
    arguments: str
    """JSON, unfinished while it streams."""


Part = str | Call


class Link(Message):
    url: str
    title: str


class Usage(Message):
    requests: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    """In US dollars, where the price is known."""

    def __add__(self, other: Usage) -> Usage:
        pairs = {name: [n for n in (value, getattr(other, name)) if n is not None] for name, value in self}
        return Usage.model_validate({name: sum(known) for name, known in pairs.items() if known})


@dataclass(frozen=True)
class Response:
    parts: list[Part]
    cut_off: str | None = None
    """Why it cannot be trusted to be whole."""
    usage: Usage = field(default_factory=lambda: Usage(requests=1))
    links: list[Link] = field(default_factory=list)
    paused: bool = False
    """The provider stopped in the middle of a search, and goes on when asked again."""
    remark: str | None = None
    """Something that the model could not be given, for the designer to know."""


class ToolsUnsupported(MaquetteError):
    """The server refused the request because it offered tools."""


class ContextFull(MaquetteError):
    code = "context-full"

    def __init__(self, cause: str = "") -> None:
        super().__init__(
            f"This chat and the app no longer fit in the model’s context. {cause}".strip()
            + " Start fresh to go on from the draft as it is, or choose a larger model."
        )


def goes_in_circles(text: str) -> bool:
    """Whether the text ends in one passage over and over, which a small model keeps up until its limit."""
    tail = text[-CIRCLING_CHARACTERS:]
    periods = range(1, CIRCLING_CHARACTERS // 4) if len(tail) == CIRCLING_CHARACTERS else ()
    return any(tail.startswith(tail[period:]) for period in periods)
