"""Chooses the sources that a model is shown whole, and outlines the others."""

import re
from dataclasses import dataclass

from maquette import limits
from maquette.agent.briefing import Briefing
from maquette.drafts.paths import CONTENT, THEME, is_source
from maquette.drafts.text import readable

OUTLINE_CHARACTERS = 8_000
_DECLARED = re.compile(
    r"^(?:export )?(?:default )?(?:async )?(?:function|const|class|interface|type) ([\w$]+)", re.MULTILINE
)


@dataclass(frozen=True)
class Excerpts:
    whole: dict[str, str]
    outline: list[str]

    def fenced(self) -> list[str]:
        blocks = []
        for path, source in self.whole.items():
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
            blocks.append(f"{fence}{path.rpartition('.')[2]} {path}\n{source.rstrip()}\n{fence}")
        return blocks


def excerpts(briefing: Briefing, room: int) -> Excerpts:
    """About `room` characters of source. The file that matters most goes whole even when it is longer."""
    snapshot = briefing.snapshot
    sources = {
        path: readable(snapshot.blob(entry.digest))
        for path, entry in sorted(
            snapshot.tree.items(), key=lambda pair: (pair[0] != snapshot.entry, pair[0])
        )
        if is_source(path) and not entry.refusal
    }
    if sum(map(len, sources.values())) <= room:
        return Excerpts(sources, [])
    whole: dict[str, str] = {}
    outline, outline_room = [], OUTLINE_CHARACTERS
    for path in _by_relevance(briefing, sources):
        # Each file also costs its fence.
        if (size := len(sources[path]) + len(path) + 16) <= (room if whole else limits.READ_CHARACTERS):
            whole[path], room = sources[path], room - size
        elif outline_room > 0:
            names = ", ".join(_DECLARED.findall(sources[path])[:12])
            outline.append(f"{path} ({len(sources[path].splitlines())} lines) {names}".strip())
            outline_room -= len(outline[-1])
    if left := len(sources) - len(whole) - len(outline):
        outline.append(f"… and {left} more")
    return Excerpts(whole, outline)


def _by_relevance(briefing: Briefing, sources: dict[str, str]) -> list[str]:
    scores = dict.fromkeys(sources, 0.0)
    lowered = {path: source.lower() for path, source in sources.items()}
    words = dict.fromkeys(re.findall(r"\w{3,}", briefing.prompt.text.lower()))
    for word in list(words)[:60]:
        # A word says more the fewer files have it.
        for weight, texts in ((8, {path: path.lower() for path in sources}), (4, lowered)):
            having = [path for path, text in texts.items() if word in text]
            for path in having:
                scores[path] += weight / len(having)
    selection = briefing.prompt.selection
    favoured: dict[int, list[str]] = {
        100: [selection.file] if selection else [],
        50: [error.file or "" for error in briefing.outcome.errors],
        3: [briefing.snapshot.entry],
        2: [CONTENT, THEME],
        1: [getattr(item, "path", "") for item in briefing.earlier[-20:]] + list(briefing.changed_by_others),
    }
    for weight, paths in favoured.items():
        for path in sources.keys() & set(paths):
            scores[path] += weight
    return sorted(sources, key=lambda path: -scores[path])
