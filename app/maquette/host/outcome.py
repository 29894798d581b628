"""An outcome is a build and its render, taken together."""

import re
from collections.abc import Callable
from typing import Literal

from pydantic import Field

from maquette.build.assembly import Build
from maquette.build.diagnostics import Diagnostic, excerpt
from maquette.build.esbuild import Esbuild
from maquette.build.sourcemaps import locate
from maquette.drafts.text import readable
from maquette.drafts.tree import Snapshot
from maquette.host.net.messages import Blocked
from maquette.host.pointing import Finding
from maquette.host.program import Program
from maquette.host.verdict import Verdict
from maquette.schema import Message

Status = Literal["ready", "compile-failed", "runtime-failed"]
Renderer = Callable[[Program, float], Verdict]
"""Mounts a program cold, watches it for so many seconds, and blocks until there is a verdict."""

REPORTED_ERRORS = 3


class Outcome(Message):
    revision: int
    status: Status
    diagnostics: list[Diagnostic]
    text: str = ""
    console: list[str] = Field(default=[], exclude=True)
    """The errors that the app printed."""
    blocked: tuple[Blocked, ...] = Field(default=(), exclude=True)
    findings: tuple[Finding, ...] | None = Field(default=None, exclude=True)
    """None unless the design checks were run."""

    @property
    def only_blocked(self) -> bool:
        """Whether it failed only for want of an approval, which no repair can give it."""
        return self.status == "runtime-failed" and "Failed to fetch: blocked" in self.errors[0].message

    @property
    def errors(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]


def not_compiled(revision: int, build: Build) -> Outcome:
    return Outcome(revision=revision, status="compile-failed", diagnostics=list(build.diagnostics))


def judge(esbuild: Esbuild, program: Program, verdict: Verdict) -> Outcome:
    build = program.code if isinstance(program.code, Build) else None
    diagnostics = list(build.diagnostics) if build else []
    status: Status = "ready"
    if verdict.status == "styles-failed" and build:
        status = "compile-failed"
        diagnostics.insert(0, _in_styles(build, verdict.message))
    elif verdict.status != "ready":
        status = "runtime-failed"
        located = locate(esbuild, build, verdict.message, verdict.stack) if build else None
        diagnostics.insert(0, located or Diagnostic(message=verdict.message))
    diagnostics += [Diagnostic(message=f"Blocked: {each}", severity="warning") for each in verdict.blocked]
    return Outcome(
        revision=program.revision,
        status=status,
        diagnostics=diagnostics,
        text=verdict.text,
        console=[*verdict.complaints],
        findings=verdict.findings,
        blocked=verdict.blocked,
    )


def observe(esbuild: Esbuild, render: Renderer, program: Program, watch: float) -> Outcome:
    """The outcome of a cold mount."""
    if isinstance(program.code, Build) and not program.code.ok:
        return not_compiled(program.revision, program.code)
    return judge(esbuild, program, render(program, watch))


def report(outcome: Outcome, snapshot: Snapshot) -> str:
    """A failure as a model or a terminal reads it: a heading, then each error's excerpt and message."""
    sections = []
    for error in outcome.errors[:REPORTED_ERRORS]:
        source = snapshot.read(error.file or "")
        lines = [error.place] if error.place else []
        if source is not None and error.line:
            lines.append(excerpt(readable(source), error.line, error.column or 1))
        sections.append("\n".join([*lines, error.message]))
    heading = "COMPILATION FAILED" if outcome.status == "compile-failed" else "RUNTIME ERROR"
    if outcome.only_blocked:
        heading = "BLOCKED\nA request was not sent, and the app did not handle that. Catch its failure."
    return f"{heading}\n" + "\n\n".join(sections)


def _in_styles(build: Build, message: str) -> Diagnostic:
    """Tailwind names the class or value that it could not use, but not where it stands."""
    sheets = [module for module in build.modules.values() if module.kind == "style"]
    for quoted in re.findall(r"`([^`]+)`", message):
        for sheet in sheets:
            if (offset := sheet.compiled.source.find(quoted)) >= 0:
                return Diagnostic.at(sheet.path, sheet.compiled.source, offset, message)
    return Diagnostic(file=sheets[0].path if len(sheets) == 1 else None, message=message)
