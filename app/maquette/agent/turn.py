"""One turn: ask, apply what comes back, show the model the outcome, and let it repair."""

import asyncio
import itertools
from collections.abc import Callable, Hashable
from contextlib import closing
from dataclasses import dataclass, field

from maquette import limits
from maquette.agent import tools
from maquette.agent.briefing import Briefing, Speaker
from maquette.agent.context import TOLD_FINDINGS
from maquette.agent.hands import Hands, Written
from maquette.agent.items import Edit, Item, Notice, Sources, Trial
from maquette.agent.narrator import Narrator
from maquette.agent.patience import Patience
from maquette.agent.speech import Call, ToolsUnsupported, Usage
from maquette.agent.tester import Seen, Tester
from maquette.app import App
from maquette.build.diagnostics import Diagnostic
from maquette.build.fields import NO_FIELD
from maquette.build.link import NO_EXPORT
from maquette.build.resolve import MISSING_FILE
from maquette.errors import MaquetteError, Refused, Stale
from maquette.host.outcome import Outcome, report

SHOWN_CHARACTERS = 500


@dataclass
class _Round:
    """What one response did."""

    paths: set[str] = field(default_factory=set)
    refusals: list[str] = field(default_factory=list)
    rewrote: bool = False


@dataclass
class Turn:
    app: App
    briefing: Briefing
    show: Callable[[Item], None]
    progress: Callable[[str], None]
    writing: Callable[[list[Call]], None]
    repairs: int = limits.REPAIR_ATTEMPTS
    outcome: Outcome | None = None
    """The last that this turn saw, once it has written or has made the app crash."""
    usage: Usage = field(default_factory=Usage)
    _called_tools: bool = False

    def __post_init__(self) -> None:
        self._hands = Hands(self.app, self.briefing.capabilities, self.briefing.pictures)
        self._tester = Tester(self.app)

    async def run(self, speaker: Speaker) -> None:
        """Ends with the app running or untouched; anything else raises."""
        with closing(self._tester):
            try:
                await self._converse(speaker)
            except ToolsUnsupported:
                await self._converse(speaker)

    async def _converse(self, speaker: Speaker) -> None:
        self._hands.saw(self.briefing.snapshot, speaker.brief(self.briefing))
        patience = Patience(self.repairs)
        for _ in range(limits.TURN_REQUESTS):
            attempt = f"Repairing, attempt {patience.failed + 1} of {self.repairs}"
            self.progress(attempt if patience.troubled and not self._unfinished() else "Thinking")
            if (calls := await self._respond(speaker)) is None:
                continue
            done = await self._perform(speaker, calls)
            has_more_to_say = any(call.id for call, _ in calls)
            if (
                self.outcome
                and not has_more_to_say
                and self.outcome.revision != self.app.draft.sync().revision
            ):
                self.outcome = await asyncio.to_thread(self.app.check)
            broken = self.outcome if self.outcome and self.outcome.errors else None
            if broken and broken.only_blocked and not has_more_to_say:
                raise MaquetteError(
                    "The app could not be checked to the end, because it stops when a request is blocked."
                    " Allow the request in the preview, or ask for that failure to be handled."
                )
            if not done.refusals and (not broken or broken.only_blocked):
                if not has_more_to_say:
                    return
                if done.paths:
                    patience.recovered()
            elif done.paths or done.refusals or not has_more_to_say:
                error = tuple(done.refusals) or self._signature()
                unfinished = not done.refusals and self._unfinished()
                patience.suffered(error, done.paths, rewrote=done.rewrote, unfinished=unfinished)
                if patience.exhausted and not (unfinished and has_more_to_say and not self.repairs):
                    raise MaquetteError(_defeat(patience, broken, done.refusals))
                if not has_more_to_say:
                    head, problem = (
                        self.app.draft.sync(),
                        [*done.refusals, *([self._failure()] if broken else [])],
                    )
                    self._hands.saw(head, speaker.send_back("\n".join(problem), head))
        raise MaquetteError(
            f"The turn was stopped after {limits.TURN_REQUESTS} requests. Its changes are saved."
        )

    async def _respond(self, speaker: Speaker) -> list[tuple[Call, Edit | None]] | None:
        """None when the provider has paused, and must be asked again."""
        # Once a model has shown that it calls tools, its fences are only examples.
        narrator = Narrator(
            self.show, self.writing, None if self._called_tools else self.briefing.snapshot.entry
        )
        try:
            response = await speaker.respond(narrator.heard)
        except BaseException:
            narrator.catch_up()
            raise
        self.usage += response.usage
        if response.cut_off:
            narrator.catch_up()
            raise MaquetteError(f"{response.cut_off} Nothing from that answer was applied.")
        calls = narrator.finish(response.parts)
        if response.links:
            self.show(Sources(links=response.links))
        if response.remark:
            self.show(Notice(text=response.remark))
        self._called_tools |= any(call.id for call, _ in calls)
        return None if response.paused and not calls else calls

    async def _perform(self, speaker: Speaker, calls: list[tuple[Call, Edit | None]]) -> _Round:
        done = _Round()
        for writes, group in itertools.groupby(calls, lambda pair: pair[1] is not None):
            batch = list(group)
            if writes:
                results = await self._write([(call, card) for call, card in batch if card], done)
            else:
                results = [await self._examine(call) for call, _ in batch]
            for (call, _), result in zip(batch, results, strict=True):
                if call.id:
                    speaker.answer(call, result)
        return done

    async def _write(self, batch: list[tuple[Call, Edit]], done: _Round) -> list[Seen]:
        """Writes that come together are checked together. Nothing is awaited until each has its card."""
        texts, cards, last = [], [], 0
        for call, card in batch:
            done.rewrote |= call.name != "edit_file"
            try:
                tool = tools.parse(call)
                assert isinstance(tool, tools.Write)
                written = self._hands.write(tool)
            except Refused as error:
                refusal = Diagnostic(message=str(error))
                self.show(card.model_copy(update={"state": "refused", "problem": refusal, "added": 0}))
                done.refusals.append(str(error))
                texts.append(f"REFUSED\n{error}{' Read it, then retry.' if isinstance(error, Stale) else ''}")
                continue
            done.paths.update(written.paths)
            cards.append(_checking(card, written))
            self.show(cards[-1])
            last = len(texts)
            texts.append(
                f"Saved {cards[-1].path}." if written.revision else f"{cards[-1].path} was already so."
            )
        if cards:
            self.progress("Checking the app")
            # Only a model that awaits an answer can be told of the design checks.
            outcome = self.outcome = await asyncio.to_thread(self.app.check, design=bool(batch[0][0].id))
            problem = next(iter(outcome.errors), None)
            for card in cards:
                shown = problem if card is cards[-1] else None
                self.show(card.model_copy(update={"state": outcome.status, "problem": shown}))
            texts[last] = self._failure() if problem else f"{texts[last]} {_success(outcome)}"
        return [Seen(text) for text in texts]

    async def _examine(self, call: Call) -> Seen:
        try:
            tool = tools.parse(call)
            if isinstance(tool, tools.ReadFile):
                seen, words = await asyncio.to_thread(self._hands.read, tool), f"Read {tool.file}"
            else:
                assert isinstance(tool, tools.Look | tools.Interact)
                self.progress("Trying the app")
                self._tester.open()
                seen, words = await asyncio.to_thread(self._tester.use, tool), tool.describe()
        except Refused as error:
            return Seen(f"REFUSED\n{error}")
        self.show(Trial(tool=call.name, text=words[:300], failed=seen.failure is not None))
        # A crash that the model has seen is one that it cannot call fixed without a change.
        if seen.failure and not seen.failure.only_blocked and self.outcome:
            self.outcome = seen.failure
        return seen

    def _failure(self) -> str:
        assert self.outcome
        return report(self.outcome, self.app.draft.history.at(self.outcome.revision))

    def _signature(self) -> Hashable:
        """A compiler has few messages, so its errors are also told apart by the code before them."""
        assert self.outcome
        snapshot, compiles = (
            self.app.draft.history.at(self.outcome.revision),
            self.outcome.status != "compile-failed",
        )

        def lead(error: Diagnostic) -> bytes:
            lines = (snapshot.read(error.file or "") or b"").split(b"\n")[(error.line or 1) - 1 :]
            return b"" if compiles or not lines else lines[0][: error.column].strip()

        return frozenset((error.file, error.message, lead(error)) for error in self.outcome.errors)

    def _unfinished(self) -> bool:
        errors = self.outcome.errors if self.outcome else []
        signs = (MISSING_FILE, NO_EXPORT, NO_FIELD)
        return bool(errors) and all(any(sign in error.message for sign in signs) for error in errors)


def _checking(card: Edit, written: Written) -> Edit:
    return Edit(
        id=card.id,
        path=next(iter(written.paths), ""),
        description=written.description,
        state="checking",
        revision=written.revision,
        added=sum(diff.added for diff in written.diffs),
        removed=sum(diff.removed for diff in written.diffs),
    )


def _success(outcome: Outcome) -> str:
    warnings = [f"Warning: {w.place} {w.message}" for w in outcome.diagnostics[:5]]
    console = [f"Console error: {text[:400]}" for text in outcome.console]
    findings = [f"Design check: {each}" for each in outcome.findings or ()][:TOLD_FINDINGS]
    shows = f"It shows: {outcome.text[:SHOWN_CHARACTERS]}"
    return "\n".join(["The app builds and renders.", *warnings, *console, *findings, shows])


def _defeat(patience: Patience, broken: Outcome | None, refusals: list[str]) -> str:
    why = f"after {patience.failed} repair attempts" if patience.failed else "and repair is off"
    why = "and the same error came back, so repair was stopped" if patience.repeated else why
    if broken:
        return f"The app still does not run {why}. {broken.errors[0].message}"
    return f"The model's edit still could not be applied {why}. {refusals[0].splitlines()[0]}"
