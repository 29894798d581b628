"""Finds the source line behind a stack trace. Maps are made only when something has gone wrong."""

import json
import re
import string
from collections.abc import Iterator
from urllib.parse import unquote

from maquette import limits
from maquette.build.assembly import Build
from maquette.build.compile import module_flags
from maquette.build.diagnostics import Diagnostic
from maquette.build.esbuild import Esbuild
from maquette.build.kit import OWN

_FRAME = re.compile(r"(draft|source):///(\S+?):(\d{1,9}):(\d{1,9})")
_COMPONENT = re.compile(r"at ([A-Z]\w*) \(<anonymous>\)")
_DIGITS = {d: i for i, d in enumerate(string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/")}


def locate(esbuild: Esbuild, build: Build, message: str, stack: str) -> Diagnostic:
    """Place `message` at the first frame that is the app's own code."""
    for kind, name, line, column in _FRAME.findall(stack)[:10]:
        module = build.modules.get(unquote(name))
        if module is None or module.kind != "script" or module.path.startswith(OWN):
            continue
        if kind == "source":
            return Diagnostic(file=module.path, line=int(line), column=int(column), message=message)
        flags = [
            *module_flags(module.path, module.compiled.source),
            "--sourcemap=external",
            "--sources-content=false",
        ]
        output = esbuild.build(flags, module.compiled.source.encode()).result(limits.BUILD_SECONDS)
        if place := _original(json.loads(output.source_map)["mappings"], int(line) - 1, int(column) - 1):
            return Diagnostic(file=module.path, line=place[0] + 1, column=place[1] + 1, message=message)
    # React's own complaints carry only the names of the components above.
    for name in _COMPONENT.findall(stack)[:10]:
        for module in (each for each in build.modules.values() if not each.path.startswith(OWN)):
            if found := re.search(rf"\b(?:function|const|class) ({name})\b", module.compiled.source):
                return Diagnostic.at(module.path, module.compiled.source, found.start(1), message)
    return Diagnostic(message=message)


def _original(mappings: str, wanted_line: int, wanted_column: int) -> tuple[int, int] | None:
    line = column = 0
    best = None
    for number, row in enumerate(mappings.split(";")[: wanted_line + 1]):
        generated = 0
        for segment in filter(None, row.split(",")):
            step, _, line_step, column_step, *_ = _numbers(segment)
            generated, line, column = generated + step, line + line_step, column + column_step
            if number == wanted_line and (best is None or generated <= wanted_column):
                best = (line, column)
    return best


def _numbers(segment: str) -> Iterator[int]:
    value = shift = 0
    for digit in map(_DIGITS.__getitem__, segment):
        value |= (digit & 31) << shift
        shift += 5
        if not digit & 32:
            yield -(value >> 1) if value & 1 else value >> 1
            value = shift = 0
