"""The JSX elements and components of a script."""

import functools
import html
import re
from dataclasses import dataclass

from tree_sitter import Node

from maquette.syntax.script import Script, ancestors, parts

KINDS = ("jsx_element", "jsx_self_closing_element")
_TEXT = ("jsx_text", "html_character_reference")
_ENTITY = re.compile(r"&#?\w+;")


@dataclass(frozen=True)
class Child:
    """One child as React counts them: an element, an expression, or a run of text without its margins."""

    start: int
    end: int
    node: Node | None
    """None for text."""


@dataclass(frozen=True)
class Element:
    script: Script
    node: Node

    @property
    def opening(self) -> Node:
        return self.node.child_by_field_name("open_tag") or self.node

    @property
    def tag(self) -> str:
        """Empty for a fragment."""
        return self.script.field(self.opening, "name")

    @property
    def parent(self) -> Element | None:
        return next((Element(self.script, each) for each in ancestors(self.node) if each.type in KINDS), None)

    @property
    def attributes(self) -> dict[str, Node]:
        found = [each for each in self.opening.named_children if each.type == "jsx_attribute"]
        return {self.script.text(each.named_children[0]): each for each in found}

    def value(self, attribute: str) -> Node | None:
        """A string, or the expression inside the braces."""
        given = parts(self.attributes.get(attribute))[1:]
        return next(iter(parts(given[0]) if given and given[0].type == "jsx_expression" else given), None)

    def children(self) -> list[Child]:
        closing = self.node.child_by_field_name("close_tag")
        if closing is None:
            return []
        found, position = [], self.opening.end_byte
        for node in [each for each in self.node.named_children[1:] if each.type not in _TEXT]:
            gap = self.script.source[position : node.start_byte]
            if gap.strip() or (gap and b"\n" not in gap):
                start = position + len(gap) - len(gap.lstrip())
                found.append(Child(start, start + len(gap.strip()), None))
            if node != closing and (node.type != "jsx_expression" or parts(node)):
                found.append(Child(node.start_byte, node.end_byte, node))
            position = node.end_byte
        return found

    @property
    def component(self) -> Node | None:
        """The top-level declaration that it is in."""
        return next((each for each in ancestors(self.node) if each in declarations(self.script)), None)


def unescaped(markup: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), markup)


@functools.lru_cache(32)
def elements(script: Script) -> list[Element]:
    return [Element(script, node) for node in script.find(*KINDS)]


@functools.lru_cache(32)
def declarations(script: Script) -> dict[Node, str]:
    """Top-level functions, classes and constants, without any `export`, and their names."""
    found = {}
    for statement in parts(script.root):
        node = (
            statement.child_by_field_name("declaration")
            or statement.child_by_field_name("value")
            or statement
        )
        named = (
            parts(node)[0] if node.type.endswith(("lexical_declaration", "variable_declaration")) else node
        )
        if name := script.field(named, "name") or ("default" if node != statement else ""):
            found[node] = name
    return found


@functools.lru_cache(32)
def _by_line(script: Script) -> dict[int, list[Element]]:
    lines: dict[int, list[Element]] = {}
    for element in elements(script):
        lines.setdefault(element.node.start_point[0] + 1, []).append(element)
    return lines


def starting_at(script: Script, line: int, column: int) -> Element | None:
    """A mend can move an element a few columns to the right in the build, so the nearest before it counts."""
    before = [
        each for each in _by_line(script).get(line, []) if script.place(each.node.start_byte)[1] <= column
    ]
    return before[-1] if before else None


def around(script: Script, line: int, column: int) -> Element | None:
    """The innermost element that has this place in it."""
    near = (
        each
        for each in reversed(elements(script))
        if each.node.start_point[0] < line <= each.node.end_point[0] + 1
    )
    return next(
        (
            e
            for e in near
            if e.tag and script.place(e.node.start_byte) <= (line, column) <= script.place(e.node.end_byte)
        ),
        None,
    )
