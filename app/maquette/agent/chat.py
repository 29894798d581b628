"""An app's chat: runs one turn at a time, and records what happens in it."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Literal

from maquette import limits
from maquette.agent.items import ChatUpdated, Edit, Item, Notice, Prompt, Reply, TurnProgressed
from maquette.agent.providers import Models, NeedsModel
from maquette.agent.transcript import Transcript
from maquette.app import App
from maquette.errors import Refused, explain
from maquette.events import Emit
from maquette.home import write_atomically
from maquette.host.outcome import Outcome
from maquette.schema import Message
from maquette.settings import ModelChoice


class TurnResult(Message):
    ending: Literal["changed", "unchanged", "stopped", "failed"]
    outcome: Outcome | None
    items: list[Item]


class Chat:
    def __init__(self, app: App, models: Models, emit: Emit) -> None:
        self.activity = ""
        """What the running turn is waiting for; empty between turns."""
        self._app = app
        self._models = models
        self._emit = emit
        self._transcript = Transcript(app.draft.database)
        self._unsent = app.directory / "unsent.txt"
        self._lock = threading.Lock()
        self._threads: list[threading.Thread] = []
        self._items: dict[str, Item] = {}
        self._stopping = False
        self._cancel: Callable[[], object] | None = None
        self._outcome: Outcome | None = None

    def items(self) -> list[Item]:
        live = set(self._items)
        return [
            item if item.id in live else _settled(item) for item in self._transcript.items() if _shown(item)
        ]

    def unsent(self) -> str:
        """What was left in the message box."""
        return self._unsent.read_text("utf-8") if self._unsent.exists() else ""

    def keep_unsent(self, text: str) -> None:
        if text != self.unsent():
            write_atomically(self._unsent, text.encode(errors="replace"))

    def send(self, prompt: str, choice: ModelChoice) -> Future[TurnResult]:
        """Start a turn on a thread of its own."""
        prompt = prompt.strip().encode(errors="replace").decode()
        if not 0 < len(prompt) <= limits.PROMPT_CHARACTERS:
            raise Refused(f"A message needs 1 to {limits.PROMPT_CHARACTERS:,} characters.")
        result: Future[TurnResult] = Future()
        with self._lock:
            if self.activity:
                raise Refused("The model is still working on this app. Wait for it, or press Stop.")
            self._stopping = False
            self._progress("Thinking")
            thread = threading.Thread(
                target=lambda: asyncio.run(self._run(prompt, choice, result)), name="turn"
            )
            self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
            thread.start()
        return result

    def stop(self) -> None:
        with self._lock:
            self._stopping = True
            if self._cancel:
                self._cancel()
                self._cancel = None

    def wait(self) -> None:
        for thread in self._threads:
            thread.join()

    async def _run(self, prompt: str, choice: ModelChoice, result: Future[TurnResult]) -> None:
        task = asyncio.ensure_future(self._turn(prompt, choice))
        with self._lock:
            self._cancel = lambda: task.get_loop().call_soon_threadsafe(task.cancel)
        ending: Literal["changed", "unchanged", "stopped", "failed"]
        notice = None
        try:
            await task
            ending = "changed" if self._changed() else "unchanged"
            notice = None if self._changed() else Notice(text="Nothing in the app was changed.")
        except asyncio.CancelledError:
            ending = "stopped"
            notice = Notice(text="Stopped. The edits so far are saved." if self._changed() else "Stopped.")
        except Exception as error:
            ending = "failed"
            action: Literal["choose-model", "retry"] = (
                "choose-model" if isinstance(error, NeedsModel) else "retry"
            )
            notice = Notice(text=explain(error), tone="error", action=action)
        with self._lock:
            self._cancel = None
        for item in [*map(_settled, self._items.values()), *filter(None, [notice])]:
            # The turn must end even when its history cannot be written.
            with suppress(Exception):
                self._show(item)
        items, self._items = list(filter(_shown, self._items.values())), {}
        outcome, self._outcome = self._outcome, None
        self._progress("")
        result.set_result(TurnResult(ending=ending, outcome=outcome, items=items))

    async def _turn(self, prompt: str, choice: ModelChoice) -> None:
        earlier = self.items()
        self._show(Prompt(text=prompt))
        from maquette.agent.adapter import converse
        from maquette.agent.turn import Turn

        if self._stopping:
            raise asyncio.CancelledError
        if choice.provider == "builtin":
            self._progress("Loading the model")
        async with converse(await asyncio.to_thread(self._models.endpoint, choice)) as conversation:
            turn = Turn(self._app, conversation, self._show, self._progress)
            try:
                await turn.run(prompt, earlier)
            finally:
                self._outcome = turn.outcome

    def _changed(self) -> bool:
        return any(isinstance(item, Edit) and item.revision for item in self._items.values())

    def _show(self, item: Item) -> None:
        if self._items.get(item.id) != item:
            self._items[item.id] = item
            self._emit(ChatUpdated(self._app.id, item))
            self._transcript.put(item, flush=isinstance(item, Prompt))

    def _progress(self, activity: str) -> None:
        self.activity = activity
        self._emit(TurnProgressed(self._app.id, activity))


def _settled(item: Item) -> Item:
    """A card that its turn left unfinished."""
    if isinstance(item, Edit) and item.state == "writing":
        return item.model_copy(update={"state": "stopped", "added": 0})
    if isinstance(item, Edit) and item.state == "checking":
        return item.model_copy(update={"state": "saved"})
    return item


def _shown(item: Item) -> bool:
    return not isinstance(item, Reply) or bool(item.text)
