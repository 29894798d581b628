"""What is wrong, and where."""

from typing import Literal

from pydantic import field_validator

from maquette import limits
from maquette.schema import Message

Severity = Literal["error", "warning"]
EXCERPT_WIDTH = 160


class Diagnostic(Message):
    file: str | None = None
    line: int | None = None
    """Lines and columns count from 1."""
    column: int | None = None
    message: str
    severity: Severity = "error"

    @field_validator("message")
    @classmethod
    def _bounded(cls, message: str) -> str:
        most = limits.DIAGNOSTIC_CHARACTERS
        return message if len(message) <= most else message[: most - 1] + "…"

    @classmethod
    def at(
        cls, file: str, source: str, offset: int, message: str, severity: Severity = "error"
    ) -> Diagnostic:
        line, column = source.count("\n", 0, offset) + 1, offset - source.rfind("\n", 0, offset)
        return cls(file=file, line=line, column=column, message=message, severity=severity)

    @property
    def place(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)


def excerpt(source: str, line: int, column: int) -> str:
    """Numbered lines around a place, with a caret under it."""
    lines = source.removesuffix("\n").split("\n")
    lines += [""] * (line - len(lines))
    skip = max(0, column - EXCERPT_WIDTH * 3 // 4)
    first, last = max(1, line - 2), min(len(lines), line + 2)
    width = len(str(last))
    rows = []
    for number in range(first, last + 1):
        shown = lines[number - 1][skip : skip + EXCERPT_WIDTH].replace("\t", " ")
        rows.append(f"{number:>{width}} | {shown}".rstrip())
        if number == line:
            rows.append(f"{'':>{width}} | {'^':>{column - skip}}")
    return "\n".join(rows)
