"""Takes something out of the history for good. It is the one thing that changes a stored revision."""

import json
from collections.abc import Iterable

from maquette.drafts.database import Database
from maquette.drafts.draft import Draft
from maquette.drafts.paths import is_document
from maquette.drafts.tree import Entry
from maquette.errors import NotFound, Refused

REDACTED = "[key removed]"


def versions_with(draft: Draft, path: str) -> list[int]:
    """The published versions that may have the file in their bundle."""
    having = (v for v in draft.versions.all() if draft.history.content(path, v.revision) is not None)
    return [] if is_document(path) else [version.number for version in having]


def purge(draft: Draft, path: str) -> list[int]:
    """Every content that a deleted file has had. Returns the old versions that had to go with it."""
    database = draft.database
    with draft.locked():
        if path in draft.sync().tree:
            raise Refused(f"{path} is still in the draft. Delete it first.")
        numbers, live = versions_with(draft, path), draft.versions.published()
        if live and live.number in numbers:
            raise Refused(f"The live version has {path}. Publish without it, or unpublish, first.")
        with database.transaction():
            digests = [
                d for (d,) in database.query("DELETE FROM files WHERE path = ? RETURNING digest", path)
            ]
            if not digests:
                raise NotFound(f"The history has no file called {path}.")
            database.query("DELETE FROM unsaved WHERE path = ?", path)
            for number in numbers:
                digests += database.query(
                    "DELETE FROM versions WHERE number = ? RETURNING script, style", number
                )[0]
            _collect(database, digests)
        _wipe(draft)
    return numbers


def redact(draft: Draft, value: str) -> None:
    """Blank a key in earlier revisions and in the chat. The draft must not have it any more."""
    database, needle = draft.database, value.encode()
    with draft.locked():
        current = {entry.digest for entry in draft.sync().tree.values()}
        with database.transaction():
            holding = database.query(
                "SELECT digest FROM blobs WHERE instr(content, ?) AND digest IN (SELECT digest FROM files)",
                needle,
            )
            for digest in (digests := [digest for (digest,) in holding if digest not in current]):
                content = draft.history.blob(digest).replace(needle, REDACTED.encode())
                draft.history.store([((entry := Entry.of(content)).digest, content)])
                database.query("UPDATE files SET digest = ?, size = ? WHERE digest = ?", *entry, digest)
            database.query(
                "UPDATE chat SET item = replace(item, ?1, ?2) WHERE instr(item, ?1)", value, REDACTED
            )
            _collect(database, digests)
        _wipe(draft)


def _collect(database: Database, digests: Iterable[str | None]) -> None:
    """Delete those blobs that nothing else holds."""
    held = {
        d for (assets,) in database.query("SELECT assets FROM versions") for d in json.loads(assets).values()
    }
    held |= {
        digest
        for (digest,) in database.query(
            "SELECT digest FROM files UNION SELECT script FROM versions UNION SELECT style FROM versions"
            " UNION SELECT digest FROM kept_data"
        )
    }
    for digest in set(digests) - held:
        database.query("DELETE FROM blobs WHERE digest = ?", digest)


def _wipe(draft: Draft) -> None:
    """Deleted bytes stay in SQLite's free pages and its log until they are written over."""
    draft.database.query("VACUUM")
    draft.database.query("PRAGMA wal_checkpoint(TRUNCATE)")
    for picture in draft.thumbnails.glob("*"):
        picture.unlink(missing_ok=True)
