"""What the designer has locked against models and agents. Locks are kept beside the draft, not in it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

from maquette.drafts.capabilities import Forbidden
from maquette.drafts.draft import Draft
from maquette.drafts.notes import LOCKS
from maquette.drafts.paths import CONTENT
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused
from maquette.schema import Message
from maquette.source import anchors
from maquette.source.anchors import Anchor
from maquette.source.fields import Content, bindings_in
from maquette.syntax.elements import Element, declarations

QUOTED_CHARACTERS = 1_500
LockKind = Literal["element", "component", "file"]


class Lock(Message):
    kind: LockKind
    anchor: Anchor
    name: str
    line: int = 1
    end_line: int = 1

    @property
    def words(self) -> str:
        lines = f"line {self.line}" if self.line == self.end_line else f"lines {self.line} to {self.end_line}"
        return (
            f"the file {self.name}"
            if self.kind == "file"
            else f"the {self.kind} {self.name} in {self.anchor.path}, {lines}"
        )


class Held(Message):
    locks: list[Lock]


def lock_on(kind: LockKind, anchor: Anchor, snapshot: Snapshot) -> Lock:
    """`anchor` is on the thing to lock, or on an element inside it."""
    if kind == "file":
        return Lock(
            kind=kind, anchor=Anchor(path=anchor.path, digest=anchor.digest, offset=0), name=anchor.path
        )
    script, node = anchors.node_of(anchor, snapshot.blob)
    if node and kind != anchor.kind:
        node = Element(script, node).component
    if node is None:
        raise Refused(f"There is no {kind} here to lock.")
    return Lock(
        kind=kind,
        anchor=anchor.model_copy(update={"kind": kind, "offset": node.start_byte}),
        name=f"<{Element(script, node).tag}>" if kind == "element" else declarations(script)[node],
        line=node.start_point[0] + 1,
        end_line=node.end_point[0] + 1,
    )


class Locks:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def at(self, snapshot: Snapshot) -> list[Lock]:
        """A lock whose code is gone is left out, and holds again if that code comes back."""
        return [lock for lock, found in self._follow(snapshot) if found]

    def switch(self, kind: LockKind, anchor: Anchor, locked: bool) -> None:
        with self._draft.locked():
            head = self._draft.sync()
            if (current := _followed(kind, anchor, head)) is None:
                raise Refused("That is no longer in the code.")
            wanted = lock_on(kind, current, head)
            self._store([lock for lock, _ in self._follow(head) if lock != wanted] + [wanted] * locked)

    def settle(self) -> None:
        """Move each lock to where its code is now, before older revisions are rewritten or left behind."""
        with self._draft.locked():
            if followed := self._follow(self._draft.sync()):
                self._store([lock for lock, _ in followed])

    def check(self, head: Snapshot, after: Snapshot) -> None:
        """Raises `Forbidden` when going from one to the other changes something that is locked."""
        followed = self._follow(head)
        if followed:  # so that each is only ever followed through a few changes
            self._store([lock for lock, _ in followed])
        for lock in [lock for lock, found in followed if found]:
            if reason := _violation(lock, head, after):
                raise Forbidden(f"The designer has locked {lock.words}, so nothing was changed. {reason}")

    def _follow(self, snapshot: Snapshot) -> list[tuple[Lock, bool]]:
        stored = self._draft.notes.get(LOCKS)
        return [
            (lock_on(lock.kind, anchor, snapshot), True)
            if (anchor := _followed(lock.kind, lock.anchor, snapshot))
            else (lock, False)
            for lock in (Held.model_validate_json(stored).locks if stored else [])
            if snapshot.tree.get(lock.anchor.path, (None,))[0] == lock.anchor.digest
            or self._draft.history.holds(lock.anchor.digest)
        ]

    def _store(self, locks: list[Lock]) -> None:
        self._draft.notes.put(LOCKS, Held(locks=locks).model_dump_json())


def _followed(kind: LockKind, anchor: Anchor, snapshot: Snapshot) -> Anchor | None:
    if kind != "file":
        return anchors.follow(anchor, snapshot)
    tree = {path: entry for path, entry in snapshot.tree.items() if not entry.refusal}
    path = anchor.path if anchor.path in tree else _renamed(anchor, snapshot)
    return Anchor(path=path, digest=tree[path].digest, offset=0) if path else None


def _renamed(anchor: Anchor, snapshot: Snapshot) -> str | None:
    """A rename may also have changed the file's own imports."""

    def body(content: bytes | None) -> list[bytes]:
        return [
            line
            for line in (content or b"").splitlines()
            if b" from " not in line and not line.startswith(b"import")
        ]

    wanted, suffix = body(snapshot.blob(anchor.digest)), anchor.path.rpartition(".")[2]
    return next(
        (p for p in snapshot.tree if p.endswith(suffix) and wanted and body(snapshot.read(p)) == wanted), None
    )


def _violation(lock: Lock, head: Snapshot, after: Snapshot) -> str | None:
    path = lock.anchor.path
    if lock.kind == "file" and head.tree[path] != after.tree.get(path):
        return "Leave that file as it is, or ask the designer to unlock it."
    if not anchors.is_script(path):
        return None
    script, node = anchors.node_of(lock.anchor, head.blob)
    node = script.root if lock.kind == "file" or node is None else node
    if lock.kind != "file" and head.tree[path] != after.tree.get(path):
        code = anchors.code_of(script, node)
        changed = [
            p
            for p in {*head.tree, *after.tree}
            if anchors.is_script(p) and head.tree.get(p) != after.tree.get(p)
        ]
        before, now = (sum(_copies(code, side.read(p)) for p in changed) for side in (head, after))
        if now < before and not (now and _still_there(lock, code, after)):
            return (
                "It may be moved, but must stay exactly as it is. Make your change around it, or ask the"
                f" designer to unlock it. It reads:\n{script.text(node)[:QUOTED_CHARACTERS]}"
            )
    if head.tree.get(CONTENT) != after.tree.get(CONTENT):
        old, new = _values(head), _values(after)
        for read in bindings_in(head, path, script).references():
            if node.start_byte <= read.node.start_byte < node.end_byte and (
                names := [
                    name
                    for name in Content.matching(read.path, {**old, **new})
                    if old.get(name) != new.get(name)
                ]
            ):
                return f"It shows the field “{names[0]}”, so that must keep its value."
    return None


def _still_there(lock: Lock, code: bytes, after: Snapshot) -> bool:
    """Whether it was an unlocked twin that changed."""
    anchor = anchors.follow(lock.anchor, after)
    script, node = anchors.node_of(anchor, after.blob) if anchor else (None, None)
    return bool(script and node and anchors.code_of(script, node) == code)


def _copies(code: bytes, content: bytes | None) -> int:
    """Counted in the text, so that a fault elsewhere in the file hides none. One in a comment is gone."""
    if not (count := anchors.flat(content or b"").count(code)):
        return 0
    script = anchors.parsed(content or b"")
    return count - sum(anchors.code_of(script, comment).count(code) for comment in script.find("comment"))


def _values(snapshot: Snapshot) -> Mapping[str, str]:
    with suppress(Refused):
        return {name: json.dumps(value) for name, value in Content.of(snapshot).leaves().items()}
    return {}
