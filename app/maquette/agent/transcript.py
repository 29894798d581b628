"""A chat's stored items."""

import functools
from typing import Annotated

from pydantic import Field, TypeAdapter

from maquette.agent.items import Item
from maquette.drafts.database import Database


@functools.cache
def _adapter() -> TypeAdapter[Item]:
    return TypeAdapter(Annotated[Item, Field(discriminator="kind")])


class Transcript:
    def __init__(self, database: Database) -> None:
        self._database = database

    def items(self) -> list[Item]:
        rows = self._database.query("SELECT item FROM chat ORDER BY position")
        return [_adapter().validate_json(item) for (item,) in rows]

    def put(self, item: Item, *, flush: bool = False) -> None:
        with self._database.transaction(flush=flush):
            self._database.query(
                "INSERT INTO chat VALUES (NULL, ?, ?) ON CONFLICT (id) DO UPDATE SET item = excluded.item",
                item.id,
                item.model_dump_json(),
            )
