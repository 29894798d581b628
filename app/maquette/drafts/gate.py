"""The one way in: decides whether a change may land, before anything is touched."""

from collections.abc import Mapping
from dataclasses import dataclass

from maquette import limits
from maquette.drafts import capabilities, paths
from maquette.drafts.capabilities import EVERYTHING, Capabilities, Forbidden
from maquette.drafts.history import DESIGNER
from maquette.drafts.tree import Delta, Entry, Snapshot, Tree, applied, excess
from maquette.errors import Refused, Stale


@dataclass(frozen=True)
class Change:
    base: int
    """The revision that its author was looking at."""
    files: Mapping[str, bytes | None]
    """New contents by path; None removes the file."""
    author: str
    description: str
    restoring: bool = False
    """Brings back files that the draft once held, so their names and sizes are not judged again."""
    capabilities: Capabilities = EVERYTHING


def admit(change: Change, snapshot: Snapshot, since_base: Delta, app_allows: Capabilities) -> Delta:
    """What the change would alter. Raises `Refused` when it may not land."""
    head = snapshot.tree
    for path in change.files:
        paths.check_inside(path)
        if path in since_base:
            raise Stale(f"{path} has changed since revision {change.base}, so this change was not applied.")
    wanted = {path: None if data is None else Entry.of(data) for path, data in change.files.items()}
    delta = {path: entry for path, entry in wanted.items() if entry != head.get(path)}
    for path in delta if change.capabilities != EVERYTHING else ():
        capabilities.check(change.capabilities, path, snapshot.read(path), change.files[path])
    for path in delta if app_allows != EVERYTHING else ():
        try:
            if not (change.author == DESIGNER and paths.is_document(path)):
                capabilities.check(app_allows, path, snapshot.read(path), change.files[path])
        except Forbidden as error:
            raise Forbidden(
                f"This app is set to copy only, so {path} was not changed. Only its fields can be."
            ) from error
    if change.restoring:
        return delta
    result = applied(head, delta)
    for path, entry in delta.items():
        if entry and entry.size > limits.FILE_BYTES:
            raise Refused(f"{path} is larger than the limit of {limits.FILE_BYTES // limits.MB} MB.")
        if path in head and head[path].refusal and entry:
            raise Refused(f"{path} {head[path].refusal}.")
    _check_names([path for path, entry in delta.items() if entry and path not in head], result)
    # A draft that an outside editor took past a limit must still be able to shrink.
    if (problem := excess(result)) and _weight(result) > _weight(head):
        raise Refused(f"{problem} The change was not applied.")
    return delta


def _weight(tree: Tree) -> tuple[int, int]:
    return len(tree), sum(entry.size for entry in tree.values())


def _check_names(new: list[str], tree: Tree) -> None:
    if not new:
        return
    folders = {parent for path in tree for parent in paths.parents(path)}
    taken = {path.casefold(): path for path in tree.keys() - set(new)}
    for path in new:
        paths.check_new_name(path)
        if (twin := taken.setdefault(path.casefold(), path)) != path:
            raise Refused(f"{path} differs from {twin} only by case, which some systems cannot tell apart.")
        if path in folders:
            raise Refused(f"{path} is a folder.")
        for parent in paths.parents(path):
            if parent in tree:
                raise Refused(f"{path} cannot be written: {parent} {tree[parent].refusal or 'is a file'}.")
