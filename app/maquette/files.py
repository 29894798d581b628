"""Adding, renaming and deleting a draft's files. Each returns the change that undoes it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from maquette import limits
from maquette.app import App
from maquette.drafts.folder import Folder
from maquette.drafts.gate import Change
from maquette.drafts.history import DESIGNER
from maquette.drafts.paths import (
    ENTRIES,
    SCRIPT_SUFFIXES,
    SOURCE_SUFFIXES,
    free_path,
    is_ignored_name,
    is_source,
)
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused, Stale
from maquette.importing.archive import check_weight
from maquette.source.references import moved

UNDID = "Undid: "


def create(app: App, path: str) -> Change:
    path = path.strip()
    with app.draft.locked():
        _check_free(head := app.draft.sync(), path)
        if not is_source(path):
            raise Refused(
                f"A source file is outside static/, and ends in one of {' '.join(SOURCE_SUFFIXES)}."
            )
        return _land(app, head, {path: b"\n"}, f"Created {path}")


def add(app: App, sources: Sequence[Path]) -> Change:
    """Code goes beside App.tsx and all else under static/. A name that is taken gets a number."""
    incoming: dict[str, bytes] = {}
    for source in map(Path.resolve, sources):
        if is_ignored_name(source.name):
            raise Refused(f"{source.name} was not added: dotfiles, key files and node_modules stay out.")
        if source.is_dir():
            found = Folder(source).glance()
            check_weight(source.name, [entry.size for entry in found.tree.values()])
            incoming |= {f"{source.name}/{path}": content for path, content in found.contents().items()}
        elif not source.is_file() or source.stat().st_size > limits.FILE_BYTES:
            raise Refused(
                f"{source.name} was not added: the limit is {limits.FILE_BYTES // limits.MB} MB a file."
            )
        else:
            incoming[free_path(source.name, {name.casefold() for name in incoming})] = source.read_bytes()
    with app.draft.locked():
        head, files = app.draft.sync(), {}
        taken = {path.casefold() for path in head.tree}
        for name, content in incoming.items():
            is_code = name.endswith((*SCRIPT_SUFFIXES, ".css"))
            path = free_path(name if is_code or name.startswith("static/") else f"static/{name}", taken)
            files[path] = content
            taken.add(path.casefold())
        if not files:
            raise Refused("There were no files to add.")
        return _land(
            app, head, files, f"Added {next(iter(files)) if len(files) == 1 else f'{len(files)} files'}"
        )


def keep(app: App, path: str, content: bytes) -> str:
    """Add one file unless it is there already, and say where it is."""
    with app.draft.locked():
        if (head := app.draft.sync()).read(path) != content:
            path = free_path(path, {each.casefold() for each in head.tree})
            _land(app, head, {path: content}, f"Added {path}")
    return path


def rename(app: App, old: str, new: str) -> Change:
    new = new.strip()
    with app.draft.locked():
        _check_free(head := app.draft.sync(), new)
        if head.read(old) is None:
            raise Refused(f"{old} is no longer in the draft, or cannot be read.")
        if old == head.entry and new not in ENTRIES:
            raise Refused(f"{old} is where the app starts, so it keeps its name.")
        if old.startswith("static/") and not new.startswith("static/"):
            raise Refused("An asset stays under static/, which is where the app finds it.")
        return _land(app, head, moved(head, old, new), f"Renamed {old} to {new}")


def delete(app: App, path: str) -> Change:
    with app.draft.locked():
        if path == (head := app.draft.sync()).entry:
            raise Refused(f"{path} is where the app starts, so it cannot be deleted.")
        if path in head.tree and head.tree[path].refusal:
            raise Refused(
                f"{path} {head.tree[path].refusal}. Maquette could not bring it back, so delete it by hand."
            )
        return _land(app, head, {path: None}, f"Deleted {path}")


def undo(app: App, undoing: Change) -> Snapshot:
    """It is stale only while its files differ from how its change left them."""
    with app.draft.locked():
        head, then = app.draft.sync(), app.draft.history.at(undoing.base)
        if edited := [path for path in undoing.files if head.tree.get(path) != then.tree.get(path)]:
            raise Stale(f"{edited[0]} has been changed since, so this cannot be undone without losing that.")
        return app.apply(replace(undoing, base=head.revision))


def _check_free(head: Snapshot, path: str) -> None:
    if path in head.tree:
        raise Refused(f"{path} already exists.")


def _land(app: App, head: Snapshot, files: Mapping[str, bytes | None], description: str) -> Change:
    after = app.apply(Change(head.revision, files, DESIGNER, description))
    earlier = {path: head.read(path) for path in files}
    return Change(after.revision, earlier, DESIGNER, UNDID + description, restoring=True)
