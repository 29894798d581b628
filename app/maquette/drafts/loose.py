"""Reads a file or folder that is not an app yet."""

import os
from collections.abc import Mapping
from pathlib import Path

from maquette.drafts.folder import Folder
from maquette.drafts.paths import ENTRIES, ENTRY, SCRIPT_SUFFIXES, is_ignored_name
from maquette.drafts.tree import Snapshot
from maquette.errors import NotFound, Refused


def read_loose(path: Path) -> Snapshot:
    """A folder with an entry file, or a lone file that is its own entry. Nothing is written."""
    if not path.exists():
        raise NotFound(f"There is no app, file or folder called “{path}”.")
    path = path.resolve()
    if path.is_dir():
        if not any(os.path.lexists(path / name) for name in ENTRIES):
            raise Refused(f"{path} has no {ENTRY}, so it is not an app.")
        entries, blobs = Folder(path).read({})
        return Snapshot(0, entries, blobs.__getitem__)
    if not path.name.endswith(SCRIPT_SUFFIXES) or is_ignored_name(path.name):
        raise Refused(f"{path.name} is not a React source file. Choose a .tsx or .jsx file, or a folder.")
    entries, blobs = Folder(path.parent).read({}, [path.name])
    return Snapshot(0, entries, blobs.__getitem__, entry_file=path.name)


def as_draft(loose: Snapshot) -> Mapping[str, bytes]:
    """The files of a new draft. One that cannot be copied stops the import: nothing is dropped silently."""
    for path, entry in loose.tree.items():
        if entry.refusal:
            raise Refused(f"{path} {entry.refusal}.")
    return {ENTRY if path == loose.entry_file else path: data for path, data in loose.contents().items()}
