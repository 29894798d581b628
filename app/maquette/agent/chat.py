"""An app's chat: runs one turn at a time, and records what happens in it."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import Literal

from maquette.agent.ask import Ask
from maquette.agent.briefing import Speaker
from maquette.agent.items import (
    ChatUpdated,
    Edit,
    Fresh,
    Item,
    Notice,
    Prompt,
    Receipt,
    Remedy,
    Reply,
    TurnProgressed,
    Writing,
)
from maquette.agent.providers import OUTSIDE, Endpoint, Models, NeedsModel
from maquette.agent.speech import Call, ContextFull, Usage
from maquette.agent.transcript import Transcript
from maquette.agent.turn import Turn
from maquette.app import App
from maquette.design.comparison import compare
from maquette.errors import Refused, explain
from maquette.events import Emit
from maquette.host.outcome import Outcome
from maquette.host.pointing import Site
from maquette.schema import Message
from maquette.settings import ModelChoice, Provider
lazy from maquette.agent.adapter import converse, rehearse
lazy from maquette.agent.outside import Outside

Ending = Literal["changed", "unchanged", "stopped", "failed"]


class TurnResult(Message):
    ending: Ending
    outcome: Outcome | None
    usage: Usage
    items: list[Item]


class Chat:
    def __init__(self, app: App, models: Models, emit: Emit) -> None:
        self.activity = ""
        """What the running turn is waiting for; empty between turns."""
        self.transcript = Transcript(app.draft, app.directory)
        self._app = app
        self._models = models
        self._emit = emit
        self._lock = threading.Lock()
        self._threads: list[threading.Thread] = []
        self._items: dict[str, Item] = {}
        self._stopping = False
        self._cancel: Callable[[], object] | None = None
        self._turn: Turn | None = None

    def items(self) -> list[Item]:
        live = set(self._items)
        items = [
            item if item.id in live else _settled(item) for item in self.transcript.items() if _shown(item)
        ]
        last = items[
            max((i for i, item in enumerate(items) if isinstance(item, Prompt | Fresh)), default=0) :
        ]
        # A turn that a crash cut short can still be undone.
        unclosed = not live and _changed(last) and not any(isinstance(item, Receipt) for item in last)
        return [*items, self.transcript.receipt(last)] if unclosed else items

    def send(self, ask: Ask, choice: ModelChoice) -> Future[TurnResult]:
        """Start a turn on a thread of its own."""
        ask.check()
        result: Future[TurnResult] = Future()
        with self._lock:
            self._check_idle()
            self._stopping = False
            self._progress("Thinking")
            thread = threading.Thread(target=lambda: asyncio.run(self._run(ask, choice, result)), name="turn")
            self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
            thread.start()
        return result

    def stop(self) -> None:
        with self._lock:
            self._stopping = True
            if self._cancel:
                self._cancel()
                self._cancel = None

    def wait(self, seconds: float | None = None) -> None:
        for thread in self._threads:
            thread.join(seconds)

    def start_fresh(self) -> None:
        self._check_idle()
        if (items := self._stored()) and not isinstance(items[-1], Fresh):
            self._record(Fresh())

    def undo(self, receipt: Receipt) -> None:
        """Take a turn back or, if it has been taken back, bring it in again."""
        self._check_idle()
        before = self._app.draft.sync().revision
        if receipt.undone_by:
            self._app.undo([receipt.undone_by], "Redid a chat turn")
            undone_by = None
        elif (undone_by := self._app.undo(receipt.revisions, "Undid a chat turn").revision) == before:
            raise Refused("Nothing of that turn is left in the app.")
        self._amend(receipt, undone_by=undone_by)

    def illustrate(self, receipt: Receipt, *, dark: bool) -> None:
        """Give a turn its pictures."""
        prompts = (
            item for item in self.items() if isinstance(item, Prompt) and receipt.id.startswith(item.id)
        )
        selection = next((prompt.selection for prompt in prompts), None)
        site = Site(file=selection.file, line=selection.line, column=selection.column) if selection else None
        draft = self._app.draft
        before = draft.history.before(receipt.revisions[0])
        comparison, pictures = compare(self._app, before, receipt.revisions[-1], site, dark=dark)
        with draft.database.transaction(flush=False):
            draft.history.store(pictures.items())
        self._amend(receipt, comparison=comparison)

    def go_back(self) -> None:
        """Return to the last version that runs."""
        self._check_idle()
        revision = self._app.last_working()
        self._app.revert(revision)
        self._record(Notice(text=f"Went back to revision {revision}, the last one that runs."))

    def _amend(self, receipt: Receipt, **changes: object) -> None:
        with self._lock:
            stored = next((item for item in self.transcript.items() if item.id == receipt.id), receipt)
            self._record(stored.model_copy(update=changes))

    def _check_idle(self) -> None:
        if self.activity:
            raise Refused("The model is still working on this app. Wait for it, or press Stop.")

    def _stored(self) -> list[Item]:
        if (items := self.items()) and isinstance(items[-1], Receipt):
            self.transcript.put(items[-1])
        return items

    async def _run(self, ask: Ask, choice: ModelChoice, result: Future[TurnResult]) -> None:
        began, task = time.monotonic(), asyncio.ensure_future(self._converse(ask, choice))
        with self._lock:
            self._cancel = lambda: task.get_loop().call_soon_threadsafe(task.cancel)
        error: BaseException | None = None
        try:
            await task
        except (asyncio.CancelledError, Exception) as caught:
            error = caught
        with self._lock:
            self._cancel = None
        turn, self._turn = self._turn, None
        usage, outcome = (turn.usage, turn.outcome) if turn else (Usage(), None)
        items, closing = [*map(_settled, self._items.values())], list[Item]()
        changed = _changed(items)
        # The turn must end even when its history cannot be read or written.
        with suppress(Exception):
            if changed or usage.requests:
                spent = {"usage": usage, "seconds": time.monotonic() - began}
                closing.append(receipt := self.transcript.receipt(items).model_copy(update=spent))
                changed = bool(receipt.revisions)
        ending, notice = _ending(error, changed, broken=bool(outcome and outcome.errors))
        for item in [*items, *closing, *filter(None, [notice])]:
            with suppress(Exception):
                self._show(item)
        items, self._items = list(filter(_shown, self._items.values())), {}
        self._progress("")
        result.set_result(TurnResult(ending=ending, outcome=outcome, usage=usage, items=items))

    async def _converse(self, ask: Ask, choice: ModelChoice) -> None:
        earlier = self._stored()
        self._show(prompt := ask.prompt(self._app, earlier))
        if self._stopping:
            raise asyncio.CancelledError
        if choice.provider == "builtin":
            self._progress("Loading the model")
        # The app is looked at while the model and its library load.
        briefing = asyncio.get_running_loop().run_in_executor(None, ask.briefing, self._app, prompt, earlier)
        try:
            async with _speaker(await asyncio.to_thread(self._models.endpoint, choice)) as speaker:
                self._turn = Turn(
                    self._app, await briefing, self._show, self._progress, self._writing, ask.repairs
                )
                await self._turn.run(speaker)
        finally:
            briefing.cancel()

    def _show(self, item: Item) -> None:
        if self._items.get(item.id) != item:
            self._items[item.id] = item
            self._record(item)

    def _record(self, item: Item) -> None:
        self._emit(ChatUpdated(self._app.id, item))
        self.transcript.put(item, flush=isinstance(item, Prompt))

    def _writing(self, calls: list[Call]) -> None:
        if self._turn and "layout" in self._turn.briefing.capabilities:
            self._emit(Writing(self._app.id, calls))

    def _progress(self, activity: str) -> None:
        self.activity = activity
        self._emit(TurnProgressed(self._app.id, activity))


def get_ready(provider: Provider) -> None:
    """Load the provider's library, which takes over a second. Nothing is sent."""
    if provider not in OUTSIDE:
        rehearse(Endpoint(provider, "model", "http://localhost"))


def _speaker(endpoint: Endpoint) -> AbstractAsyncContextManager[Speaker]:
    if endpoint.provider in OUTSIDE:
        return nullcontext(Outside(endpoint))
    return converse(endpoint)


def _ending(error: BaseException | None, changed: bool, *, broken: bool) -> tuple[Ending, Notice | None]:
    if error is None:
        return ("changed", None) if changed else ("unchanged", Notice(text="Nothing in the app was changed."))
    remedy: Remedy | None = "go-back" if changed and broken else None
    if isinstance(error, asyncio.CancelledError):
        state = ", but the app does not run yet" if remedy else ""
        return "stopped", Notice(
            text=f"Stopped. The edits so far are saved{state}." if changed else "Stopped.", action=remedy
        )
    if isinstance(error, NeedsModel | ContextFull):
        remedy = "choose-model" if isinstance(error, NeedsModel) else "start-fresh"
    return "failed", Notice(text=explain(error), tone="error", action=remedy or "retry")


def _changed(items: list[Item]) -> bool:
    return any(isinstance(item, Edit) and item.revision for item in items)


def _settled(item: Item) -> Item:
    """A card that its turn left unfinished."""
    if isinstance(item, Edit) and item.state == "writing":
        return item.model_copy(update={"state": "stopped", "added": 0})
    if isinstance(item, Edit) and item.state == "checking":
        return item.model_copy(update={"state": "saved"})
    return item


def _shown(item: Item) -> bool:
    return not isinstance(item, Reply) or bool(item.text)
