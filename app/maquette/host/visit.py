"""What the backend needs of a browser. Every call blocks, so none is for the GUI thread."""

from typing import Protocol

from maquette.host import messages as m
from maquette.host.program import Program
from maquette.host.verdict import Staging, Verdict

WIDTH, HEIGHT = 1280, 800
PHONE = (390, 844)
CHECKS_AT_ONCE = 3
"""A check spends most of its time watching."""


class Visit(Protocol):
    """A hidden copy of an app, on scratch storage, that stays up until it is closed."""

    @property
    def verdict(self) -> Verdict | None:
        """The latest; a crash replaces a ready one."""

    def mount(
        self, program: Program, watch: float | None = None, staging: Staging | None = None
    ) -> Verdict: ...

    def resize(self, width: int, height: int) -> None: ...

    def ask(self, query: m.Query) -> m.Answered: ...

    def overheard(self) -> list[m.Printed | m.Blocked]:
        """What the app printed, asked or was denied since the last call."""

    def png(self) -> bytes: ...

    def close(self) -> None: ...


class Browser(Protocol):
    def render(
        self, program: Program, watch: float, *, design: bool = False, staging: Staging | None = None
    ) -> Verdict:
        """Mount a program cold and watch it for so many seconds, then run the design checks if asked."""

    def visit(self) -> Visit: ...
