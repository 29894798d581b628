"""One turn: ask, apply what comes back, show the model the outcome, and let it repair."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pydantic import ValidationError

from maquette import limits
from maquette.agent import context
from maquette.agent.adapter import Conversation
from maquette.agent.items import Edit, Item
from maquette.agent.narrator import Narrator
from maquette.agent.speech import Call, ToolsUnsupported
from maquette.agent.tools import TOOLS, Hands, ReadFile, Written
from maquette.app import App
from maquette.build.diagnostics import Diagnostic
from maquette.build.resolve import MISSING_FILE
from maquette.errors import MaquetteError, Refused
from maquette.host.outcome import Outcome, not_compiled, report

SHOWN_CHARACTERS = 500
FIX_WITH_TOOLS = "The app does not run. Fix the cause."
FIX_WITH_FENCES = "Fix this error. Reply with the complete corrected file in one code block."


@dataclass
class Turn:
    app: App
    conversation: Conversation
    show: Callable[[Item], None]
    progress: Callable[[str], None]
    outcome: Outcome | None = None
    """The last cold mount of a revision that this turn made."""
    _hands: Hands = field(init=False)
    _called_tools: bool = False

    async def run(self, prompt: str, earlier: Sequence[Item]) -> None:
        """Ends with the app running or untouched; anything else raises."""
        try:
            await self._converse(prompt, earlier)
        except ToolsUnsupported:
            self.conversation.calls_tools = False
            await self._converse(prompt, earlier)

    async def _converse(self, prompt: str, earlier: Sequence[Item]) -> None:
        snapshot, build = await asyncio.to_thread(self.app.build)
        failure = None if build.ok else report(not_compiled(snapshot.revision, build), snapshot)
        self._hands = Hands(self.app, snapshot.revision)
        if calls_tools := self.conversation.calls_tools:
            opening = context.history(earlier), context.with_tools(prompt, snapshot, failure)
        else:
            opening = [], context.with_fences(prompt, snapshot, failure, earlier)
        self.conversation.begin(context.guide(calls_tools=calls_tools), *opening)

        failures = 0
        for _ in range(limits.TURN_REQUESTS):
            self.progress(
                f"Repairing, attempt {failures} of {limits.REPAIR_ATTEMPTS}" if failures else "Thinking"
            )
            calls = await self._respond(snapshot.entry)
            results = [await self._call(call, card) for call, card in calls]
            awaits_answer = any(call.id for call, _ in calls)
            if self.outcome and not awaits_answer and self.outcome.revision != self.app.draft.sync().revision:
                self.outcome = await asyncio.to_thread(self.app.check)
            broken = self.outcome is not None and self.outcome.status != "ready"
            refused = any(result.refused for result in results)
            if not awaits_answer and not broken and not refused:
                return
            only_read = results and all(result.read for result in results)
            # A new file that imports one still to be written is progress, not a failure.
            building = any(result.created for result in results) and self._only_missing_files()
            if (broken or refused) and not only_read and not building:
                failures += 1
            if failures > limits.REPAIR_ATTEMPTS:
                raise MaquetteError(self._defeat(broken))
            if awaits_answer:
                for (call, _), result in zip(calls, results, strict=True):
                    self.conversation.answer(call, result.text)
            else:
                problem = self._failure() if broken else next(r.text for r in results if r.refused)
                self.conversation.say(f"{problem}\n\n{FIX_WITH_TOOLS if calls_tools else FIX_WITH_FENCES}")
        raise MaquetteError(
            f"The turn was stopped after {limits.TURN_REQUESTS} requests. Its changes are saved."
        )

    async def _respond(self, entry: str) -> list[tuple[Call, Edit | None]]:
        # Once a model has shown that it calls tools, its fences are only examples.
        narrator = Narrator(self.show, None if self._called_tools else entry)
        try:
            response = await self.conversation.respond(
                TOOLS if self.conversation.calls_tools else {}, narrator.heard
            )
        except BaseException:
            narrator.catch_up()
            raise
        if response.cut_off:
            narrator.catch_up()
            raise MaquetteError(f"{response.cut_off} Nothing from that answer was applied.")
        calls = narrator.finish(response.parts)
        self._called_tools |= any(call.id for call, _ in calls)
        return calls

    async def _call(self, call: Call, card: Edit | None) -> "_Result":
        try:
            if call.name not in TOOLS:
                raise Refused(f"There is no tool called {call.name}.")
            try:
                tool = TOOLS[call.name].model_validate_json(call.arguments or "{}")
            except ValidationError as error:
                problems = "; ".join(f"{'.'.join(map(str, e['loc']))} {e['msg']}" for e in error.errors())
                raise Refused(f"The arguments of {call.name} are not valid: {problems.strip()}") from error
            if isinstance(tool, ReadFile):
                return _Result(self._hands.read(tool), read=True)
            # Not awaited, so that Stop cannot come between a write and its card.
            written = self._hands.write(tool)
        except Refused as error:
            if card:
                problem = Diagnostic(message=str(error))
                self.show(card.model_copy(update={"state": "refused", "problem": problem, "added": 0}))
            advice = " Read the file again, then retry." if card and call.id else ""
            return _Result(f"REFUSED\n{error}{advice}", read=card is None, refused=card is not None)
        return await self._observe(written, card or Edit())

    async def _observe(self, written: Written, card: Edit) -> "_Result":
        revision = written.snapshot.revision if written.changed else None
        facts = {"added": written.added, "removed": written.removed, "description": written.description}
        card = card.model_copy(update={**facts, "revision": revision, "state": "checking"})
        self.show(card)
        self.progress("Checking the app")
        outcome = self.outcome = await asyncio.to_thread(self.app.check)
        problem = next(iter(outcome.errors), None)
        self.show(card.model_copy(update={"state": outcome.status, "problem": problem}))
        if problem:
            return _Result(self._failure(), created=written.created)
        saved = f"Saved {card.path}." if written.changed else f"{card.path} already had this content."
        warnings = "".join(f"\nWarning at {w.place}: {w.message}" for w in outcome.diagnostics[:5])
        return _Result(
            f"{saved} The app builds and renders.{warnings}\nIt shows: {outcome.text[:SHOWN_CHARACTERS]}"
        )

    def _failure(self) -> str:
        assert self.outcome
        return report(self.outcome, self.app.draft.history.at(self.outcome.revision))

    def _only_missing_files(self) -> bool:
        errors = self.outcome.errors if self.outcome else []
        return bool(errors) and all(MISSING_FILE in error.message for error in errors)

    def _defeat(self, broken: bool) -> str:
        attempts = f"after {limits.REPAIR_ATTEMPTS} repair attempts"
        if broken and self.outcome:
            return f"The app still does not run {attempts}. {self.outcome.errors[0].message}"
        return f"The model's edit still could not be applied {attempts}."


@dataclass(frozen=True)
class _Result:
    text: str
    read: bool = False
    refused: bool = False
    created: bool = False
