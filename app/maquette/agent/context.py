"""What a model is told: the guide, earlier turns, and the draft as it is now."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from maquette.agent.briefing import Briefing
from maquette.agent.excerpts import excerpts
from maquette.agent.items import Edit, Item, Prompt, Receipt, Reply
from maquette.build.kit import components, kit
from maquette.bundle import asset
from maquette.drafts.capabilities import EVERYTHING
from maquette.drafts.paths import CONTENT, is_document, is_source
from maquette.drafts.tree import Snapshot

REMOVED = "[OLD CONTEXT REMOVED]"
SOURCE_CHARACTERS = 48_000
SMALL_MODEL_CHARACTERS = 16_000
EARLIER_REQUESTS = 5
LISTED_FILES = 100
TOLD_FINDINGS = 8


@dataclass
class PastTurn:
    """Its words never change once it has ended, so that a provider can cache them."""

    prompt: Prompt
    said: list[str] = field(default_factory=list)
    changed: dict[str, None] = field(default_factory=dict)

    @property
    def asked(self) -> list[str]:
        notes = [f"Files that you changed with tools in this turn: {', '.join(self.changed) or 'none'}."]
        if selection := self.prompt.selection:
            notes.append(f"Selected: <{selection.tag}> in {selection.file}.")
        if self.prompt.attachments:
            notes.append(f"Attached: {', '.join(each.name for each in self.prompt.attachments)}.")
        return [self.prompt.text, REMOVED, f"[{' '.join(notes)}]"]

    @property
    def answered(self) -> str:
        return "\n\n".join(self.said) or "(no reply)"


def guide(*, calls_tools: bool) -> str:
    packages = "\n".join(f"- `{package.name}`: {package.use}" for package in kit().packages)
    text = asset("guide/tools.md" if calls_tools else "guide/fences.md")
    return text.replace("{packages}", packages).replace("{components}", ", ".join(components()))


def history(items: Sequence[Item], prompt: Prompt) -> list[PastTurn]:
    """Without the code, which is in the draft, and without a fruitless attempt that was retried."""
    turns: list[PastTurn] = []
    for item in [*items, prompt]:
        if isinstance(item, Prompt):
            if turns and turns[-1].prompt.text == item.text and not (turns[-1].said or turns[-1].changed):
                turns.pop()
            turns.append(PastTurn(item))
        elif turns and isinstance(item, Reply):
            turns[-1].said.append(item.text)
        elif turns and isinstance(item, Edit) and item.revision:
            turns[-1].changed[item.path] = None
    return turns[:-1]


def with_tools(briefing: Briefing, room: int) -> tuple[str, Collection[str]]:
    """The context block, and the files that it shows whole."""
    shown, tree = excerpts(briefing, room), briefing.snapshot.tree
    receipts = [item for item in briefing.earlier if isinstance(item, Receipt) and item.revisions]
    warnings = [f"{d.place} {d.message}" for d in briefing.outcome.diagnostics if d.severity == "warning"]
    lists = {
        "Other sources. Open one with read_file before you change it": shown.outline,
        "Assets": _some([f"/{p}" for p in tree if not is_source(p) and not is_document(p)]),
        "Documents, for read_file. The app cannot import them": _some([*filter(is_document, tree)]),
        "Attached pictures. To use one in the app, write its address; it is then added for you": [
            f"/{each.path}" for each in briefing.pictures if each.path not in tree
        ],
        "Changed by someone else since your last edit. Keep what they did": _some(briefing.changed_by_others),
        "Warnings": warnings[:5],
        "Design checks": [str(each) for each in briefing.outcome.findings or ()][:TOLD_FINDINGS],
        "With this message": [f"{each.name} ({each.kind})" for each in briefing.prompt.attachments],
    }
    block = ["<draft>", *shown.fenced()]
    block += [f"{title}:\n" + "\n".join(lines) for title, lines in lists.items() if lines]
    if receipts and receipts[-1].undone_by:
        block.append("The designer undid your last change.")
    runs = briefing.outcome.status == "ready"
    block += ["The app runs." if runs else "The app does not run at the moment:", *briefing.trouble()]
    if selection := briefing.prompt.selection:
        block.append(f"The designer is pointing at this element:\n{selection.model_dump_json()}")
    return "\n\n".join([*block, *_permission(briefing), "</draft>"]), shown.whole


def with_fences(briefing: Briefing, room: int) -> tuple[str, Collection[str]]:
    """One message, the request last: a small model copies earlier replies, and heeds what it read last."""
    prompt, parts = briefing.prompt.text, briefing.attached()
    if _is_blank(briefing.snapshot):
        return "\n\n".join([*parts, f"Write this app: {prompt}"]), briefing.snapshot.tree
    shown = excerpts(briefing, room)
    parts += ["This is the app now:", *shown.fenced()]
    if others := [
        path for path in briefing.snapshot.tree if path not in shown.whole and not is_document(path)
    ]:
        parts.append("It also has these files, which you must not replace: " + ", ".join(_some(others)))
    if earlier := history(briefing.earlier, briefing.prompt)[-EARLIER_REQUESTS:]:
        parts.append("Earlier requests:\n" + "\n".join(f"- {turn.prompt.text}" for turn in earlier))
    if selection := briefing.prompt.selection:
        parts.append(f"The request is about this part of {selection.file}:\n{selection.source}")
    wanted = "file" if "layout" in briefing.capabilities else CONTENT
    request = f"Change the app, and reply with the complete new {wanted}: {prompt}"
    return "\n\n".join([*parts, *briefing.trouble(), *_permission(briefing), request]), shown.whole


def _permission(briefing: Briefing) -> list[str]:
    said = [f"Locked, so you may not change it: {words}." for words in briefing.locked]
    if "layout" not in briefing.capabilities:
        said.append(
            f"You may change only the values in {CONTENT}." if briefing.capabilities else "Change nothing."
        )
    elif briefing.capabilities != EVERYTHING:
        said.append(f"You may change anything but the existing values in {CONTENT}.")
    return said


def _some(names: Collection[str]) -> list[str]:
    more = len(names) - LISTED_FILES
    return sorted(names)[:LISTED_FILES] + ([f"… and {more} more"] if more > 0 else [])


def _is_blank(snapshot: Snapshot) -> bool:
    blank = snapshot.read(snapshot.entry) == asset("templates/blank/App.tsx").encode()
    return blank and sum(map(is_source, snapshot.tree)) == 1
