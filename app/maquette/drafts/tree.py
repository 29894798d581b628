"""A tree names every file of a draft at one moment."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from maquette import limits, nested
from maquette.drafts.paths import ENTRIES, ENTRY, SETTINGS, is_source


class Entry(NamedTuple):
    digest: str
    """The content's SHA-256, or `!` and the reason why the file was not read."""
    size: int

    @classmethod
    def of(cls, content: bytes) -> Entry:
        return cls(hashlib.sha256(content).hexdigest(), len(content))

    @classmethod
    def refusing(cls, reason: str) -> Entry:
        return cls(f"!{reason}", 0)

    @property
    def refusal(self) -> str | None:
        return self.digest[1:] if self.digest[0] == "!" else None


Tree = Mapping[str, Entry]
Delta = Mapping[str, Entry | None]
"""The files that differ; None is a file that is gone."""


@dataclass(frozen=True)
class Snapshot:
    """A tree, with the means to read its files."""

    revision: int
    tree: Tree
    blob: Callable[[str], bytes]
    entry_file: str | None = None

    @property
    def entry(self) -> str:
        return self.entry_file or next((name for name in ENTRIES if name in self.tree), ENTRY)

    def read(self, path: str) -> bytes | None:
        entry = self.tree.get(path)
        return None if entry is None or entry.refusal else self.blob(entry.digest)

    def blob_among(self, unstored: Mapping[str, bytes]) -> Callable[[str], bytes]:
        return lambda digest: unstored[digest] if digest in unstored else self.blob(digest)

    def with_files(self, files: Mapping[str, bytes | None]) -> Snapshot:
        """What a change would make of it."""
        delta = {path: None if content is None else Entry.of(content) for path, content in files.items()}
        blobs = {entry.digest: files[path] or b"" for path, entry in delta.items() if entry}
        return Snapshot(0, applied(self.tree, delta), self.blob_among(blobs), self.entry_file)

    def setting(self, name: str) -> object:
        """What was recorded about the draft when it was imported."""
        with suppress(ValueError, AttributeError):
            return nested.loads(self.read(SETTINGS) or b"{}").get(name)
        return None

    def contents(self) -> dict[str, bytes]:
        return {path: self.blob(entry.digest) for path, entry in self.tree.items() if not entry.refusal}


def difference(old: Tree, new: Tree) -> dict[str, Entry | None]:
    return {path: new.get(path) for path, _ in old.items() ^ new.items()}


def applied(tree: Tree, delta: Delta) -> dict[str, Entry]:
    result = dict(tree)
    for path, entry in delta.items():
        if entry is None:
            result.pop(path, None)
        else:
            result[path] = entry
    return result


def excess(tree: Tree) -> str | None:
    """The limit that a tree breaks, as a sentence."""
    sizes = [entry.size for path, entry in tree.items() if is_source(path)]
    if len(sizes) > limits.SOURCE_FILES:
        return f"A draft can have {limits.SOURCE_FILES:,} source files; this one has {len(sizes):,}."
    if sum(sizes) > limits.SOURCE_BYTES:
        return f"A draft can have {limits.SOURCE_BYTES // limits.MB} MB of source; this one has more."
    if len(tree) > limits.FILES:
        return f"A draft can have {limits.FILES:,} files; this one has {len(tree):,}."
    return None
