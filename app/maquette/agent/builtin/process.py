"""Runs the built-in model in a child process, so that it can neither stall nor crash the window."""

import json
import secrets
import subprocess
import threading
from pathlib import Path

from maquette.errors import MaquetteError, Refused
from maquette.processes import IN_BACKGROUND, MODEL_SERVER, own_command


def check_gguf(file: Path) -> None:
    if not file.is_file():
        raise Refused(f"The model file is missing: {file}")
    with file.open("rb") as opened:
        if opened.read(4) != b"GGUF":
            raise Refused(f"{file.name} is not a GGUF model file.")


class BuiltinModel:
    def __init__(self) -> None:
        self.process: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()
        self._serving: tuple[Path, str, str] | None = None

    def serve(self, file: Path) -> tuple[str, str]:
        """The address and key of a server for `file`, started if it is not running."""
        with self._lock:
            if not (
                self._serving and self._serving[0] == file and self.process and self.process.poll() is None
            ):
                self._start(file)
            assert self._serving
            return self._serving[1:]

    def stop(self) -> None:
        if process := self.process:
            process.kill()  # outside the lock, which a load in progress holds
        with self._lock:
            self._reap()

    def _start(self, file: Path) -> None:
        check_gguf(file)
        self._reap()
        self.process = process = subprocess.Popen(
            own_command(MODEL_SERVER),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            **IN_BACKGROUND,
        )
        assert process.stdin
        assert process.stdout
        # Any local program can reach a loopback port, so the server asks for a key.
        key = secrets.token_urlsafe()
        print(json.dumps({"file": str(file), "key": key}), file=process.stdin, flush=True)
        address = next((line.strip() for line in process.stdout if line.startswith("http://")), None)
        if address is None:
            self._reap()
            raise MaquetteError(
                f"{file.name} could not be loaded. It may be damaged, or too large for this machine."
            )
        self._serving = (file, f"{address}/v1", key)

    def _reap(self) -> None:
        process, self.process, self._serving = self.process, None, None
        if process:
            process.kill()
            process.communicate()
