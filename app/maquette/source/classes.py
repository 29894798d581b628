"""Sets one style in an element's `className`, whatever shape that has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tree_sitter import Node

from maquette.errors import Refused
from maquette.source.splices import Computed, Splice, set_attribute
from maquette.source.utilities import BREAKPOINTS, STYLES, Class, Style, read_class
from maquette.syntax.elements import Element
from maquette.syntax.script import Script, bare, parts

_JOINERS = ("cn", "clsx", "cx", "classNames", "classnames", "twMerge", "twJoin")
_SAFE = re.compile(r"[\w#%./\[\]-]+", re.ASCII)
# What these are followed by is not always a colour that we know.
_THEMED = re.compile(
    r"(text|bg|border)-(?!(opacity|clip|gradient|solid|dashed|dotted|cover|center|ellipsis|wrap|nowrap|balance|pretty))[a-z-]+"
)


@dataclass(frozen=True)
class Setting:
    """Where the designer is looking at the app."""

    width: int = 1280
    dark: bool = False
    breakpoint: str = ""
    """The least that a change applies from."""


@dataclass(frozen=True)
class Outside:
    """What styles an element, apart from the classes written on it."""

    classes: frozenset[str] = frozenset()
    inline: frozenset[str] = frozenset()
    sheets: frozenset[str] = frozenset()


class _Piece(NamedTuple):
    """A stretch of literal text. An end that is open runs on into an expression."""

    start: int
    end: int
    always: bool
    open_start: bool = False
    open_end: bool = False


class _Written(NamedTuple):
    start: int
    end: int
    name: str
    always: bool


def written(element: Element) -> list[str]:
    """The classes that it always has."""
    return [each.name for each in _classes(element) if each.always]


def variant(element: Element, style: str, setting: Setting) -> str:
    """The prefix of the class that decides a style now, which is where a change must go to be seen."""
    applying = [c for c in map(read_class, written(element)) if _decides(c, STYLES[style], setting)]
    sizes = [setting.breakpoint, *(v for c in applying for v in c.variants if v in BREAKPOINTS)]
    dark = any("dark" in each.variants for each in applying)
    return "".join(f"{each}:" for each in (max(sizes, key=BREAKPOINTS.__getitem__), "dark" * dark) if each)


def current(element: Element, style: str, setting: Setting) -> str | None:
    """The utility that decides a style now."""
    applying = [c for c in map(read_class, written(element)) if _decides(c, STYLES[style], setting)]
    ranked = sorted(applying, key=lambda c: [BREAKPOINTS.get(v, 9_999) for v in c.variants])
    return ranked[-1].utility if ranked else None


def check_settable(element: Element, style: str, setting: Setting, outside: Outside) -> None:
    sometimes = [each.name for each in _classes(element) if not each.always]
    if any(_decides(read_class(name), STYLES[style], setting) for name in [*sometimes, *outside.classes]):
        raise Computed(f"The code chooses this element’s {style}, so it cannot be set here.")
    if outside.inline & set(STYLES[style].sets):
        raise Computed(f"This element’s {style} is set by its `style` or by an animation, not by a class.")


def set_style(
    element: Element, style: str, value: str | None, setting: Setting, outside: Outside
) -> list[Splice]:
    """With no value, the class is only taken away."""
    check_settable(element, style, setting, outside)
    wanted, prefix = STYLES[style], variant(element, style, setting)
    if value is not None and not _SAFE.fullmatch(value):
        raise Refused(f"“{value[:40]}” is not a {style} that Tailwind has.")
    variants, source = frozenset(filter(None, prefix.split(":"))), element.script.source
    classes = [(each, read_class(each.name)) for each in _classes(element) if each.always]
    related = [(each, c) for each, c in classes if c.variants == variants and c.sets & set(wanted.sets)]
    replaced = [each for each, c in related if c.sets <= set(wanted.sets)]
    splices = []
    if value is not None:
        utility = wanted.utility(value)
        rival = wanted.sets[0].endswith("color") and any(
            not c.sets and _THEMED.fullmatch(c.utility) and c.utility.split("-")[0] == utility.split("-")[0]
            for _, c in classes
        )
        forced = (
            rival
            or outside.sheets & set(wanted.sets)
            or any(c.important and _decides(c, wanted, setting) for _, c in classes)
        )
        name = f"{prefix}{'!' if forced else ''}{utility}"
        # It goes after any wider class that stays, because `cn` lets the later one win.
        last = related[-1][0] if related else None
        if last in replaced and last:
            splices.append(Splice(*replaced.pop()[:2], name))
        else:
            splices += [Splice(last.end, last.end, f" {name}")] if last else _append(element, name)
    taken: set[int] = set()
    for start, end, *_ in replaced:
        if (
            source[start - 1 : start] == b" "
            and start - 1 not in taken
            and source[start - 2 : start - 1] not in b"\"'`}"
        ):
            start -= 1
        elif source[end : end + 1] == b" " and source[end + 1 : end + 2] not in b"\"'`$":
            taken.add(end)
            end += 1
        splices.append(Splice(start, end, ""))
    return splices


def _decides(found: Class, style: Style, setting: Setting) -> bool:
    active = {size for size, least in BREAKPOINTS.items() if least <= setting.width} | (
        {"dark"} if setting.dark else set()
    )
    return bool(found.sets & set(style.sets)) and found.variants <= active


def _append(element: Element, name: str) -> list[Splice]:
    value, source = element.value("className"), element.script.source
    if value is None:
        return [set_attribute(element, "className", name)]
    for piece in reversed([each for each in _pieces(element.script, value) if each.always]):
        text = source[piece.start : piece.end]
        end = piece.start + len(text.rstrip())
        if not text and not (piece.open_start or piece.open_end):
            return [Splice(end, end, name)]
        if text.strip() and (not piece.open_end or end < piece.end):
            return [Splice(end, end, f" {name}")]
    if bare(value).type == "template_string":
        return [Splice(bare(value).end_byte - 1, bare(value).end_byte - 1, f" {name}")]
    if _is_joiner(element.script, bare(value)) and (
        arguments := parts(bare(value).child_by_field_name("arguments"))
    ):
        return [Splice(arguments[-1].end_byte, arguments[-1].end_byte, f', "{name}"')]
    return [
        Splice(value.start_byte, value.start_byte, "`${"),
        Splice(value.end_byte, value.end_byte, f"}} {name}`"),
    ]


def _classes(element: Element) -> Iterator[_Written]:
    value, source = element.value("className"), element.script.source
    for piece in _pieces(element.script, value) if value else ():
        for word in re.compile(rb"\S+").finditer(source, piece.start, piece.end):
            if not (
                (piece.open_start and word.start() == piece.start)
                or (piece.open_end and word.end() == piece.end)
            ):
                yield _Written(*word.span(), word[0].decode(errors="replace"), piece.always)


def _pieces(
    script: Script, node: Node, *, always: bool = True, before: bool = False, after: bool = False
) -> Iterator[_Piece]:
    node = bare(node)
    if node.type in ("string", "template_string"):
        start = node.start_byte + 1
        for hole in [each for each in node.named_children if each.type == "template_substitution"]:
            yield _Piece(start, hole.start_byte, always, before, open_end=True)
            for inner in parts(hole):
                yield from _pieces(script, inner, always=False)
            start, before = hole.end_byte, True
        yield _Piece(start, node.end_byte - 1, always, before, after)
    elif _is_joiner(script, node):
        for argument in parts(node.child_by_field_name("arguments")):
            yield from _pieces(script, argument, always=always)
    elif node.type == "binary_expression" and script.field(node, "operator") == "+":
        left, right = parts(node)
        yield from _pieces(script, left, always=always, before=before, after=True)
        yield from _pieces(script, right, always=always, before=True, after=after)
    elif node.type in ("ternary_expression", "binary_expression", "object", "array", "pair"):
        is_test = script.field(node, "operator") not in ("", "&&", "||", "??")
        for inner in () if is_test else parts(node):
            yield from _pieces(script, inner, always=False)


def _is_joiner(script: Script, node: Node) -> bool:
    return node.type == "call_expression" and script.field(node, "function") in _JOINERS
