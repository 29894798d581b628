"""What the backend tells whoever is listening. Any thread may emit."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from maquette.build.assembly import Build
from maquette.drafts.tree import Snapshot
from maquette.host.messages import Level
from maquette.host.outcome import Outcome, not_compiled
from maquette.host.program import Program
from maquette.schema import Message


class Summary(Message):
    id: str
    name: str
    title: str
    draft: Path
    revision: int
    changed: datetime
    version: int | None
    """The number of the published version."""
    state: Literal["unpublished", "published", "changed"]

    @property
    def standing(self) -> str:
        """The state, in words."""
        if self.state == "changed":
            return f"Changed since version {self.version}"
        return f"Published as version {self.version}" if self.version else "Not published"


@dataclass(frozen=True)
class Event:
    app: str
    """The app's id."""


@dataclass(frozen=True)
class Summarised(Event):
    summary: Summary


@dataclass(frozen=True)
class Revised(Event):
    """The draft has a new revision, and its build has begun."""

    snapshot: Snapshot


@dataclass(frozen=True)
class Built(Event):
    program: Program


@dataclass(frozen=True)
class Observed(Event):
    outcome: Outcome
    cold: bool = False
    """From a mount of its own, not from the preview."""
    viewer: int | None = None
    """Which of the app's previews saw it, if one did."""


@dataclass(frozen=True)
class Logged(Event):
    level: Level
    text: str


@dataclass(frozen=True)
class Troubled(Event):
    """Background work failed; an empty message means that it works again."""

    message: str
    repairable: bool = False


@dataclass(frozen=True)
class NetworkChanged(Event):
    """A request was made, or an approval changed."""


def built(program: Program) -> Built | Observed:
    if isinstance(program.code, Build) and not program.code.ok:
        return Observed(program.app, not_compiled(program.revision, program.code))
    return Built(program.app, program)


Emit = Callable[[Event], None]
