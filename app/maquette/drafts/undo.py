"""Takes some revisions back, or shows what they did, apart from whatever other authors did."""

import difflib
from collections.abc import Iterator, Sequence
from contextlib import suppress

from merge3 import Merge3

from maquette.drafts import text
from maquette.drafts.history import History
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused, Stale
from maquette.schema import Message

_Step = tuple[bytes | None, bytes | None]


class FileDiff(Message):
    path: str
    added: int
    removed: int
    patch: str
    """A unified diff's hunks; for a file that is not text, a sentence."""


class Conflict(Stale):
    def __init__(self, diff: FileDiff) -> None:
        super().__init__(
            f"{diff.path} has since been changed in the same place, and undoing this would lose that."
            " Undo the later change first. Nothing was changed."
        )
        self.diff = diff
        """From what the file has now to what undoing would put there."""


def reversal(history: History, head: Snapshot, revisions: Sequence[int]) -> dict[str, bytes | None]:
    """The files of a change that undoes `revisions`."""
    files = {}
    for path, steps in _steps(history, revisions).items():
        current = head.read(path)
        for before, after in reversed(steps):
            current = before if current == after else _merged(path, after, current, before)
        files[path] = current
    return files


def diffs(history: History, revisions: Sequence[int]) -> list[FileDiff]:
    found = (file_diff(path, steps) for path, steps in _steps(history, revisions).items())
    return [each for each in found if each.patch]


def file_diff(path: str, steps: Sequence[_Step]) -> FileDiff:
    lines = [line for before, after in steps if before != after for line in _hunks(path, before, after)]
    added, removed = (sum(line.startswith(sign) for line in lines) for sign in "+-")
    return FileDiff(path=path, added=added, removed=removed, patch="\n".join(lines))


def _steps(history: History, revisions: Sequence[int]) -> dict[str, list[_Step]]:
    """Each file before and after every unbroken run of these revisions."""
    steps: dict[str, list[_Step]] = {}
    for revision in sorted(revisions):
        for path in history.delta(revision - 1, revision):
            before, after = history.content(path, revision - 1), history.content(path, revision)
            runs = steps.setdefault(path, [])
            runs.append((runs.pop()[0] if runs and runs[-1][1] == before else before, after))
    return steps


def _merged(path: str, base: bytes | None, mine: bytes | None, theirs: bytes | None) -> bytes:
    clash = file_diff(path, [(mine, theirs)])
    if base is not None and mine is not None and theirs is not None:
        with suppress(Refused):
            sides = [text.decode(path, side) for side in (base, mine, theirs)]
            if (merged := text.merge(*sides)) is not None:
                return text.encode(merged, mine)
            common, ours, theirs_lines = (side.splitlines() for side in sides)
            groups = Merge3(common, ours, theirs_lines).merge_groups()
            pairs = [group[2:] for group in groups if group[0] == "conflict"]
            lines = [
                line
                for now, old in pairs
                for line in ["@@", *(f"-{n}" for n in now), *(f"+{n}" for n in old)]
            ]
            clash = clash.model_copy(update={"patch": "\n".join(lines)})
    raise Conflict(clash)


def _hunks(path: str, before: bytes | None, after: bytes | None) -> Iterator[str]:
    try:
        old, new = (text.decode(path, side or b"").splitlines() for side in (before, after))
    except Refused:
        yield "Added." if before is None else "Removed." if after is None else "Replaced."
    else:
        yield from list(difflib.unified_diff(old, new, lineterm=""))[2:] or ["No line differs."]
