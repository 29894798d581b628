"""What a running app stores: its localStorage, sessionStorage and `window.storage`."""

import json
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, get_args

from maquette import limits, nested
from maquette.drafts.database import Database
from maquette.drafts.versions import PUBLISHED
from maquette.errors import Refused
from maquette.host.messages import Area, Stored

Areas = dict[Area, dict[str, str]]
Hearer = Callable[[Stored], None]
"""Keys and values are JSON strings, as which any text survives."""
AREAS: tuple[Area, ...] = get_args(Area)


class Store:
    """The draft's data or the published app's, in the database. Writers lose nothing to one another."""

    def __init__(self, database: Database, *, published: bool) -> None:
        self.database = database
        self._prefix = PUBLISHED * published

    def read(self) -> Areas:
        query = "SELECT key, value FROM data WHERE area = ?"
        return {area: dict(self.database.query(query, self._prefix + area)) for area in AREAS}

    def write(self, *changes: Stored) -> None:
        with self.database.transaction(flush=False):
            for change in changes:
                area = self._prefix + change.area
                if change.cleared:
                    self.database.query("DELETE FROM data WHERE area = ?", area)
                for key, value in change.items.items():
                    if value is None:
                        self.database.query("DELETE FROM data WHERE area = ? AND key = ?", area, key)
                    else:
                        self.database.query("REPLACE INTO data VALUES (?, ?, ?)", area, key, value)


class AppData:
    """Answers from memory and writes behind, so the GUI thread may use it. With no store it is scratch."""

    def __init__(
        self, store: Store | None = None, failed: Callable[[Exception], None] = lambda _: None
    ) -> None:
        self.areas: Areas = store.read() if store else {area: {} for area in AREAS}
        self.hearers: set[Hearer] = set()
        """One for each frame that runs on this data."""
        self._store = store
        self._failed = failed
        self._writer = ThreadPoolExecutor(1, "data")
        self._writes = 0
        self._seen_version: object = None

    @classmethod
    def copy_of(cls, areas: Areas | None) -> AppData:
        data = cls()
        data.replace(areas or {})
        return data

    def apply(self, change: Stored, source: Hearer | None = None) -> None:
        """The frame enforces the quota as a browser would; an app that gets round that is ignored here."""
        if weight(items := changed(self.areas[change.area], change)) <= limits.STORAGE_CHARACTERS:
            self.areas[change.area] = items
            self._writes += 1
            for hear in self.hearers - {source}:
                hear(change)
            if store := self._store:
                self._writer.submit(self._guarded, lambda: store.write(change))

    def replace(self, areas: Areas) -> Areas:
        """Returns what was there."""
        before = dict(self.areas)
        for change in differences(before, areas):
            self.apply(change)
        return before

    def look_for_others(
        self, post: Callable[[Callable[[], None]], object], found: Callable[[Stored], None]
    ) -> None:
        """Take in what other connections have written. `post` must run its argument on this thread."""
        store, writes = self._store, self._writes

        def read() -> None:
            version = store.database.query("PRAGMA data_version") if store else None
            if store and version != self._seen_version:
                areas = store.read()
                post(lambda: take(version, areas))

        def take(version: object, areas: Areas) -> None:
            if writes == self._writes:  # otherwise the reading is already old, and the next one will do
                before, self.areas, self._seen_version = self.areas, areas, version
                for change in differences(before, areas):
                    found(change)

        self._writer.submit(self._guarded, read)

    def close(self) -> None:
        self._writer.shutdown()

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self._failed(error)


def changed(items: Mapping[str, str], change: Stored) -> dict[str, str]:
    merged = {**({} if change.cleared else items), **change.items}
    return {key: value for key, value in merged.items() if value is not None}


def weight(items: Mapping[str, str]) -> int:
    return sum(map(len, items)) + sum(map(len, items.values()))


def differences(before: Areas, after: Areas) -> list[Stored]:
    pairs = ((area, before.get(area, {}), after.get(area, {})) for area in AREAS)
    return [
        Stored(area=area, cleared=False, items={key: new.get(key) for key, _ in old.items() ^ new.items()})
        for area, old, new in pairs
        if old != new
    ]


def pack(value: object) -> str:
    """As JavaScript's `JSON.stringify` does."""
    return (
        json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        .encode(errors="backslashreplace")
        .decode()
    )


def unpack(packed: str) -> str:
    """An app can store anything, so what is not a JSON string stands for itself."""
    try:
        text = nested.loads(packed)
    except ValueError:
        return packed
    return text if isinstance(text, str) else packed


def to_json(areas: Areas) -> bytes:
    plain = {
        area: {unpack(key): unpack(value) for key, value in items.items()} for area, items in areas.items()
    }
    return json.dumps(plain, indent=2, ensure_ascii=False, sort_keys=True).encode(errors="backslashreplace")


def from_json(content: bytes) -> Areas:
    """A value that is not text is stored as its JSON, as an app would."""
    try:
        plain: Any = nested.loads(content)
    except ValueError as error:
        raise Refused(f"That is not a JSON file, so nothing was changed: {error}.") from error
    if not (
        isinstance(plain, dict)
        and plain.keys() <= set(AREAS)
        and all(isinstance(v, dict) for v in plain.values())
    ):
        raise Refused('A data file looks like {"local": {"key": "value"}}. Nothing was changed.')
    return checked(
        {
            area: {
                pack(k): pack(v if isinstance(v, str) else pack(v)) for k, v in plain.get(area, {}).items()
            }
            for area in AREAS
        }
    )


def checked(areas: Areas) -> Areas:
    if any(weight(items) > limits.STORAGE_CHARACTERS for items in areas.values()):
        raise Refused(
            f"That would pass the limit of {limits.STORAGE_CHARACTERS:,} characters. Nothing was changed."
        )
    return areas
