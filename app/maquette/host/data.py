"""What a running app stores: its localStorage, sessionStorage and `window.storage`."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from maquette import limits
from maquette.drafts.database import Database
from maquette.host.messages import Area, Stored

Areas = dict[Area, dict[str, str]]


class AppData:
    """Answers from memory and writes behind, so the GUI thread may use it. With no database it is scratch."""

    def __init__(
        self, database: Database | None = None, failed: Callable[[Exception], None] | None = None
    ) -> None:
        self.areas: Areas = {"local": {}, "session": {}, "window": {}}
        self._database = database
        self._failed = failed
        self._writer = ThreadPoolExecutor(1, "data")
        for area, key, value in database.query("SELECT area, key, value FROM data") if database else ():
            self.areas[area][key] = value

    def apply(self, change: Stored) -> None:
        """The frame enforces the quota as a browser would; an app that gets round that is ignored here."""
        merged = ({} if change.cleared else self.areas[change.area]) | change.items
        items = {key: value for key, value in merged.items() if value is not None}
        if sum(map(len, items)) + sum(map(len, items.values())) <= limits.STORAGE_CHARACTERS:
            self.areas[change.area] = items
            if self._database:
                self._writer.submit(self._write, self._database, change)

    def replace(self, areas: Areas) -> Areas:
        """Returns what was there."""
        before = dict(self.areas)
        for area in before:
            self.apply(Stored(area=area, cleared=True, items=dict(areas.get(area, {}))))
        return before

    def close(self) -> None:
        self._writer.shutdown()

    def _write(self, database: Database, change: Stored) -> None:
        try:
            with database.transaction(flush=False):
                if change.cleared:
                    database.query("DELETE FROM data WHERE area = ?", change.area)
                for key, value in change.items.items():
                    if value is None:
                        database.query("DELETE FROM data WHERE area = ? AND key = ?", change.area, key)
                    else:
                        database.query("REPLACE INTO data VALUES (?, ?, ?)", change.area, key, value)
        except Exception as error:
            if self._failed:
                self._failed(error)
