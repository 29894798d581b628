"""Holds on to a piece of code while the files around it change. Nothing is written into the source."""

import difflib
import functools
import re
from collections.abc import Callable
from typing import Literal

from tree_sitter import Node

from maquette.drafts.paths import SCRIPT_SUFFIXES, is_source
from maquette.drafts.tree import Snapshot
from maquette.schema import Message
from maquette.syntax.elements import Element, declarations, elements
from maquette.syntax.script import Script

Kind = Literal["element", "component"]
_MARGINS = re.compile(rb"[ \t\r]*\n\s*")


class Anchor(Message):
    kind: Kind = "element"
    path: str
    digest: str
    """The file's content when the anchor was dropped."""
    offset: int


@functools.lru_cache(32)
def parsed(content: bytes) -> Script:
    return Script(content)


def is_script(path: str) -> bool:
    return is_source(path) and path.endswith(SCRIPT_SUFFIXES)


def flat(code: bytes) -> bytes:
    """Code that was only indented again is the same code."""
    return _MARGINS.sub(b"\n", code)


def code_of(script: Script, node: Node) -> bytes:
    return flat(script.source[node.start_byte : node.end_byte])


def node_of(anchor: Anchor, blob: Callable[[str], bytes]) -> tuple[Script, Node | None]:
    script = parsed(blob(anchor.digest))
    return script, next(
        (node for node in _nodes(script, anchor.kind) if node.start_byte == anchor.offset), None
    )


def follow(anchor: Anchor, snapshot: Snapshot) -> Anchor | None:
    """Where it is in another snapshot, in its own file or in one that it was moved to."""
    entry = snapshot.tree.get(anchor.path)
    if entry and entry.digest == anchor.digest:
        return anchor
    old, node = node_of(anchor, snapshot.blob)
    if node is None:
        return None
    code = code_of(old, node)
    twins = [each for each in _nodes(old, anchor.kind) if code_of(old, each) == code]

    def at(path: str, found: Node) -> Anchor:
        return Anchor(kind=anchor.kind, path=path, digest=snapshot.tree[path].digest, offset=found.start_byte)

    def copies(path: str) -> list[Node]:
        content = snapshot.read(path) or b""
        nodes = _nodes(parsed(content), anchor.kind) if code in flat(content) else []
        return [each for each in nodes if code_of(parsed(content), each) == code]

    if len(same := copies(anchor.path)) == len(twins):
        return at(anchor.path, same[twins.index(node)])
    if edited := _counterpart(old, node, parsed(snapshot.read(anchor.path) or b""), anchor.kind):
        return at(anchor.path, edited)
    moved = (
        at(path, each)
        for path in filter(is_script, snapshot.tree)
        if path != anchor.path
        for each in copies(path)
    )
    return next(moved, None)


def _nodes(script: Script, kind: Kind) -> list[Node]:
    return [each.node for each in elements(script)] if kind == "element" else list(declarations(script))


def _traits(script: Script, node: Node, kind: Kind) -> tuple[str, ...]:
    """Its name first, then what else tells it from its neighbours."""
    if kind == "component":
        return "", declarations(script)[node]
    element = Element(script, node)
    words = [
        script.source[c.start : c.end]
        for c in element.children()
        if not c.node or c.node.type == "jsx_expression"
    ]
    return (
        element.tag,
        flat(b" ".join(words))[:80].decode(errors="replace"),
        code_of(script, element.opening).decode(errors="replace"),
    )


def _counterpart(old: Script, node: Node, new: Script, kind: Kind) -> Node | None:
    olds, news = _nodes(old, kind), _nodes(new, kind)
    before, after = (
        [_traits(script, each, kind) for each in nodes] for script, nodes in ((old, olds), (new, news))
    )
    index = olds.index(node)
    for _, start, end, new_start, new_end in difflib.SequenceMatcher(
        None, before, after, autojunk=False
    ).get_opcodes():
        if not start <= index < end:
            continue
        alike = [n for n in range(new_start, new_end) if after[n][0] == before[index][0]]
        if end - start == new_end - new_start and new_start + index - start in alike:
            return news[new_start + index - start]
        kin = [
            n
            for n in alike
            if any(
                ours and ours == theirs for ours, theirs in zip(before[index][1:], after[n][1:], strict=True)
            )
        ]
        return news[kin[0]] if len(kin) == 1 else None
    return None
