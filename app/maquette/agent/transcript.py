"""A chat's stored items."""

from collections.abc import Callable

from maquette.agent.items import Item
from maquette.drafts.database import Database
from maquette.schema import tagged

_read: Callable[[str], Item] = tagged(Item, "kind")


class Transcript:
    def __init__(self, database: Database) -> None:
        self._database = database

    def items(self) -> list[Item]:
        rows = self._database.query("SELECT item FROM chat ORDER BY position")
        return [_read(item) for (item,) in rows]

    def put(self, item: Item, *, flush: bool = False) -> None:
        with self._database.transaction(flush=flush):
            self._database.query(
                "INSERT INTO chat VALUES (NULL, ?, ?) ON CONFLICT (id) DO UPDATE SET item = excluded.item",
                item.id,
                item.model_dump_json(),
            )
