"""Finds code that reads a field which content.json does not have. It would show as nothing at all."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from maquette import nested
from maquette.build.diagnostics import Diagnostic
from maquette.build.link import Module
from maquette.build.resolve import suggestion
from maquette.drafts.paths import CONTENT
lazy from maquette.syntax.bindings import Bindings
lazy from maquette.syntax.script import Script

NO_FIELD = f"is not a field of {CONTENT}"
_OF_EVERY_OBJECT = ("hasOwnProperty", "toString")


class _Read(NamedTuple):
    path: tuple[str | None, ...]
    line: int
    column: int
    guarded: bool


def missing_fields(modules: Mapping[str, Module]) -> Iterator[Diagnostic]:
    if CONTENT not in modules or not modules[CONTENT].code:
        return
    try:
        content = nested.loads(modules[CONTENT].compiled.source)
    except ValueError:
        return
    for module in modules.values():
        specifiers = frozenset(name for name, target in module.imports.items() if target == CONTENT)
        reads = _reads(module.compiled.source, specifiers) if specifiers else ()
        excused = {read.path for read in reads if read.guarded}
        reported = set()
        for read in reads:
            depth, known = _reach(content, read.path)
            if known is not None and (path := read.path[: depth + 1]) not in reported:
                reported.add(path)
                name = ".".join(key or "*" for key in path)
                yield Diagnostic(
                    file=module.path,
                    line=read.line,
                    column=read.column,
                    message=f"“{name}” {NO_FIELD}.{suggestion(path[-1] or '', known, 0.6)}",
                    severity="warning" if path in excused else "error",
                )


@functools.lru_cache(512)
def _reads(source: str, specifiers: frozenset[str]) -> list[_Read]:
    script = Script(source.encode())
    return [
        _Read(each.path, *script.place(each.node.start_byte), each.guarded)
        for each in Bindings(script, specifiers.__contains__).references()
    ]


def _reach(content: Any, path: tuple[str | None, ...]) -> tuple[int, set[str] | None]:
    """How many keys lead somewhere and, if the next is missing, the names that are there instead."""
    values = [content]
    for depth, key in enumerate(path):
        objects = [value for value in values if isinstance(value, dict)]
        lists = [value for value in values if isinstance(value, list)]
        if lists and (key is None or key.isdecimal()):
            values = [item for each in lists for item in each]
        elif objects and key not in (None, *_OF_EVERY_OBJECT):
            if not (values := [each[key] for each in objects if key in each]):
                return depth, {name for each in objects for name in each}
        else:
            break
    return len(path), None
