"""The one client of esbuild's private stdio protocol. The version is pinned in package.json."""

import itertools
import json
import os
import subprocess
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any, cast

from maquette.build import packets
from maquette.build.diagnostics import Diagnostic, Severity
from maquette.bundle import BUNDLED, manifest
from maquette.errors import MaquetteError
from maquette.processes import IN_BACKGROUND

DRAFT = "draft"
"""The namespace of files that Python supplies."""


# Go would collect garbage in almost every compile. This costs 8 MB, and saves a quarter of the time.
GO = {"GOGC": "300"}


class CompilerLost(MaquetteError):
    def __init__(self) -> None:
        super().__init__("The compiler stopped unexpectedly. Your work is safe; try again.")


@dataclass(frozen=True)
class Plugin:
    resolve: Callable[[str, str], tuple[str, bool]]
    """From a specifier and its importer to a path, and whether that is a draft's file."""
    load: Callable[[str], tuple[bytes, str]]
    """From a draft's path to its contents and loader."""


@dataclass(frozen=True)
class Output:
    code: str
    source_map: str
    inputs: list[str]
    """Of a bundle."""
    diagnostics: list[Diagnostic]


class Esbuild:
    """Starts its process on first use, and again after it has died."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._service: _Service | None = None

    @property
    def pid(self) -> int | None:
        return self._service.process.pid if self._service else None

    def build(self, flags: Sequence[str], source: bytes | Plugin, entry: str = "") -> Future[Output]:
        """Compile `source` alone, or bundle from `entry` through a plugin."""
        with self._lock:
            if self._service is None or self._service.ended:
                self._service = _Service()
            service = self._service
        return service.build(flags, source, entry)

    def stop(self) -> None:
        with self._lock:
            service, self._service = self._service, None
        if service:
            service.stop()


class _Service:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [BUNDLED / manifest().binary, f"--service={manifest().esbuild}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name.upper() == "SYSTEMROOT"} | GO,
            **IN_BACKGROUND,
        )
        self.ended = False
        self._writing = threading.Lock()
        self._ids = itertools.count()
        self._waiting: dict[int, Future[Output]] = {}
        self._plugins: dict[int, Plugin] = {}
        self._reader = threading.Thread(target=self._read, name="esbuild", daemon=True)
        self._reader.start()

    def build(self, flags: Sequence[str], source: bytes | Plugin, entry: str) -> Future[Output]:
        key = next(self._ids)
        flags = [*flags, "--log-level=silent", "--charset=utf8", "--tsconfig-raw={}"]
        request: dict[str, Any]
        if isinstance(source, Plugin):
            self._plugins[key] = source
            request = _bundling(key, flags, entry)
        else:  # not as a build, each of which leaves 160 KB behind in the process
            request = {"command": "transform", "flags": flags, "inputFS": False, "input": source}
        future = self._waiting[key] = Future()
        self._send(packets.Packet(key, True, request))
        if self.ended:
            self._fail_waiting()
        return future

    def stop(self) -> None:
        self.process.kill()
        self._reader.join()

    def _send(self, packet: packets.Packet) -> None:
        stdin = cast(IO[bytes], self.process.stdin)
        # A dead process is noticed by the reader, which fails everything that waits.
        with self._writing, suppress(OSError, ValueError):
            stdin.write(packets.encode(packet))
            stdin.flush()

    def _read(self) -> None:
        stdout = cast(IO[bytes], self.process.stdout)

        def body() -> bytes:
            return stdout.read(int.from_bytes(stdout.read(4), "little"))

        try:
            body()  # its version
            with suppress(ValueError):
                while True:
                    self._handle(packets.decode(body()))
        finally:
            self.ended = True
            self.process.kill()
            with self._writing, suppress(OSError):
                cast(IO[bytes], self.process.stdin).close()
            stdout.close()
            self.process.wait()
            self._fail_waiting()

    def _handle(self, packet: packets.Packet) -> None:
        if packet.is_request:
            self._send(packets.Packet(packet.id, False, self._answer(packet.value)))
            return
        self._plugins.pop(packet.id, None)
        future = self._waiting.pop(packet.id)
        if "error" in packet.value:
            future.set_exception(MaquetteError(f"The compiler refused the request: {packet.value['error']}"))
        else:
            future.set_result(_output(packet.value))

    def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        if request["command"] == "on-start":
            return {"errors": [], "warnings": []}
        plugin = self._plugins[request["key"]]
        try:
            if request["command"] == "on-resolve":
                path, in_draft = plugin.resolve(request["path"], request["importer"])
                return {"id": request["ids"][0], "path": path, "namespace": DRAFT if in_draft else "file"}
            contents, loader = plugin.load(request["path"])
        except (KeyError, MaquetteError) as error:
            return {"error": f"{request['path']} is not part of the build ({error})"}
        return {"id": request["ids"][0], "contents": contents, "loader": loader}

    def _fail_waiting(self) -> None:
        for key in list(self._waiting):
            if future := self._waiting.pop(key, None):
                future.set_exception(CompilerLost())


def _bundling(key: int, flags: list[str], entry: str) -> dict[str, Any]:
    hooks = {
        "onResolve": [
            {"id": 0, "filter": ".*", "namespace": DRAFT},
            {"id": 2, "filter": f"^{DRAFT}:", "namespace": ""},
        ],
        "onLoad": [{"id": 1, "filter": ".*", "namespace": DRAFT}],
    }
    return {
        "command": "build",
        "key": key,
        "entries": [["", entry]],
        "flags": [*flags, "--outfile=out"],
        "write": False,
        "stdinContents": None,
        "stdinResolveDir": None,
        "absWorkingDir": str(BUNDLED),
        "nodePaths": [],
        "context": False,
        "plugins": [{"name": DRAFT, "onStart": False, "onEnd": False, **hooks}],
    }


def _output(response: dict[str, Any]) -> Output:
    bundled = b"".join(file["contents"] for file in response.get("outputFiles", []))
    return Output(
        code=response.get("code") or bundled.decode(),
        source_map=response.get("map", ""),
        inputs=list(json.loads(response.get("metafile") or "{}").get("inputs", {})),
        diagnostics=[
            *(_diagnostic(message, "error") for message in response["errors"]),
            *(_diagnostic(message, "warning") for message in response["warnings"]),
        ],
    )


def _diagnostic(message: dict[str, Any], severity: Severity) -> Diagnostic:
    if not (place := message["location"]):
        return Diagnostic(message=message["text"], severity=severity)
    # esbuild counts columns in bytes, from zero.
    column = len(place["lineText"].encode()[: place["column"]].decode(errors="ignore")) + 1
    file = place["file"].removeprefix(f"{DRAFT}:")
    return Diagnostic(
        file=file, line=place["line"], column=column, message=message["text"], severity=severity
    )
