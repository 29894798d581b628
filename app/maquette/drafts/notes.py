"""Small facts about an app that are not part of its draft, and so are out of a model's reach."""

from maquette.drafts.database import Database

LOCKS = "locks"
COPY_ONLY = "copy only"


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str) -> str | None:
        return next(
            (value for (value,) in self._database.query("SELECT value FROM notes WHERE name = ?", name)), None
        )

    def put(self, name: str, value: str) -> None:
        if value != self.get(name):
            with self._database.transaction():
                self._database.query("REPLACE INTO notes VALUES (?, ?)", name, value)
