"""Answers a profile's requests from the bundle and from one program's assets, and refuses all others."""

import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QBuffer, QByteArray, QFile, QObject, QUrl, Signal
from PySide6.QtWebEngineCore import (
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
    QWebEngineUrlRequestJob,
    QWebEngineUrlSchemeHandler,
)

from maquette.bundle import BUNDLED
from maquette.host import policy
from maquette.host.media import media_type
from maquette.host.net import resources
from maquette.host.net.access import Access, Denied
from maquette.host.net.messages import Blocked
from maquette.host.placeholder import placeholder
from maquette.host.program import Program
from maquette_ui.tasks import Tasks

ENCODED = QUrl.ComponentFormattingOption.FullyEncoded
# By host, the beginnings of the bundled paths that it serves.
BUNDLED_PATHS = {
    "host": ("/runtime/host.", "/qwebchannel.js"),
    "app": ("/runtime/frame.", "/kit/preview/", "/fonts/"),
    "editor": ("/editor/", "/kit/types/", "/fonts/", "/qwebchannel.js"),
}


class Gatekeeper(QWebEngineUrlRequestInterceptor):
    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        # Denied first, because an exception here would let the request through.
        info.block(True)
        if info.requestUrl().scheme() in (policy.SCHEME, "data", "blob"):
            info.block(False)


class Site(QWebEngineUrlSchemeHandler):
    blocked = Signal(object)

    def __init__(self, hosts: set[str], tasks: Tasks, parent: QObject) -> None:
        super().__init__(parent)
        self.program: Program | None = None
        self.rehearses = True
        self._hosts = hosts
        self._tasks = tasks

    def requestStarted(self, job: QWebEngineUrlRequestJob) -> None:
        url = job.requestUrl()
        host, path = url.host(), url.path(QUrl.ComponentFormattingOption.FullyDecoded)
        if (host, path) == ("app", "/"):
            path = "/runtime/frame.html"
        if host == "app" and path.startswith(resources.PREFIX) and self.program and self.program.access:
            self._load_remote(
                job, self.program.access, url.path(ENCODED) + f"?{url.query(ENCODED)}" * url.hasQuery()
            )
            return
        # The scheme answers CORS for any origin, so a trusted host checks who is asking.
        foreign = host != "app" and job.initiator().toString() not in ("", f"{policy.SCHEME}://{host}")
        read = None if foreign or host not in self._hosts else self._reader(host, path)
        if host == "app" and not read and (drawn := placeholder(path, url.query(ENCODED))):
            _reply(job, host, "image/svg+xml", drawn)
            return
        if read is None:
            job.fail(QWebEngineUrlRequestJob.Error.UrlNotFound)
            return
        self._tasks.run(
            job,
            read,
            partial(_reply, job, host, media_type(path)),
            lambda _: job.fail(QWebEngineUrlRequestJob.Error.UrlNotFound),
        )

    def _load_remote(self, job: QWebEngineUrlRequestJob, access: Access, path: str) -> None:
        def failed(error: Exception) -> None:
            job.fail(QWebEngineUrlRequestJob.Error.RequestFailed)
            if isinstance(error, Denied):
                self.blocked.emit(
                    Blocked(kind="media", host=error.host, needs=error.needs, reason=str(error))
                )

        load = partial(resources.load, access, path, rehearsal=self.rehearses)
        self._tasks.run(job, load, lambda resource: _reply(job, "app", *resource), failed, remote=True)

    def _reader(self, host: str, path: str) -> Callable[[], bytes] | None:
        assets = self.program.assets if self.program and host == "app" else {}
        if path.startswith(BUNDLED_PATHS[host]) and ".." not in path and "\\" not in path:
            file = (BUNDLED if path.startswith("/kit/") else BUNDLED / "web") / path[1:]
            if not (path.startswith("/fonts/") and path in assets):
                return _channel_script if path == "/qwebchannel.js" else file.read_bytes
        # macOS stores accented names decomposed, while people type them composed.
        names = (path, unicodedata.normalize("NFC", path), unicodedata.normalize("NFD", path))
        if self.program and (digest := next(filter(None, map(assets.get, names)), None)):
            return partial(self.program.blob, digest)
        return None


def _channel_script() -> bytes:
    file = QFile(":/qtwebchannel/qwebchannel.js")
    file.open(QFile.OpenModeFlag.ReadOnly)
    return bytes(file.readAll().data())


def _reply(job: QWebEngineUrlRequestJob, host: str, kind: str, content: bytes) -> None:
    headers = {
        b"Content-Security-Policy": policy.CONTENT_POLICIES[host].encode(),
        b"Cache-Control": b"no-store",
    }
    # PySide 6.12 wants a list for each name, whatever its stubs say: a bare value is sent byte by byte.
    lists: dict[QByteArray, Any] = {QByteArray(name): [QByteArray(value)] for name, value in headers.items()}
    job.setAdditionalResponseHeaders(lists)
    body = QBuffer(job)
    body.setData(content)
    job.reply(kind.encode(), body)
