"""Published versions: immutable, numbered, and stored with their production bundle."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from maquette.drafts.database import Database
from maquette.drafts.history import History
from maquette.drafts.tree import Entry
from maquette.errors import NotFound, Refused
from maquette.schema import Message

PUBLISHED = "published "
"""Starts the area of each row of the published app's data."""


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
    note: str = ""
    data_kept: datetime | None = None
    """When it was last replaced, and the published data was put by for it."""


class Versions:
    def __init__(self, database: Database, history: History) -> None:
        self._database = database
        self._history = history

    def published(self) -> Version | None:
        return next(iter(self._select("JOIN published ON published.version = number")), None)

    def live(self) -> Version:
        if (version := self.published()) is None:
            raise Refused("This app is not published.")
        return version

    def all(self) -> list[Version]:
        return self._select("ORDER BY number DESC")

    def publish(self, revision: int, bundle: Bundle, note: str = "") -> Version:
        """Store the version and move the pointer to it, in one transaction."""
        contents = [bundle.script.encode(), bundle.style.encode()]
        digests = [Entry.of(content).digest for content in contents]
        with self._database.transaction():
            self._history.store(zip(digests, contents, strict=True))
            [(number,)] = self._database.query(
                "INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING number",
                time.time(),
                revision,
                bundle.build,
                *digests,
                json.dumps(bundle.assets),
                note,
            )
            self._point_at(number)
            return self.live()

    def roll_back(self, number: int | None, *, with_data: bool) -> Version:
        """By default to the version before the live one. The data that it replaces is kept too."""
        with self._database.transaction():
            live = self.published()
            fitting = [
                v
                for v in self.all()
                if (v.number == number if number is not None else not live or v.number < live.number)
            ]
            if not fitting:
                raise NotFound(
                    "There is no earlier version." if number is None else f"There is no version {number}."
                )
            kept = self._database.query(
                "SELECT digest FROM kept_data WHERE version = ? ORDER BY id DESC LIMIT 1", fitting[0].number
            )
            if with_data and not kept:
                raise Refused(f"No data was put by for version {fitting[0].number}, so nothing was changed.")
            self._point_at(fitting[0].number)
            if with_data:
                self._database.query("DELETE FROM data WHERE area LIKE ?", f"{PUBLISHED}%")
                for row in json.loads(self._history.blob(kept[0][0])):
                    self._database.query("INSERT INTO data VALUES (?, ?, ?)", *row)
            return self.live()

    def unpublish(self) -> Version:
        """The versions and their data stay."""
        with self._database.transaction():
            version = self.live()
            self._point_at(None)
        return version

    def bundle(self, version: Version) -> Bundle:
        [(build, script, style, assets)] = self._database.query(
            "SELECT build, script, style, assets FROM versions WHERE number = ?", version.number
        )
        blob = self._history.blob
        return Bundle(build, blob(script).decode(), blob(style).decode(), json.loads(assets))

    def _point_at(self, number: int | None) -> None:
        # The data belongs to the version that last wrote it, which may have been unpublished since.
        owner = self._database.query(
            "SELECT coalesce((SELECT version FROM published),"
            " (SELECT version FROM kept_data ORDER BY id DESC))"
        )[0][0]
        if owner is not None:
            rows = self._database.query(
                "SELECT * FROM data WHERE area LIKE ? ORDER BY area, key", f"{PUBLISHED}%"
            )
            content = json.dumps(rows).encode()
            self._history.store([(digest := Entry.of(content).digest, content)])
            self._database.query("INSERT INTO kept_data VALUES (NULL, ?, ?, ?)", owner, time.time(), digest)
        self._database.query("DELETE FROM published")
        if number is not None:
            self._database.query("INSERT INTO published VALUES (1, ?)", number)

    def _select(self, clause: str) -> list[Version]:
        rows = self._database.query(
            "SELECT number, created, revision, note,"
            " (SELECT max(kept) FROM kept_data WHERE kept_data.version = number)"
            f" FROM versions {clause}"
        )
        return [
            Version(
                number=number,
                created=datetime.fromtimestamp(created, UTC),
                revision=revision,
                note=note,
                data_kept=kept and datetime.fromtimestamp(kept, UTC),
            )
            for number, created, revision, note, kept in rows
        ]
