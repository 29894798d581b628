"""Keeps a draft's folder and its history in step, across threads, processes and crashes."""

import shutil
import threading
import time
from collections.abc import Callable, Collection, Generator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from maquette.drafts.capabilities import EVERYTHING, Capabilities, Forbidden
from maquette.drafts.database import Database
from maquette.drafts.folder import Folder
from maquette.drafts.gate import Change, admit
from maquette.drafts.history import DESIGNER, OUTSIDE, History
from maquette.drafts.notes import COPY_ONLY, Notes
from maquette.drafts.paths import is_document
from maquette.drafts.tree import Delta, Entry, Snapshot, Tree, applied, difference
from maquette.drafts.versions import Versions
from maquette.errors import MaquetteError, Stale, explain

# How long a file may look empty or gone in the middle of a save.
EMPTY_SECONDS = 1.5
GONE_SECONDS = 0.3


class Draft:
    def __init__(self, directory: Path, *, create: bool = False) -> None:
        self.folder = Folder(directory / "draft")
        self.database = Database(directory / "app.sqlite", create=create)
        self.history = History(self.database)
        self.versions = Versions(self.database, self.history)
        self.notes = Notes(self.database)
        self.guard: Callable[[Snapshot, Snapshot], None] = lambda _head, _after: None
        """Raises `Forbidden` at a change to something that is locked."""
        self.thumbnails = directory / "thumbnails"
        self._staging = directory / "staging"
        self._threads = threading.RLock()
        self._processes = FileLock(directory / "lock", timeout=60, poll_interval=0.005)

    def close(self) -> None:
        with self._threads:
            self.database.close()

    @property
    def capabilities(self) -> Capabilities:
        """The most that anyone may change, outside editors apart."""
        return frozenset({"content"}) if self.notes.get(COPY_ONLY) else EVERYTHING

    @contextmanager
    def locked(self) -> Generator[None]:
        try:
            with self._threads, self._processes:
                yield
        except Timeout as error:
            raise MaquetteError(
                "Another Maquette process is holding this app. Nothing was changed."
            ) from error

    def sync(self, hint: Collection[str] | None = None) -> Snapshot:
        """Record outside edits (to the hinted paths, or to any) and return the newest revision."""
        with self.locked():
            self._finish_pending()
            head = self.history.head()
            delta, blobs = self._settled_edits(head.tree, hint)
            if not delta:
                return head
            description = _describe(delta)
            try:
                self.guard(head, Snapshot(0, applied(head.tree, delta), head.blob_among(blobs)))
            except Forbidden:
                description += ", changing something locked"
            self.history.record(delta, blobs, OUTSIDE, description, pending=False)
            return self.history.head()

    def apply(self, change: Change) -> Snapshot:
        """Land a change whole, or not at all."""
        with self.locked():
            head = self.sync()
            if not 0 <= change.base <= head.revision:
                raise Stale(f"This app has no revision {change.base} to base a change on.")
            delta = admit(change, head, self.history.delta(change.base, head.revision), self.capabilities)
            if not delta:
                return head
            files = {path: change.files[path] for path in delta}
            if change.author != DESIGNER:
                self.guard(head, head.with_files(files))
            blobs = {entry.digest: files[path] or b"" for path, entry in delta.items() if entry}
            try:
                staged = self.folder.stage(files, self._staging)
                revision = self.history.record(delta, blobs, change.author, change.description, pending=True)
                self._replace_or_undo(staged, revision, head)
            except OSError as error:
                raise MaquetteError(f"The change was not saved. {explain(error)}") from error
            self.history.finish(revision)
            return self.history.head()

    def restore(
        self, revision: int, author: str, description: str, allowed: Capabilities = EVERYTHING
    ) -> Snapshot:
        """Make the draft what it was at `revision`, as a new revision. Documents added since then stay."""
        with self.locked():
            head, target = self.sync(), self.history.at(revision)
            delta = difference(head.tree, target.tree)
            # A file that was never read has no stored content: it is neither brought back nor removed.
            files = {
                path: target.read(path)
                for path, entry in delta.items()
                if not (entry or head.tree[path]).refusal and (entry or not is_document(path))
            }
            return self.apply(
                Change(head.revision, files, author, description, restoring=True, capabilities=allowed)
            )

    def rewrite(self) -> None:
        """Write a missing folder again from the history. It appears whole, or it would read as deletions."""
        with self.locked():
            if not self.folder.root.exists():
                again = Folder(self.folder.root.with_name("draft.again"))
                shutil.rmtree(again.root, ignore_errors=True)
                again.root.mkdir()
                again.replace(again.stage(self.history.head().contents(), self._staging))
                again.root.rename(self.folder.root)

    def _replace_or_undo(self, staged: Mapping[str, Path | None], revision: int, before: Snapshot) -> None:
        try:
            now = self.folder.read({}, staged).entries
            # Where case does not count, a file's new spelling finds the file that is about to go.
            going = {path.casefold(): before.tree.get(path) for path, new in staged.items() if new is None}
            expected = {path: (before.tree.get(path), going.get(path.casefold())) for path in staged}
            if edited := [p for p, (old, twin) in expected.items() if now.get(p) not in (old, twin or old)]:
                raise Stale(
                    f"{edited[0]} was saved by another editor just now, so this change was not applied."
                )
            self.folder.replace(staged)
        except OSError, MaquetteError:
            written = self.history.delta(before.revision, revision)
            self._move_files({path: before.tree.get(path) for path in written}, expected=written)
            self.history.abandon(revision)
            raise

    def _finish_pending(self) -> None:
        if (revision := self.history.pending()) is not None:
            before = self.history.head()
            self._move_files(self.history.delta(before.revision, revision), expected=before.tree)
            self.history.finish(revision)

    def _move_files(self, wanted: Delta, expected: Delta) -> None:
        """Write `wanted`, except where a file is not as expected: someone has edited that one since."""
        actual = self.folder.read({}, wanted).entries
        files = {
            path: self.history.blob(entry.digest) if entry else None
            for path, entry in wanted.items()
            if actual.get(path) == expected.get(path) and not (entry and entry.refusal)
        }
        self.folder.replace(self.folder.stage(files, self._staging))

    def _settled_edits(self, tree: Tree, hint: Collection[str] | None) -> tuple[Delta, dict[str, bytes]]:
        known = tree if hint is None else {path: tree[path] for path in hint if path in tree}
        started = time.monotonic()
        while True:
            reading = self.folder.read(known, hint)
            delta = difference(known, reading.entries)
            waited = time.monotonic() - started
            if not any(waited < _patience(entry) for entry in delta.values()):
                return delta, reading.blobs
            time.sleep(0.01)


def _patience(entry: Entry | None) -> float:
    if entry is None:
        return GONE_SECONDS
    return EMPTY_SECONDS if entry.size == 0 and not entry.refusal else 0


def _describe(delta: Delta) -> str:
    if len(delta) > 1:
        return f"Changed {len(delta)} files"
    [(path, entry)] = delta.items()
    return f"{'Edited' if entry else 'Removed'} {path}"
