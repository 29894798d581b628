"""An app's SQLite file."""

import sqlite3
import threading
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from maquette.errors import Damaged, MaquetteError

# Entry N takes a file from format N to format N + 1.
MIGRATIONS = [
    [
        "CREATE TABLE blobs (digest TEXT PRIMARY KEY, content BLOB NOT NULL)",
        """CREATE TABLE revisions (
            id INTEGER PRIMARY KEY AUTOINCREMENT, created REAL NOT NULL, author TEXT NOT NULL,
            description TEXT NOT NULL, pending INTEGER NOT NULL)""",
        "CREATE INDEX pending_revisions ON revisions (id) WHERE pending",
        """CREATE TABLE files (
            revision INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE, path TEXT NOT NULL,
            digest TEXT, size INTEGER, PRIMARY KEY (revision, path)) WITHOUT ROWID""",
        """CREATE TABLE versions (
            number INTEGER PRIMARY KEY AUTOINCREMENT, created REAL NOT NULL,
            revision INTEGER NOT NULL REFERENCES revisions, build TEXT NOT NULL,
            script TEXT NOT NULL REFERENCES blobs, style TEXT NOT NULL REFERENCES blobs,
            assets TEXT NOT NULL)""",
        """CREATE TABLE published (
            only INTEGER PRIMARY KEY CHECK (only = 1), version INTEGER NOT NULL REFERENCES versions)""",
        "CREATE TABLE chat (position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, item TEXT NOT NULL)",
        "CREATE TABLE data (area TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (area, key))",
        "CREATE TABLE unsaved (path TEXT PRIMARY KEY, base TEXT NOT NULL, text TEXT NOT NULL)",
    ],
    [
        "CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "ALTER TABLE revisions ADD COLUMN name TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE versions ADD COLUMN note TEXT NOT NULL DEFAULT ''",
        "CREATE INDEX files_by_path ON files (path, revision)",
        """CREATE TABLE kept_data (
            id INTEGER PRIMARY KEY, version INTEGER NOT NULL, kept REAL NOT NULL,
            digest TEXT NOT NULL REFERENCES blobs)""",
        "CREATE TABLE approvals (kind TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, name))",
        """CREATE TABLE cache (
            url TEXT PRIMARY KEY, stored REAL NOT NULL, kind TEXT NOT NULL, content BLOB NOT NULL)""",
    ],
]


class Database:
    """One connection, shared between threads."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explained():
            self._connection = sqlite3.connect(
                # `Path.as_uri` would load an HTTP client.
                f"file:{quote(bytes(path), safe='')}?mode={'rwc' if create else 'rw'}",
                uri=True,
                timeout=30,
                isolation_level=None,
                check_same_thread=False,
            )
        try:
            self._migrate(create)
        except BaseException:
            self.close()
            raise

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock, self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self, *, flush: bool = True) -> Generator[None]:
        """All or nothing. Without `flush` it survives a crash, but perhaps not a power cut."""
        with self._lock:
            self.query("PRAGMA synchronous = FULL" if flush else "PRAGMA synchronous = NORMAL")
            self.query("BEGIN IMMEDIATE")
            with self._explained(), self._connection:
                yield

    def verify(self) -> None:
        if (found := self.query("PRAGMA quick_check(1)")[0][0]) != "ok":
            raise Damaged(f"The app's history ({self.path}) is damaged: {found}")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _migrate(self, create: bool) -> None:
        self.query("PRAGMA foreign_keys = ON")
        if self._format() == len(MIGRATIONS):
            return
        if not (create or self._format()):
            raise Damaged(
                f"The app's history ({self.path}) is empty. Repair the app to go on from its files."
            )
        self.query("PRAGMA journal_mode = WAL")
        with self.transaction():
            for migration in MIGRATIONS[self._format() :]:
                for statement in migration:
                    self.query(statement)
            self.query(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _format(self) -> int:
        number: int = self.query("PRAGMA user_version")[0][0]
        if number > len(MIGRATIONS):
            raise MaquetteError("A newer Maquette saved this app. Update to open it; nothing was changed.")
        return number

    @contextmanager
    def _explained(self) -> Generator[None]:
        try:
            yield
        except sqlite3.Error as error:
            words = (
                f"The app's history ({self.path}) cannot be used: {error}. The draft's files are untouched."
            )
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or not self.path.exists():
                raise Damaged(f"{words} Repair the app to go on from them.") from error
            raise MaquetteError(words) from error
