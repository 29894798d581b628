"""What a model is told: the guide, earlier turns, and the draft as it is now."""

import re
from collections.abc import Sequence

from maquette.agent.items import Edit, Item, Prompt, Reply
from maquette.build.kit import components, kit
from maquette.bundle import asset
from maquette.drafts.paths import is_source
from maquette.drafts.tree import Snapshot

SOURCE_BYTES = 200_000
EARLIER_REQUESTS = 5


def guide(*, calls_tools: bool) -> str:
    packages = "\n".join(f"- `{package.name}`: {package.use}" for package in kit().packages)
    text = asset("guide/tools.md" if calls_tools else "guide/fences.md")
    return text.replace("{packages}", packages).replace("{components}", ", ".join(components()))


def history(items: Sequence[Item]) -> list[tuple[str, str]]:
    """Each earlier turn as what was asked and what was said. Its code is in the draft."""
    turns: list[tuple[str, list[str], dict[str, None]]] = []
    for item in items:
        if isinstance(item, Prompt):
            turns.append((item.text, [], {}))
        elif isinstance(item, Reply):
            turns[-1][1].append(item.text)
        elif isinstance(item, Edit) and item.revision:
            turns[-1][2][item.path] = None
    return [
        (
            f"{asked}\n\n[Files that you changed with tools in this turn: {', '.join(changed) or 'none'}]",
            "\n\n".join(said) or "(no reply)",
        )
        for asked, said, changed in turns
    ]


def with_tools(prompt: str, snapshot: Snapshot, failure: str | None) -> list[str]:
    shown, listed = _files(snapshot)
    block = ["<draft>", "The draft as it is now; it may have been edited by hand.", *shown]
    if listed:
        block.append("Other files, which read_file can open if they are text:\n" + "\n".join(listed))
    if failure:
        block.append(f"The app does not run at the moment:\n{failure}")
    return [prompt, *block, "</draft>"]


def with_fences(prompt: str, snapshot: Snapshot, failure: str | None, items: Sequence[Item]) -> list[str]:
    """One message, the request last: a small model copies earlier replies, and heeds what it read last."""
    if _is_blank(snapshot):
        return [f"Write this app: {prompt}"]
    shown, listed = _files(snapshot)
    parts = ["This is the app now:", *shown]
    if listed:
        parts.append("It also has these files, which you must not replace: " + ", ".join(listed))
    if earlier := [item.text for item in items if isinstance(item, Prompt)][-EARLIER_REQUESTS:]:
        parts.append("Earlier requests:\n" + "\n".join(f"- {request}" for request in earlier))
    if failure:
        parts.append(failure)
    return [*parts, f"Change the app, and reply with the complete new file: {prompt}"]


def _is_blank(snapshot: Snapshot) -> bool:
    return (
        len(snapshot.tree) == 1 and snapshot.read(snapshot.entry) == asset("templates/blank/App.tsx").encode()
    )


def _files(snapshot: Snapshot) -> tuple[list[str], list[str]]:
    shown, listed, room = [], [], SOURCE_BYTES
    for path in sorted(snapshot.tree, key=lambda path: (path != snapshot.entry, path)):
        entry = snapshot.tree[path]
        if entry.refusal or not is_source(path) or entry.size > room:
            listed.append(path)
            continue
        room -= entry.size
        source = snapshot.blob(entry.digest).decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
        shown.append(f"{fence}{path.rpartition('.')[2]} {path}\n{source.rstrip()}\n{fence}")
    return shown, listed
