"""Skips a set-up step whose inputs have not changed. Standard library only."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def fingerprint(patterns: Iterable[str]) -> str:
    """A hash of the names and contents of the project's files that match."""
    digest = hashlib.sha256()
    for path in sorted(p for pattern in patterns for p in ROOT.glob(pattern) if p.is_file()):
        digest.update(path.relative_to(ROOT).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]


def when_changed(stamp: Path, inputs: str, step: Callable[[], object]) -> None:
    if stamp.exists() and stamp.read_text() == inputs:
        return
    stamp.unlink(missing_ok=True)
    step()
    stamp.write_text(inputs)
