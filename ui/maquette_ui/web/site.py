"""Answers a profile's requests from the bundle and from one program's assets, and refuses all others."""

import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from PySide6.QtCore import QBuffer, QByteArray, QFile, QObject, QUrl
from PySide6.QtWebEngineCore import (
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
    QWebEngineUrlRequestJob,
    QWebEngineUrlSchemeHandler,
)

from maquette.bundle import BUNDLED
from maquette.host import policy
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
# Fixed here, because a system's own table can be wrong.
TYPES = {
    **{f".{name}": f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif", "bmp")},
    **{f".{name}": f"font/{name}" for name in ("ttf", "otf", "woff", "woff2")},
    **{f".{name}": f"audio/{name}" for name in ("wav", "ogg", "flac")},
    **{f".{name}": f"video/{name}" for name in ("mp4", "webm")},
    **{f".{name}": f"text/{name}" for name in ("html", "css", "csv")},
    **{f".{name}": f"application/{name}" for name in ("json", "wasm", "pdf")},
    ".js": "text/javascript",
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
    ".ico": "image/x-icon",
    ".mp3": "audio/mpeg",
}


class Gatekeeper(QWebEngineUrlRequestInterceptor):
    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        # Denied first, because an exception here would let the request through.
        info.block(True)
        if info.requestUrl().scheme() in (policy.SCHEME, "data", "blob"):
            info.block(False)


class Site(QWebEngineUrlSchemeHandler):
    def __init__(self, hosts: set[str], tasks: Tasks, parent: QObject) -> None:
        super().__init__(parent)
        self.program: Program | None = None
        self._hosts = hosts
        self._tasks = tasks

    def requestStarted(self, job: QWebEngineUrlRequestJob) -> None:
        url = job.requestUrl()
        host, path = url.host(), url.path(QUrl.ComponentFormattingOption.FullyDecoded)
        if (host, path) == ("app", "/"):
            path = "/runtime/frame.html"
        # The scheme answers CORS for any origin, so a trusted host checks who is asking.
        foreign = host != "app" and job.initiator().toString() not in ("", f"{policy.SCHEME}://{host}")
        read = None if foreign or host not in self._hosts else self._reader(host, path)
        if host == "app" and not read and (drawn := placeholder(path, url.query(ENCODED))):
            _reply(job, host, "placeholder.svg", drawn)
            return
        if read is None:
            job.fail(QWebEngineUrlRequestJob.Error.UrlNotFound)
            return
        self._tasks.run(
            job,
            read,
            partial(_reply, job, host, path),
            lambda _: job.fail(QWebEngineUrlRequestJob.Error.UrlNotFound),
        )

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


def _reply(job: QWebEngineUrlRequestJob, host: str, path: str, content: bytes) -> None:
    headers = {
        b"Content-Security-Policy": policy.CONTENT_POLICIES[host].encode(),
        b"Cache-Control": b"no-store",
    }
    # PySide 6.12 wants a list for each name, whatever its stubs say: a bare value is sent byte by byte.
    lists: dict[QByteArray, Any] = {QByteArray(name): [QByteArray(value)] for name, value in headers.items()}
    job.setAdditionalResponseHeaders(lists)
    body = QBuffer(job)
    body.setData(content)
    job.reply(TYPES.get(PurePosixPath(path).suffix.lower(), "text/plain").encode(), body)
