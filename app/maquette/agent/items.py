"""What a chat shows. The stored items are also all that a model is told of earlier turns."""

import uuid
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from maquette.agent.attachments import Attachment
from maquette.agent.speech import Call, Link, Usage
from maquette.build.diagnostics import Diagnostic
from maquette.design.comparison import Comparison
from maquette.events import Event
from maquette.schema import Message
from maquette.source.selection import Selection

Remedy = Literal["retry", "choose-model", "start-fresh", "go-back"]


class _Item(Message):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex)


class Prompt(_Item):
    kind: Literal["prompt"] = "prompt"
    text: str
    attachments: list[Attachment] = []
    selection: Selection | None = None


class Reply(_Item):
    kind: Literal["reply"] = "reply"
    text: str
    """Markdown."""


class Edit(_Item):
    kind: Literal["edit"] = "edit"
    path: str = ""
    description: str = ""
    state: Literal[
        "writing", "checking", "ready", "compile-failed", "runtime-failed", "saved", "refused", "stopped"
    ] = "writing"
    problem: Diagnostic | None = None
    revision: int | None = None
    added: int = 0
    removed: int = 0


class Trial(_Item):
    """The model read a file, or looked at the app or used it."""

    kind: Literal["trial"] = "trial"
    tool: str
    text: str
    failed: bool = False


class Sources(_Item):
    kind: Literal["sources"] = "sources"
    links: list[Link]


class Receipt(_Item):
    """A turn as a whole."""

    kind: Literal["receipt"] = "receipt"
    revisions: list[int]
    files: list[str]
    added: int
    removed: int
    usage: Usage = Usage()
    seconds: float = 0
    undone_by: int | None = None
    """The revision that took the turn back."""
    comparison: Comparison | None = None
    """Made when the turn is first shown."""

    @property
    def extent(self) -> str:
        files = self.files[0] if len(self.files) == 1 else f"{len(self.files)} files"
        return f"{files}  +{self.added} −{self.removed}" if self.files else ""

    @property
    def spending(self) -> str:
        used = self.usage
        cached = f" ({used.cached_tokens:,} cached)" if used.cached_tokens else ""
        facts = [
            used.input_tokens and f"{used.input_tokens:,} tokens in{cached}, {used.output_tokens:,} out",
            used.cost is not None and (f"${used.cost:.2f}" if used.cost >= 0.01 else "under $0.01"),
            self.seconds and f"{max(self.seconds, 1):.0f} s",
        ]
        return "  ·  ".join(fact for fact in facts if isinstance(fact, str))


class Notice(_Item):
    kind: Literal["notice"] = "notice"
    text: str
    tone: Literal["info", "error"] = "info"
    action: Remedy | None = None


class Fresh(_Item):
    """A new chat begins here. No model is told of what came before."""

    kind: Literal["fresh"] = "fresh"


Item = Prompt | Reply | Edit | Trial | Sources | Receipt | Notice | Fresh


@dataclass(frozen=True)
class ChatUpdated(Event):
    """An item is new, or replaces the one with its id."""

    item: Item


@dataclass(frozen=True)
class TurnProgressed(Event):
    activity: str
    """What the turn is waiting for; empty once it has ended."""


@dataclass(frozen=True)
class Writing(Event):
    """The writes of a response that is still streaming. The last may be unfinished."""

    calls: list[Call]
