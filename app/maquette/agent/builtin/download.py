"""Downloads a model, picking up where an earlier attempt stopped."""

import hashlib
import re
import shutil
import threading
from collections.abc import Callable
from pathlib import Path

import httpx2
from filelock import FileLock, Timeout

from maquette.errors import MaquetteError, Refused

Progress = Callable[[int, int], None]


def partial_of(target: Path) -> Path:
    return target.with_name(f"{target.name}.part")


def download(url: str, target: Path, progress: Progress, pause: threading.Event) -> bool:
    """Whether `target` is now whole. What has arrived is kept for the next call."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(target.with_name(f"{target.name}.lock"), timeout=0):
            return target.exists() or _fetch(url, target, progress, pause)
    except Timeout as error:
        raise Refused("This model is already being downloaded.") from error
    except httpx2.HTTPStatusError as error:
        host, status = error.request.url.host, error.response.status_code
        raise MaquetteError(
            f"{host} refused the download ({status}). You can choose a GGUF file instead."
        ) from error
    except httpx2.HTTPError as error:
        raise MaquetteError(
            "The download was interrupted. Check the connection; it resumes from here."
        ) from error


def _fetch(url: str, target: Path, progress: Progress, pause: threading.Event) -> bool:
    partial = partial_of(target)
    # Asking again for the last byte keeps the range valid when the file has already arrived whole.
    done = max(0, partial.stat().st_size - 1) if partial.exists() else 0
    headers = {"Range": f"bytes={done}-", "Accept-Encoding": "identity"}
    with httpx2.stream("GET", url, headers=headers, follow_redirects=True, timeout=20) as response:
        response.raise_for_status()
        if response.status_code != httpx2.codes.PARTIAL_CONTENT:
            done = 0
        total = done + int(response.headers.get("content-length", 0))
        if shutil.disk_usage(target.parent).free < total - done:
            raise Refused(
                f"The model needs {(total - done) / 1e9:.1f} GB more room than {target.parent} has."
            )
        with partial.open("ab") as file:
            file.truncate(done)
            for chunk in response.iter_raw():
                done += file.write(chunk)
                progress(done, total)
                if pause.is_set():
                    return False
    # The hub names a large file's SHA-256 in its first answer, before it redirects.
    named = re.search(r"[0-9a-f]{64}", [*response.history, response][0].headers.get("x-linked-etag", ""))
    with partial.open("rb") as file:
        intact = not named or hashlib.file_digest(file, "sha256").hexdigest() == named[0]
    if not intact:
        partial.unlink()
        raise MaquetteError("The model arrived damaged and was removed. Download it again.")
    partial.replace(target)
    return True
