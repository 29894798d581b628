"""Takes some revisions back, or shows what they did, apart from whatever other authors did."""

import difflib
from collections.abc import Iterator, Sequence
from contextlib import suppress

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
    found = []
    for path, steps in _steps(history, revisions).items():
        lines = [line for before, after in steps if before != after for line in _hunks(path, before, after)]
        added, removed = (sum(line.startswith(sign) for line in lines) for sign in "+-")
        if lines:
            found.append(FileDiff(path=path, added=added, removed=removed, patch="\n".join(lines)))
    return found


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
    if base is not None and mine is not None and theirs is not None:
        with suppress(Refused):
            if (
                merged := text.merge(*(text.decode(path, side) for side in (base, mine, theirs)))
            ) is not None:
                return text.encode(merged, mine)
    raise Stale(
        f"{path} has since been changed in the same place, and undoing this would lose that."
        " Undo the later change first. Nothing was changed."
    )


def _hunks(path: str, before: bytes | None, after: bytes | None) -> Iterator[str]:
    try:
        old, new = (text.decode(path, side or b"").splitlines() for side in (before, after))
    except Refused:
        yield "Added." if before is None else "Removed." if after is None else "Replaced."
    else:
        yield from list(difflib.unified_diff(old, new, lineterm=""))[2:] or ["No line differs."]
