"""Prints a command's result, as JSON or for a person."""

import json
from collections.abc import Iterable

from pydantic_core import to_jsonable_python

from maquette.build.diagnostics import Diagnostic
from maquette_ui.cli.terminal import printable


def show(as_json: bool, data: object, lines: Iterable[str]) -> None:
    if as_json:
        print(json.dumps(data, default=to_jsonable_python))
    else:
        for line in lines:
            print(printable(line))


def table(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows]


def diagnostic_line(diagnostic: Diagnostic) -> str:
    return ": ".join(filter(None, [diagnostic.place, diagnostic.severity, diagnostic.message]))
