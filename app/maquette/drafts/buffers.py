"""Saves what was typed in the editor, merged with whatever other authors did meanwhile."""

from typing import NamedTuple

from maquette.drafts import text
from maquette.drafts.draft import Draft
from maquette.drafts.gate import Change
from maquette.drafts.history import DESIGNER
from maquette.schema import Message


class Buffer(Message):
    path: str
    base: str
    """The file's text when the typing began."""
    text: str


class Saving(NamedTuple):
    landed: bool
    text: str
    """What the file holds now."""
    revision: int


def save(draft: Draft, buffer: Buffer) -> Saving:
    """Typing that cannot land is kept in the database, so that it outlives the window."""
    try:
        saving = _merge_in(draft, buffer)
    except Exception:
        _keep(draft, buffer)
        raise
    if not saving.landed:
        _keep(draft, buffer)
    elif draft.database.query("SELECT 1 FROM unsaved WHERE path = ?", buffer.path):
        with draft.database.transaction():
            draft.database.query("DELETE FROM unsaved WHERE path = ?", buffer.path)
    return saving


def unsaved(draft: Draft) -> list[Buffer]:
    rows = draft.database.query("SELECT path, base, text FROM unsaved")
    return [Buffer(path=path, base=base, text=typed) for path, base, typed in rows]


def _merge_in(draft: Draft, buffer: Buffer) -> Saving:
    with draft.locked():
        head = draft.sync([buffer.path])
        current = head.read(buffer.path)
        # A file that was removed under the typing comes back.
        theirs = buffer.base if current is None else text.decode(buffer.path, current)
        if (merged := text.merge(buffer.base, buffer.text, theirs)) is None:
            return Saving(False, theirs, head.revision)
        if merged != theirs:
            files = {buffer.path: text.encode(merged, current)}
            head = draft.apply(Change(head.revision, files, DESIGNER, f"Edited {buffer.path}"))
        return Saving(True, merged, head.revision)


def _keep(draft: Draft, buffer: Buffer) -> None:
    with draft.database.transaction():
        draft.database.query("REPLACE INTO unsaved VALUES (?, ?, ?)", buffer.path, buffer.base, buffer.text)
