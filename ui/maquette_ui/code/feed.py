"""Works out which files the editor's page has yet to be sent."""

from maquette.drafts import buffers
from maquette.drafts.draft import Draft
from maquette.drafts.paths import is_source
from maquette.drafts.text import decode
from maquette.drafts.tree import Snapshot, Tree, difference
from maquette.errors import Refused
from maquette_ui.code.messages import Files

TEXT_SUFFIXES = (".md", ".txt", ".svg", ".csv", ".html", ".xml", ".yaml", ".yml")
LARGEST_BYTES = 5_000_000


class Feed:
    def __init__(self, draft: Draft) -> None:
        self.revision = 0
        self.unreadable: dict[str, str] = {}
        """By path, why a file cannot be shown."""
        self._draft = draft
        self._tree: Tree = {}

    def advance(self, snapshot: Snapshot) -> Files:
        files, removed = {}, []
        for path, entry in difference(self._tree, snapshot.tree).items():
            self.unreadable.pop(path, None)
            if entry is None:
                removed.append(path)
                continue
            try:
                files[path] = _text(snapshot, path)
            except Refused as error:
                self.unreadable[path] = str(error)
                removed.append(path)
        unsaved = [] if self.revision else buffers.unsaved(self._draft)
        self.revision, self._tree = snapshot.revision, snapshot.tree
        return Files(revision=snapshot.revision, files=files, removed=removed, unsaved=unsaved)


def _text(snapshot: Snapshot, path: str) -> str:
    entry = snapshot.tree[path]
    if entry.refusal:
        raise Refused(f"{path} {entry.refusal}.")
    if not is_source(path) and not path.endswith((*TEXT_SUFFIXES, ".json", ".css")):
        raise Refused(f"{path} is not text, so there is nothing to edit.")
    if entry.size > LARGEST_BYTES:
        raise Refused(f"{path} is too large to edit here.")
    return decode(path, snapshot.blob(entry.digest))
