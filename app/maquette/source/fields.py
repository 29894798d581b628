"""The values in content.json, and changes to them that leave the rest of the file as it is."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from maquette import nested
from maquette.build.resolve import candidates, local_path
from maquette.drafts import text
from maquette.drafts.paths import CONTENT
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused
from maquette.syntax.bindings import Bindings
from maquette.syntax.script import Script

_BETWEEN = re.compile(r"[\s,:]*")


@dataclass(frozen=True)
class Field:
    value: Any
    start: int
    end: int

    @property
    def is_leaf(self) -> bool:
        return not isinstance(self.value, dict | list)


class Content:
    def __init__(self, source: str) -> None:
        self.source = source
        try:
            # The walk enters every value of a repeated key, so each must be within the limit.
            nested.loads(source, object_pairs_hook=lambda pairs: [value for _, value in pairs])
            self.fields = dict(_walk(source, len(source) - len(source.lstrip()), ()))
            """Every value by its dotted name, groups and lists too. The whole is called ""."""
        except ValueError as error:
            raise Refused(f"{CONTENT} is not valid JSON: {error}.") from error

    @classmethod
    def of(cls, snapshot: Snapshot) -> Content:
        return cls(text.decode(CONTENT, snapshot.read(CONTENT) or b"{}\n"))

    def leaves(self) -> dict[str, Any]:
        return {name: field.value for name, field in self.fields.items() if name and field.is_leaf}

    @staticmethod
    def matching(path: Sequence[str | None], names: Iterable[str]) -> list[str]:
        """The names that a path stands for, where None is any item of a list."""
        pattern = re.compile(r"\.".join(r"\d+" if key is None else re.escape(key) for key in path))
        return list(filter(pattern.fullmatch, names))

    def with_value(self, name: str, value: object) -> Content:
        if not name or (field := self.fields.get(name)) is None:
            raise Refused(f"“{name}” is not a field of {CONTENT}.")
        if json.dumps(value) == json.dumps(field.value):
            return self
        return self._spliced(field.start, field.end, self._written(value, self._indent(field.start)))

    def with_field(self, name: str, value: object) -> Content:
        """Add a field, and any group that it needs."""
        group, _, key = name.rpartition(".")
        if name in self.fields:
            raise Refused(f"There is already a field called “{name}”.")
        if group not in self.fields:
            return self.with_field(group, {key: value})
        holder = self.fields[group]
        if not isinstance(holder.value, dict):
            raise Refused(f"“{group or CONTENT}” is not a group of fields.")
        if not holder.value:
            return self._spliced(
                holder.start, holder.end, self._written({key: value}, self._indent(holder.start))
            )
        inside = self.source[holder.start + 1 : holder.end - 1]
        gap = inside[: len(inside) - len(inside.lstrip())] or " "
        end = holder.start + 1 + len(inside.rstrip())
        return self._spliced(
            end,
            end,
            f",{gap}{json.dumps(key, ensure_ascii=False)}: {self._written(value, gap.lstrip(chr(10)))}",
        )

    def _spliced(self, start: int, end: int, new: str) -> Content:
        return Content(self.source[:start] + new + self.source[end:])

    def _indent(self, offset: int) -> str:
        line = self.source[self.source.rfind("\n", 0, offset) + 1 : offset]
        return line[: len(line) - len(line.lstrip())]

    def _written(self, value: object, indent: str) -> str:
        step = found[1] if (found := re.search(r"\n([ \t]+)", self.source)) else "  "
        return json.dumps(value, ensure_ascii=False, indent=step).replace("\n", f"\n{indent}")


def bindings_in(snapshot: Snapshot, path: str, script: Script) -> Bindings:
    return Bindings(script, lambda name: candidates(snapshot.tree, local_path(path, name) or "") == [CONTENT])


def _walk(source: str, start: int, path: tuple[str, ...]) -> Iterator[tuple[str, Field]]:
    decode = json.JSONDecoder().raw_decode

    def skip(position: int) -> int:
        gap = _BETWEEN.match(source, position)
        return gap.end() if gap else position

    value, end = decode(source, start)
    yield ".".join(path), Field(value, start, end)
    position, index = skip(start + 1), 0
    while isinstance(value, dict | list) and position < end - 1:
        key, position = decode(source, position) if isinstance(value, dict) else (str(index), position)
        inner = list(_walk(source, skip(position), (*path, key)))
        yield from inner
        position, index = skip(inner[0][1].end), index + 1
