"""Stands in for the servers that an app calls. Approvals and secrets still work as they really do."""

import json
from contextlib import ExitStack
from dataclasses import dataclass
from unittest.mock import patch

import httpx2

from maquette.host.net import fetcher

NEVER_DIALLED = "1.1.1.1"
"""Any public address would do: the transport that is given it opens no socket."""


@dataclass(frozen=True)
class Sent:
    method: str
    url: str
    headers: dict[str, str]
    body: bytes


class Stubs:
    def __init__(self, resources: ExitStack) -> None:
        self.sent: list[Sent] = []
        self._answers: dict[tuple[str, str], tuple[int, object]] = {}
        resources.enter_context(patch.object(fetcher, "resolve", lambda *_: [NEVER_DIALLED]))
        resources.enter_context(
            patch.object(fetcher, "transport", lambda: httpx2.MockTransport(self._answer))
        )

    @property
    def origins(self) -> set[str]:
        return {f"{url.scheme}://{url.netloc.decode()}" for url in (httpx2.URL(u) for _, u in self._answers)}

    def add(self, method: str, url: str, status: int, body: object) -> None:
        self._answers[method.upper(), str(httpx2.URL(url))] = status, body

    def _answer(self, request: httpx2.Request) -> httpx2.Response:
        url = f"{request.url.scheme}://{request.headers['host']}{request.url.raw_path.decode()}"
        self.sent.append(Sent(request.method, url, dict(request.headers), request.read()))
        keys = ((request.method, each) for each in (url, url.partition("?")[0], url.removesuffix("/")))
        status, body = next(filter(None, map(self._answers.get, keys)), (404, f"No stub answers {url}"))
        plain = isinstance(body, str | bytes)
        content = body if isinstance(body, str | bytes) else json.dumps(body)
        kind = "text/plain; charset=utf-8" if plain else "application/json"
        return httpx2.Response(status, headers={"content-type": kind}, content=content)
