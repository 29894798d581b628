"""Revisions: each stores only the files that it changed, by content."""

import sys
import time
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

from maquette import limits
from maquette.drafts.database import Database
from maquette.drafts.tree import Delta, Entry, Snapshot, applied
from maquette.errors import NotFound, Refused
from maquette.schema import Message

DESIGNER = "designer"
MODEL = "model"
OUTSIDE = "outside editor"


class Revision(Message):
    id: int
    created: datetime
    author: str
    description: str
    files: list[str]
    name: str


class History:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._head = Snapshot(0, {}, self.blob)

    def head(self) -> Snapshot:
        """The newest finished revision, whichever process made it."""
        known = self._head
        newest = self._database.query("SELECT id FROM revisions WHERE NOT pending ORDER BY id DESC LIMIT 1")
        if newest and (revision := newest[0][0]) != known.revision:
            tree = applied(known.tree, self.delta(known.revision, revision))
            known = self._head = Snapshot(revision, tree, self.blob)
        return known

    def at(self, revision: int) -> Snapshot:
        if (head := self.head()).revision == revision:
            return head
        if not 0 < revision < head.revision or not self._database.query(
            "SELECT 1 FROM revisions WHERE id = ?", revision
        ):
            raise NotFound(f"This app has no revision {revision}.")
        return Snapshot(revision, applied({}, self.delta(0, revision)), self.blob)

    def delta(self, after: int, until: int) -> Delta:
        rows = self._database.query(
            "SELECT path, digest, size, max(revision) FROM files"
            " WHERE revision > ? AND revision <= ? GROUP BY path",
            after,
            until,
        )
        return {path: Entry(digest, size) if digest else None for path, digest, size, _ in rows}

    def before(self, revision: int) -> int:
        earlier: int = self._database.query("SELECT max(id) FROM revisions WHERE id < ?", revision)[0][0]
        return earlier

    def content(self, path: str, revision: int) -> bytes | None:
        """One file as it was at a revision."""
        rows = self._database.query(
            "SELECT content FROM (SELECT digest FROM files WHERE path = ? AND revision <= ?"
            " ORDER BY revision DESC LIMIT 1) JOIN blobs USING (digest)",
            path,
            revision,
        )
        return rows[0][0] if rows else None

    def revisions(self, before: int | None = None, most: int = -1) -> list[Revision]:
        """Newest first."""
        rows = self._database.query(
            "SELECT id, created, author, description, name,"
            " (SELECT group_concat(path, '//') FROM files WHERE revision = id)"
            " FROM revisions WHERE NOT pending AND id < ? ORDER BY id DESC LIMIT ?",
            before or sys.maxsize,
            most,
        )
        return [
            Revision(
                id=number,
                created=datetime.fromtimestamp(created, UTC),
                author=author,
                description=description,
                files=sorted(paths.split("//")) if paths else [],
                name=name,
            )
            for number, created, author, description, name, paths in rows
        ]

    def name(self, revision: int, name: str) -> None:
        self.at(revision)
        if len(name := " ".join(name.split())) > limits.NAME_CHARACTERS:
            raise Refused(f"A name can have {limits.NAME_CHARACTERS} characters.")
        with self._database.transaction():
            self._database.query("UPDATE revisions SET name = ? WHERE id = ?", name, revision)

    def deleted_files(self) -> list[str]:
        known = {path for (path,) in self._database.query("SELECT DISTINCT path FROM files")}
        return sorted(known - self.head().tree.keys())

    def last_changed(self) -> datetime:
        [(created,)] = self._database.query("SELECT created FROM revisions ORDER BY id DESC LIMIT 1")
        return datetime.fromtimestamp(created, UTC)

    def blob(self, digest: str) -> bytes:
        if not (rows := self._database.query("SELECT content FROM blobs WHERE digest = ?", digest)):
            raise NotFound("That file has been purged from the history.")
        content: bytes = rows[0][0]
        return content

    def holds(self, digest: str) -> bool:
        return bool(self._database.query("SELECT 1 FROM blobs WHERE digest = ?", digest))

    def store(self, blobs: Iterable[tuple[str, bytes]]) -> None:
        for digest, content in blobs:
            self._database.query("INSERT OR IGNORE INTO blobs VALUES (?, ?)", digest, content)

    def record(
        self, delta: Delta, blobs: Mapping[str, bytes], author: str, description: str, *, pending: bool
    ) -> int:
        # Only a pending revision must reach the disk first; an outside edit is already there.
        with self._database.transaction(flush=pending):
            self.store(blobs.items())
            [(revision,)] = self._database.query(
                "INSERT INTO revisions (created, author, description, pending)"
                " VALUES (?, ?, ?, ?) RETURNING id",
                time.time(),
                author,
                description,
                pending,
            )
            for path, entry in delta.items():
                self._database.query(
                    "INSERT INTO files VALUES (?, ?, ?, ?)", revision, path, *(entry or (None, None))
                )
        return int(revision)

    def pending(self) -> int | None:
        revision: int | None = self._database.query("SELECT min(id) FROM revisions WHERE pending")[0][0]
        return revision

    def finish(self, revision: int) -> None:
        with self._database.transaction(flush=False):
            self._database.query("UPDATE revisions SET pending = 0 WHERE id = ?", revision)

    def abandon(self, revision: int) -> None:
        with self._database.transaction():
            self._database.query("DELETE FROM revisions WHERE id = ?", revision)
