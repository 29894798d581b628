"""All that is known when a turn begins, and what any kind of model must be able to do with it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from maquette.agent.attachments import Attachment, document_text
from maquette.agent.items import Item, Prompt
from maquette.agent.speech import Call, Part, Response
from maquette.agent.tester import Seen
from maquette.drafts.capabilities import Capabilities
from maquette.drafts.tree import Snapshot
from maquette.host.outcome import Outcome, report

Heard = Callable[[Callable[[], list[Part]]], None]
"""Called for each piece of a response, with a way to get all the parts so far."""


@dataclass(frozen=True)
class Briefing:
    prompt: Prompt
    earlier: Sequence[Item]
    """Since the chat was last started fresh."""
    snapshot: Snapshot
    outcome: Outcome
    capabilities: Capabilities
    changed_by_others: Collection[str]
    """Files changed since the model's last edit."""
    locked: Sequence[str]

    @property
    def pictures(self) -> list[Attachment]:
        """Attached pictures that the app can use, the earlier messages' too."""
        prompts = [item for item in [*self.earlier, self.prompt] if isinstance(item, Prompt)]
        return list({a.path: a for p in prompts for a in p.attachments if a.kind == "picture"}.values())

    def trouble(self) -> list[str]:
        """What is wrong with the app now."""
        said = [] if self.outcome.status == "ready" else [report(self.outcome, self.snapshot)]
        return said + [f"Console error: {text[:600]}" for text in self.outcome.console]

    def attached(self) -> list[str]:
        """For a model that can neither open a file nor see."""
        return [
            f"The document {each.name}:\n{document_text(each.name, self.snapshot.blob(each.digest))}"
            if each.kind == "document"
            else f"The attached picture {each.name} is at /{each.path}"
            for each in self.prompt.attachments
            if each.kind != "screenshot"
        ]


class Speaker(Protocol):
    """One turn's exchange. Whatever tells it something returns the files that it was shown whole."""

    def brief(self, briefing: Briefing) -> Collection[str]: ...

    def send_back(self, problem: str, snapshot: Snapshot) -> Collection[str]: ...

    def answer(self, call: Call, result: Seen) -> None: ...

    async def respond(self, heard: Heard) -> Response: ...
