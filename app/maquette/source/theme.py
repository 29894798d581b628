"""The tokens in theme.css, and changes to them that leave the rest of the file as it is."""

import colorsys
import functools
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

lazy from PIL import ImageColor

from maquette.bundle import asset
from maquette.drafts import text
from maquette.drafts.paths import THEME, is_source
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused

Block = Literal[":root", ".dark", "@theme"]
Tokens = Mapping[Block, Mapping[str, str]]
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_TRIPLE = re.compile(r"([\d.]+)(?:deg)?[\s,]+([\d.]+)%[\s,]+([\d.]+)%")
_DECLARATION = re.compile(r"(?<![\w-])--([\w-]+)\s*:\s*([^;}]*[^;}\s])")


@functools.cache
def presets() -> dict[str, Tokens]:
    return dict(json.loads(asset("themes.json")))


@dataclass(frozen=True)
class Theme:
    source: str
    declared: dict[Block, dict[str, str]]
    """By any of the draft's style sheets."""

    @classmethod
    def of(cls, snapshot: Snapshot) -> Theme:
        declared: dict[Block, dict[str, str]] = {":root": {}, ".dark": {}, "@theme": {}}
        sheets = sorted((p for p in snapshot.tree if is_source(p) and p.endswith(".css")), key=THEME.__eq__)
        for path in sheets:
            sheet = text.readable(snapshot.read(path))
            for block, values in declared.items():
                values |= {found[1]: found[2] for found in _declarations(sheet, block)}
        return cls(text.decode(THEME, snapshot.read(THEME) or b""), declared)

    def value(self, block: Block, name: str) -> str | None:
        """A colour that can be read is given as hex."""
        defaults = json.loads(asset("tokens.json")).get(name, [None, None])
        value = (
            self.declared[block].get(name) or self.declared[":root"].get(name) or defaults[block == ".dark"]
        )
        return value and _hex(value)

    def with_tokens(self, tokens: Tokens, *, adapts: bool) -> str:
        """The new source. `adapts` is whether the app has a dark look."""
        source = self.source
        wanted: dict[Block, dict[str, str]] = {block: dict(values) for block, values in tokens.items()}
        for name in wanted.get(":root", {}) if adapts else ():
            # A light colour would otherwise show in the dark too, in place of the kit's own.
            is_new = not any(name in values for values in self.declared.values())
            if is_new and (dark := self.value(".dark", name)):
                wanted.setdefault(".dark", {}).setdefault(name, dark)
        for block, values in wanted.items():
            for name, value in values.items():
                if not re.fullmatch(r"""[\w\s#.,%"'-]+""", value):
                    raise Refused(f"“{value[:40]}” is not a value for {name}.")
                source = _with(source, block, name, self._spelled(name, value))
        return source

    def _spelled(self, name: str, value: str) -> str:
        """A token is three numbers everywhere, or a whole colour everywhere."""
        is_triple = any(_TRIPLE.fullmatch(values.get(name, "")) for values in self.declared.values())
        if not (is_triple and re.fullmatch("#[0-9a-fA-F]{6}", value)):
            return value
        hue, lightness, saturation = colorsys.rgb_to_hls(*(byte / 255 for byte in bytes.fromhex(value[1:])))
        return f"{round(hue * 360, 1):g} {round(saturation * 100, 1):g}% {round(lightness * 100, 1):g}%"


def _hex(value: str) -> str:
    triple = _TRIPLE.search(value) if not value.startswith(("rgb", "okl")) else None
    with suppress(ValueError):
        return (
            "#"
            + bytes(
                ImageColor.getrgb("hsl({},{}%,{}%)".format(*triple.groups()) if triple else value)[:3]
            ).hex()
        )
    return value


def _blocks(source: str, block: Block) -> list[re.Match[str]]:
    masked = _COMMENT.sub(lambda comment: " " * len(comment[0]), source)
    found = re.finditer(rf"(?:^|(?<=[{{}};]))\s*{re.escape(block)}(?: inline)?\s*\{{([^{{}}]*)\}}", masked)
    # One inside a media query applies only sometimes.
    return [each for each in found if not re.search(r"@media[^{]*\{\s*$", masked[: each.start()][-200:])]


def _declarations(source: str, block: Block) -> Iterator[re.Match[str]]:
    for found in _blocks(source, block):
        yield from _DECLARATION.finditer(found.string, *found.span(1))


def _with(source: str, block: Block, name: str, value: str) -> str:
    if existing := [found for found in _declarations(source, block) if found[1] == name]:
        return source[: existing[-1].start(2)] + value + source[existing[-1].end(2) :]
    if not (blocks := _blocks(source, block)):
        new = f"{block} {{\n  --{name}: {value};\n}}\n"
        # The dark block has no more weight than the root's, so it must come later.
        return (
            f"{new}\n{source}"
            if block == ":root" and _blocks(source, ".dark")
            else f"{source}{chr(10) * bool(source)}{new}"
        )
    start, inside = blocks[-1].start(1), source[slice(*blocks[-1].span(1))]
    gap = indented[0] if (indented := re.search(r"\n[ \t]+(?=\S)", inside)) else " "
    code_end, end = start + len(blocks[-1][1].rstrip()), start + len(inside.rstrip())
    closing = "" if source[code_end - 1] in ";{" else ";"
    return f"{source[:code_end]}{closing}{source[code_end:end]}{gap}--{name}: {value};{source[end:]}"
