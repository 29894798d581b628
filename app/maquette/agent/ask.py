"""A message on its way to a model."""

from collections.abc import Sequence
from dataclasses import dataclass

from maquette import limits
from maquette.agent import attachments
from maquette.agent.briefing import Briefing
from maquette.agent.items import Edit, Fresh, Item, Prompt
from maquette.app import App
from maquette.drafts.capabilities import EVERYTHING, Capabilities
from maquette.drafts.gate import Change
from maquette.drafts.history import DESIGNER
from maquette.errors import Refused
from maquette.host.outcome import not_compiled
from maquette.source.selection import Selection


@dataclass(frozen=True)
class Ask:
    text: str
    uploads: Sequence[attachments.Upload] = ()
    selection: Selection | None = None
    capabilities: Capabilities = EVERYTHING
    repairs: int = limits.REPAIR_ATTEMPTS

    def check(self) -> None:
        if not 0 < len(self.text.strip()) <= limits.PROMPT_CHARACTERS:
            raise Refused(f"A message needs 1 to {limits.PROMPT_CHARACTERS:,} characters.")
        if len(self.uploads) > limits.ATTACHMENTS:
            raise Refused(f"A message can have {limits.ATTACHMENTS} attachments.")

    def prompt(self, app: App, items: Sequence[Item]) -> Prompt:
        known = [each for item in items if isinstance(item, Prompt) for each in item.attachments]
        return Prompt(
            text=self.text.strip().encode(errors="replace").decode(),
            attachments=attachments.store(app.draft, self.uploads, known) if self.uploads else [],
            selection=self.selection,
        )

    def briefing(self, app: App, prompt: Prompt, items: Sequence[Item]) -> Briefing:
        """Files the prompt's documents, and finds out how the app stands."""
        history = app.draft.history
        if documents := {a.path: history.blob(a.digest) for a in prompt.attachments if a.kind == "document"}:
            with app.draft.locked():
                app.apply(
                    Change(app.draft.sync().revision, documents, DESIGNER, f"Added {', '.join(documents)}")
                )
        snapshot, build = app.build()
        outcome = app.sightings.of(snapshot.revision) if build.ok else not_compiled(snapshot.revision, build)
        start = max((index + 1 for index, item in enumerate(items) if isinstance(item, Fresh)), default=0)
        earlier = items[start:]
        mine = max((item.revision or 0 for item in earlier if isinstance(item, Edit)), default=0)
        others = history.delta(mine, snapshot.revision).keys() - documents.keys() if mine else set()
        return Briefing(
            prompt,
            earlier,
            snapshot,
            outcome or app.check(0, design=True),
            self.capabilities & app.draft.capabilities,
            others,
            [lock.words for lock in app.locks.at(snapshot)],
        )
