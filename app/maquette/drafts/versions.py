"""Published versions: immutable, numbered, and stored with their production bundle."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from maquette.drafts.database import Database
from maquette.drafts.history import History
from maquette.drafts.tree import Entry
from maquette.schema import Message


@dataclass(frozen=True)
class Bundle:
    """All that an app needs to run, whatever a later kit holds."""

    build: str
    script: str
    style: str
    assets: Mapping[str, str]
    """Blob digests by URL path."""


class Version(Message):
    number: int
    created: datetime
    revision: int


class Versions:
    def __init__(self, database: Database, history: History) -> None:
        self._database = database
        self._history = history

    def published(self) -> Version | None:
        return next(iter(self._select("JOIN published ON version = number")), None)

    def all(self) -> list[Version]:
        return self._select("ORDER BY number DESC")

    def publish(self, revision: int, bundle: Bundle) -> Version:
        """Store the version and move the pointer to it, in one transaction."""
        contents = [bundle.script.encode(), bundle.style.encode()]
        digests = [Entry.of(content).digest for content in contents]
        with self._database.transaction():
            self._history.store(zip(digests, contents, strict=True))
            self._database.query(
                "INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                time.time(),
                revision,
                bundle.build,
                *digests,
                json.dumps(bundle.assets),
            )
            self._database.query("REPLACE INTO published SELECT 1, max(number) FROM versions")
            return self.all()[0]

    def bundle(self, version: Version) -> Bundle:
        [(build, script, style, assets)] = self._database.query(
            "SELECT build, script, style, assets FROM versions WHERE number = ?", version.number
        )
        blob = self._history.blob
        return Bundle(build, blob(script).decode(), blob(style).decode(), json.loads(assets))

    def _select(self, clause: str) -> list[Version]:
        return [
            Version(number=number, created=datetime.fromtimestamp(created, UTC), revision=revision)
            for number, created, revision in self._database.query(
                f"SELECT number, created, revision FROM versions {clause}"
            )
        ]
