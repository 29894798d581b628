"""Reads a folder of files without following links, and replaces files in it atomically."""

import os
import shutil
import stat
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from maquette import limits
from maquette.drafts.paths import is_ignored, is_ignored_name, is_source, parents
from maquette.drafts.tree import Entry, Snapshot
from maquette.errors import Damaged, Refused
from maquette.home import put_in_place, write_durably

# A file changed more recently than this could change again without its timestamps moving.
COARSEST_CLOCK_NS = 2_000_000_000
_NAMES_ANOTHER = 0x20000000
_NO_LINKS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class Reading(NamedTuple):
    entries: dict[str, Entry]
    blobs: dict[str, bytes]
    """By digest, the contents that the caller did not know already."""


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.left_out: list[str] = []
        """The ignored names that the last look at every file met."""
        self._glanced: dict[str, tuple[str, os.stat_result]] = {}
        self._seen: dict[str, tuple[tuple[int, ...], Entry]] = {}

    def read(self, known: Mapping[str, Entry], only: Iterable[str] | None = None) -> Reading:
        """Every file, or those of `only` that exist."""
        if not self.root.is_dir():
            raise Damaged(
                f"The draft's folder is missing: {self.root}. Its history is safe."
                " Put the folder back, or repair the app to have it written again."
            )
        found = list(self._walk() if only is None else self._look_up(only))
        reading = Reading({}, {})
        for path, status in found:
            signature = _signature(status)
            seen = self._seen.get(path)
            if seen and seen[0] == signature and seen[1] == known.get(path):
                reading.entries[path] = seen[1]
                continue
            settled = time.time_ns() - status.st_ctime_ns > COARSEST_CLOCK_NS
            try:
                entry, content = self._load(path, status)
            except FileNotFoundError:
                continue
            reading.entries[path] = entry
            if content is not None and entry != known.get(path):
                reading.blobs[entry.digest] = content
            if settled:
                self._seen[path] = (signature, entry)
        return reading

    def glance(self, only: Iterable[str] | None = None) -> Snapshot:
        """The files of a folder that is not a draft, each read only when it is needed."""
        tree = {}
        for path, status in self._walk() if only is None else self._look_up(only):
            if reason := _refusal(path, status):
                tree[path] = Entry.refusing(reason)
            else:
                tree[path] = Entry(Entry.of(f"{path}{_signature(status)}".encode()).digest, status.st_size)
                self._glanced[tree[path].digest] = (path, status)
        return Snapshot(0, tree, lambda digest: self._load(*self._glanced[digest])[1] or b"")

    def stage(self, files: Mapping[str, bytes | None], staging: Path) -> dict[str, Path | None]:
        """Write the new contents aside, so that a full disk is met before any file is replaced."""
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        staged: dict[str, Path | None] = dict.fromkeys(files)
        for index, (path, content) in enumerate(files.items()):
            if content is not None:
                staged[path] = staging / str(index)
                write_durably(staging / str(index), content)
        return staged

    def replace(self, staged: Mapping[str, Path | None]) -> None:
        # Removals go first: a file may be making way for a folder of its name.
        for path, source in sorted(staged.items(), key=lambda item: item[1] is not None):
            target = self.root / path
            if self._behind_link(path):
                raise Refused(f"{path} is behind a symbolic link, so it was not written.")
            if source is None:
                target.unlink(missing_ok=True)
                with suppress(OSError):
                    for parent in reversed(parents(path)):
                        (self.root / parent).rmdir()
            else:
                target.parent.mkdir(parents=True, exist_ok=True)
                put_in_place(source, target)

    def _behind_link(self, path: str) -> bool:
        with suppress(FileNotFoundError, NotADirectoryError):
            return any(_is_link((self.root / parent).lstat()) for parent in parents(path))
        return False

    def _look_up(self, paths: Iterable[str]) -> Iterator[tuple[str, os.stat_result]]:
        for path in paths:
            if not is_ignored(path) and not self._behind_link(path):
                with suppress(FileNotFoundError, NotADirectoryError):
                    if not stat.S_ISDIR((status := (self.root / path).lstat()).st_mode):
                        yield path, status

    def _walk(self) -> Iterator[tuple[str, os.stat_result]]:
        folders, count = [""], 0
        self.left_out = []
        while folders:
            prefix = folders.pop()
            with suppress(FileNotFoundError), os.scandir(self.root / prefix) as children:
                for child in children:
                    if is_ignored_name(child.name) or not _is_text(child.name):
                        self.left_out.append(prefix + child.name)
                        continue
                    is_junction = os.name == "nt" and _is_link(child.stat(follow_symlinks=False))
                    if child.is_dir(follow_symlinks=False) and not is_junction:
                        folders.append(f"{prefix}{child.name}/")
                        continue
                    if (count := count + 1) > limits.FILES:
                        raise Refused(f"A draft can have {limits.FILES:,} files; {self.root} has more.")
                    with suppress(FileNotFoundError):
                        yield prefix + child.name, child.stat(follow_symlinks=False)

    def _load(self, path: str, status: os.stat_result) -> tuple[Entry, bytes | None]:
        if reason := _refusal(path, status):
            return Entry.refusing(reason), None
        with open(
            self.root / path, "rb", opener=lambda name, flags: os.open(name, flags | _NO_LINKS)
        ) as file:
            # Asked again of the open file, which cannot be swapped for another.
            if reason := _refusal(path, os.fstat(file.fileno())):
                return Entry.refusing(reason), None
            content = file.read()
        return Entry.of(content), content


def _signature(status: os.stat_result) -> tuple[int, ...]:
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _is_link(status: os.stat_result) -> bool:
    """A junction on Windows is one too, though it passes for a folder."""
    return stat.S_ISLNK(status.st_mode) or bool(getattr(status, "st_reparse_tag", 0) & _NAMES_ANOTHER)


def _is_text(name: str) -> bool:
    """False for a name whose bytes are not valid in the file system's encoding."""
    return name.isascii() or not any("\ud800" <= character <= "\udfff" for character in name)


def _refusal(path: str, status: os.stat_result) -> str | None:
    if _is_link(status):
        return "is a symbolic link, which could lead outside the draft; copy the file in instead"
    if not stat.S_ISREG(status.st_mode):
        return "is not an ordinary file"
    if status.st_nlink > 1:
        return "is hard-linked to another file, which could be outside the draft; replace it with a copy"
    most = limits.SOURCE_BYTES if is_source(path) else limits.FILE_BYTES
    return f"is larger than the limit of {most // limits.MB} MB" if status.st_size > most else None
