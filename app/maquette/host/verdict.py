"""How a run is set up, and how it ends."""

from dataclasses import dataclass
from typing import Literal

from maquette.host import messages as m
from maquette.host.data import Areas
from maquette.host.pointing import Finding


@dataclass(frozen=True)
class Verdict:
    status: Literal["ready", "crashed", "styles-failed"]
    message: str = ""
    stack: str = ""
    text: str = ""
    css: str = ""
    blocked: tuple[m.Blocked, ...] = ()
    complaints: tuple[str, ...] = ()
    """The first errors on the console."""
    findings: tuple[Finding, ...] | None = None
    """None unless the design checks were run."""
    late: bool = False
    """Whether it failed only by missing a deadline."""


@dataclass(frozen=True)
class Staging:
    """How a hidden copy is set up."""

    frozen: bool = False
    dark: bool = False
    data: Areas | None = None
    """What its scratch storage starts with."""
