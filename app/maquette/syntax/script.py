"""A script's syntax tree, over its own bytes."""

import functools
import json
import re
from collections.abc import Iterator

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

_TRANSPARENT = ("parenthesized_expression", "non_null_expression", "as_expression", "satisfies_expression")
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]+)\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(\r?\n)|(.))", re.DOTALL)
_LANGUAGE = Language(tree_sitter_typescript.language_tsx())


@functools.cache
def _query(kinds: tuple[str, ...]) -> Query:
    return Query(_LANGUAGE, f"[{' '.join(f'({kind})' for kind in kinds)}] @found")


class Script:
    def __init__(self, source: bytes) -> None:
        self.source = source
        # The grammar trips on a bare & in JSX text. A | is valid wherever an & is, and as long.
        self._tree = Parser(_LANGUAGE).parse(source.replace(b"&", b"|"))
        self.root = self._tree.root_node

    def text(self, node: Node | None) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace") if node else ""

    def field(self, node: Node, name: str) -> str:
        return self.text(node.child_by_field_name(name))

    def find(self, *kinds: str, within: Node | None = None) -> list[Node]:
        """In the order that they begin."""
        found = QueryCursor(_query(kinds)).captures(within or self.root).get("found", [])
        return sorted(found, key=lambda node: (node.start_byte, -node.end_byte))

    def place(self, offset: int) -> tuple[int, int]:
        """Line and column from 1, counted as esbuild and Monaco count them."""
        lead = self.source[self.source.rfind(b"\n", 0, offset) + 1 : offset].decode("utf-8-sig", "replace")
        return self.source.count(b"\n", 0, offset) + 1, len(lead.encode("utf-16-le")) // 2 + 1

    def string(self, node: Node | None) -> str | None:
        """The value of a string, or of a template with nothing put into it."""
        if not node or node.type not in ("string", "template_string"):
            return None
        if any(child.type == "template_substitution" for child in node.named_children):
            return None
        value = _ESCAPE.sub(_unescaped, self.text(node)[1:-1])
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def bare(node: Node) -> Node:
    """Without the brackets and type assertions around it."""
    while node.type in _TRANSPARENT and parts(node):
        node = parts(node)[0]
    return node


def dressed(node: Node) -> Node:
    """With them."""
    while node.parent and node.parent.type in _TRANSPARENT:
        node = node.parent
    return node


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        yield (node := node.parent)


def _unescaped(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2] or escape[3]:
        return chr(min(int(digits, 16), 0x10FFFF))
    letter = escape[5] or ""
    return str(json.loads(f'"\\{letter}"')) if letter and letter in "bfnrt" else letter
