"""Turns a streaming response into chat items."""

import asyncio
from collections.abc import Callable

from maquette.agent import contract, fences
from maquette.agent.items import Edit, Item, Reply
from maquette.agent.speech import Call, Part
from maquette.agent.tools import WRITING, arguments_so_far

REDRAW_SECONDS = 0.04


class Narrator:
    """One per response. Each part keeps its item from the first piece to the last."""

    def __init__(
        self, show: Callable[[Item], None], writing: Callable[[list[Call]], None], fenced_entry: str | None
    ) -> None:
        self._show = show
        self._writing = writing
        self._entry = fenced_entry
        self._items: dict[int, Item] = {}
        self._latest: Callable[[], list[Part]] = list
        self._due: asyncio.TimerHandle | None = None

    def heard(self, parts: Callable[[], list[Part]]) -> None:
        self._latest = parts
        if self._due is None:
            self._due = asyncio.get_running_loop().call_later(REDRAW_SECONDS, self.catch_up)

    def finish(self, parts: list[Part]) -> list[tuple[Call, Edit | None]]:
        """The calls to run, each with its card."""
        return self._draw(parts, finished=True)

    def catch_up(self) -> None:
        if writes := [call for call, card in self._draw(self._latest(), finished=False) if card]:
            self._writing(writes)

    def _draw(self, parts: list[Part], *, finished: bool) -> list[tuple[Call, Edit | None]]:
        if self._due:
            self._due.cancel()
            self._due = None
        if self._entry and not any(isinstance(part, Call) for part in parts):
            words = "".join(map(str, parts))
            if contract.is_reply(words):
                parts = contract.parts(words) if finished else [Call("", contract.APPLY, "")]
            else:
                parts = list(fences.split(words, self._entry, finished=finished))
        calls = []
        for index, part in enumerate(parts):
            before = self._items.get(index)
            item = _item(part)
            if item and before:
                item = item.model_copy(update={"id": before.id})
            if before and not item:  # it was only the first characters of a fence
                self._show(Reply(id=self._items.pop(index).id, text=""))
            if item and item != before:
                self._items[index] = item
                self._show(item)
            if isinstance(part, Call):
                calls.append((part, item if isinstance(item, Edit) else None))
        # A fence that looked like a file while it grew can turn out to be a snippet.
        for index in [index for index in self._items if index >= len(parts)]:
            self._show(Reply(id=self._items.pop(index).id, text=""))
        return calls


def _item(part: Part) -> Item | None:
    if isinstance(part, str):
        return Reply(text=part.strip()) if part.strip() else None
    if part.name not in WRITING:
        return None
    arguments = arguments_so_far(part)
    lines = str(arguments.get("content") or arguments.get("new_str") or "").count("\n")
    return Edit(path=str(arguments.get("path", ""))[:200].removeprefix("./"), added=lines)
