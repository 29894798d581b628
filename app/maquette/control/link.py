"""The local socket. It lies in a folder that only this user can enter, and carries only JSON."""

import logging
import os
import shutil
import tempfile
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Client, Listener
from pathlib import Path
from typing import Protocol

from filelock import FileLock, Timeout

from maquette import limits
from maquette.control.messages import Answer, Attend, Call, Caller, HandOver, Request
from maquette.errors import MaquetteError
from maquette.home import Home, write_atomically
from maquette.schema import tagged

log = logging.getLogger(__name__)

ADDRESS = "window.address"
GREETING = b"maquette"
_request: Callable[[str], Request] = tagged(Request)


class WindowGone(MaquetteError):
    code = "window-gone"


class Wire(Protocol):
    def send_bytes(self, buf: bytes, /) -> None: ...

    def recv_bytes(self, maxlength: int | None = None) -> bytes: ...

    def poll(self, timeout: float | None = 0) -> bool: ...

    def close(self) -> None: ...


class Host(Protocol):
    def answer(self, request: Call | HandOver) -> Answer: ...

    def attend(self, caller: Caller, present: bool) -> None: ...


def claim(home: Home) -> FileLock | None:
    """The right to be this data folder's window; None if another process has it."""
    lock = FileLock(home.path / "window.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        return None
    return lock


def dial(home: Home) -> Wire | None:
    """None when no window is running."""
    try:
        address = (home.path / ADDRESS).read_text("utf-8")
        # After a crash, another user could put a socket where ours was.
        if os.name == "posix" and Path(address).parent.lstat().st_uid != os.getuid():
            return None
        wire = Client(address)
    except OSError:
        return None
    # Nothing is sent to a window that hangs, so it cannot act later on a call that was given up.
    try:
        _receive(wire, limits.WINDOW_SECONDS, "Nothing was asked of it.")
    except WindowGone:
        wire.close()
        raise
    return wire


def ask(wire: Wire, request: Request, seconds: float) -> Answer:
    with suppress(OSError):  # the reading says that it has gone
        wire.send_bytes(request.model_dump_json().encode())
    return Answer.model_validate_json(_receive(wire, seconds, "What was asked may or may not be done."))


def _receive(wire: Wire, seconds: float, consequence: str) -> bytes:
    try:
        if wire.poll(seconds):
            return wire.recv_bytes()
    except OSError, EOFError:
        raise WindowGone(f"Maquette’s window has closed. {consequence}") from None
    raise WindowGone(f"Maquette’s window did not answer in {seconds:g} s. {consequence}")


class Door:
    """The window's end. Each connection has a thread, and carries one request."""

    def __init__(self, home: Home, host: Host) -> None:
        self._host = host
        self._file = home.path / ADDRESS
        self._folder = Path(tempfile.mkdtemp(prefix="maquette-"))
        self._open = True
        pipe = rf"\\.\pipe\maquette-{uuid.uuid4().hex}"
        self.address = pipe if os.name == "nt" else str(self._folder / "socket")
        self._listener = Listener(self.address, backlog=64)
        try:
            write_atomically(self._file, self.address.encode())
        except OSError as error:  # a full disk must not keep the window shut
            log.warning("Agents cannot reach this window: %s", error)
        self._thread = threading.Thread(target=self._accept, name="door", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._open = False
        self._file.unlink(missing_ok=True)
        with suppress(OSError):
            Client(self.address).close()  # ends the wait in `accept`
            self._thread.join()
            self._listener.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _accept(self) -> None:
        while self._open:
            threading.Thread(target=self._serve, args=[self._listener.accept()], daemon=True).start()

    def _serve(self, wire: Wire) -> None:
        try:
            if self._open:
                wire.send_bytes(GREETING)
                self._converse(wire, _request(wire.recv_bytes(limits.AGENT_CALL_BYTES * 8).decode()))
        except (OSError, EOFError, ValueError) as error:
            log.debug("A connection ended: %r", error)
        finally:
            wire.close()

    def _converse(self, wire: Wire, request: Request) -> None:
        if not isinstance(request, Attend):
            wire.send_bytes(self._host.answer(request).model_dump_json().encode())
            return
        self._host.attend(request.caller, True)
        try:
            wire.send_bytes(Answer().model_dump_json().encode())
            while self._open and not wire.poll(1):
                pass
        finally:
            self._host.attend(request.caller, False)
