"""The data folder."""

import functools
import os
import time
import uuid
from contextlib import suppress
from pathlib import Path

import platformdirs
from filelock import FileLock

REPLACE_TRIES = 40 if os.name == "nt" else 1


def write_durably(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def put_in_place(staged: Path, path: Path) -> None:
    """Windows refuses while any program has the file open, as a virus scanner does after each write."""
    for _ in range(REPLACE_TRIES - 1):
        with suppress(PermissionError):
            staged.replace(path)
            return
        time.sleep(0.05)
    staged.replace(path)


def write_atomically(path: Path, data: bytes) -> None:
    staged = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        write_durably(staged, data)
        put_in_place(staged, path)
    finally:
        staged.unlink(missing_ok=True)


class Home:
    def __init__(self, path: Path | None = None) -> None:
        default = os.environ.get("MAQUETTE_HOME") or platformdirs.user_data_dir("maquette", appauthor=False)
        self.path = (path or Path(default)).expanduser().resolve()
        self.apps = self.path / "apps"
        self.models = self.path / "models"
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.apps.mkdir(exist_ok=True)

    def lock(self) -> FileLock:
        """Guards app names and settings across processes."""
        return FileLock(self.path / "lock")

    @functools.cached_property
    def id(self) -> str:
        """Keeps this folder's keyring entries apart from any other's."""
        file = self.path / "id"
        with self.lock():
            if not file.exists():
                write_atomically(file, uuid.uuid4().hex.encode())
        return file.read_text()
