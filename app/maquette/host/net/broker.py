"""Serves one frame's `fetch` calls, each on a thread of its own."""

import base64
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Literal
from urllib.parse import unquote, urlsplit

from maquette import limits
from maquette.errors import MaquetteError, explain
from maquette.host.net import messages as m
from maquette.host.net.access import Access, Denied
from maquette.host.program import Program
lazy from maquette.host.net.fetcher import Request, fetch

Manner = Literal["asks", "refuses", "rehearses"]
"""A request that needs an approval waits for one, or fails. A rehearsal also never writes."""
Reply = m.Head | m.Chunk | m.End | m.Blocked
AT_ONCE = 8
CHUNK_BYTES = 256_000
POLL_SECONDS = 0.2
MODEL = "your model"


class Broker:
    def __init__(self, manner: Manner, reply: Callable[[Reply], None]) -> None:
        self._manner = manner
        self._reply = reply
        self._open: dict[int, threading.Event] = {}
        self._slots = threading.Semaphore(AT_ONCE)

    @property
    def busy(self) -> bool:
        return bool(self._open)

    def begin(self, program: Program, request: m.Fetch) -> None:
        if len(self._open) >= limits.OPEN_REQUESTS or request.id in self._open:
            self._reply(m.End(id=request.id, error=f"An app can have {limits.OPEN_REQUESTS} requests open."))
            return
        aborted = self._open[request.id] = threading.Event()
        # A daemon, so that a server which never answers cannot keep Maquette from quitting.
        threading.Thread(
            target=self._serve, args=(program, request, aborted), name="fetch", daemon=True
        ).start()

    def abort(self, request: int | None = None) -> None:
        """One request, or all."""
        for number, aborted in list(self._open.items()):
            if request in (None, number):
                aborted.set()

    def _serve(self, program: Program, request: m.Fetch, aborted: threading.Event) -> None:
        error, asked = None, set[m.Blocked]()
        while not aborted.is_set():
            try:
                decided = program.access.approvals.everything() if program.access else None
                with self._slots:
                    self._perform(program, request, aborted)
            except Denied as denied:
                blocked = m.Blocked(kind="request", host=denied.host, needs=denied.needs, reason=str(denied))
                if blocked not in asked:
                    asked.add(blocked)
                    self._reply(blocked)
                if self._manner == "asks" and denied.needs != "nothing" and program.access:
                    self._await_decision(program.access, decided, aborted)
                    if request.method in ("GET", "HEAD") or denied.host in (
                        MODEL,
                        urlsplit(request.url).netloc,
                    ):
                        continue  # a write that was stopped at a redirect has already been made once
                error = f"blocked. {denied}"
            except Exception as failure:
                error = explain(failure)
            break
        if error and program.access and self._manner != "rehearses":
            program.access.network.record(request.method, request.url, error[0].upper() + error[1:])
        self._open.pop(request.id, None)
        self._reply(m.End(id=request.id, error=error))

    def _await_decision(self, access: Access, before: object, aborted: threading.Event) -> None:
        """It may be made in another process. Looking at the approvals sends nothing."""
        with suppress(MaquetteError):  # the app has been closed
            while not aborted.wait(POLL_SECONDS) and access.approvals.everything() == before:
                pass

    def _perform(self, program: Program, request: m.Fetch, aborted: threading.Event) -> None:
        body, access = base64.b64decode(request.body), program.access
        if request.url.startswith("/"):
            if (digest := program.assets.get(unquote(urlsplit(request.url).path))) is None:
                raise MaquetteError("The app has no such file.")
            self._answer(request, aborted, 200, request.url, [], [program.blob(digest)])
        elif access is None:
            host = MODEL if request.url == m.MODEL_URL else urlsplit(request.url).netloc[:255]
            raise Denied(host, "nothing", "A file that is not an app has no network.")
        elif request.url == m.MODEL_URL:
            self._answer(request, aborted, 200, request.url, [], [self._complete(access, body).encode()])
        else:
            wanted = Request(request.url, request.method, request.headers, body)
            with fetch(access, wanted, rehearsal=self._manner == "rehearses") as reply:
                if self._manner != "rehearses":
                    access.network.record(request.method, request.url, str(reply.status))
                self._answer(request, aborted, reply.status, reply.url, reply.headers, reply.body)

    def _complete(self, access: Access, prompt: bytes) -> str:
        cap = access.approvals.model_cap()
        if self._manner == "rehearses":
            raise Denied(MODEL, "nothing", "A check does not call the model.")
        if not cap:
            raise Denied(
                MODEL, "model" if cap is None else "nothing", "The app has not been allowed to use it."
            )
        if len(text := prompt.decode(errors="replace")) > limits.COMPLETION_CHARACTERS:
            raise MaquetteError(f"A prompt can have {limits.COMPLETION_CHARACTERS:,} characters.")
        if not access.approvals.spend_model_call():
            raise Denied(MODEL, "nothing", f"The app has used its {cap} calls for today.")
        answer = access.network.complete(text)
        access.network.record("AI", MODEL, f"Call {access.approvals.model_calls()} of {cap} today")
        return answer

    def _answer(
        self,
        request: m.Fetch,
        aborted: threading.Event,
        status: int,
        url: str,
        headers: list[tuple[str, str]],
        body: Iterable[bytes],
    ) -> None:
        self._reply(m.Head(id=request.id, status=status, url=url, headers=headers))
        for piece in body:
            if aborted.is_set():
                return
            for start in range(0, len(piece), CHUNK_BYTES):
                self._reply(
                    m.Chunk(id=request.id, data=base64.b64encode(piece[start : start + CHUNK_BYTES]).decode())
                )
