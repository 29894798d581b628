"""What a chat shows. The stored items are also all that a model is told of earlier turns."""

import uuid
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from maquette.build.diagnostics import Diagnostic
from maquette.events import Event
from maquette.schema import Message


class _Item(Message):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex)


class Prompt(_Item):
    kind: Literal["prompt"] = "prompt"
    text: str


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


class Notice(_Item):
    kind: Literal["notice"] = "notice"
    text: str
    tone: Literal["info", "error"] = "info"
    action: Literal["retry", "choose-model"] | None = None


Item = Prompt | Reply | Edit | Notice


@dataclass(frozen=True)
class ChatUpdated(Event):
    """An item is new, or replaces the one with its id."""

    item: Item


@dataclass(frozen=True)
class TurnProgressed(Event):
    activity: str
    """What the turn is waiting for; empty once it has ended."""
