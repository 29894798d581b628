"""The four states of a preview, as every widget hears of them."""

from dataclasses import dataclass
from typing import Literal

from maquette.build.diagnostics import Diagnostic
from maquette.events import Event
from maquette.host.outcome import Status

State = Literal["compiling"] | Status

WORDS: dict[State, str] = {
    "compiling": "Compiling",
    "ready": "Ready",
    "compile-failed": "Compile failed",
    "runtime-failed": "Runtime failed",
}


@dataclass(frozen=True)
class Shown(Event):
    state: State
    revision: int
    diagnostics: list[Diagnostic]
