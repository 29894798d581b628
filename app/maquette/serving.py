"""Shows the published version in an ordinary browser, on loopback only."""

import html
import queue
import secrets
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from maquette.app import App
from maquette.bundle import BUNDLED
from maquette.drafts.versions import Bundle
from maquette.errors import MaquetteError, explain
from maquette.exporting.page import data_url, font_faces, with_addresses
from maquette.host import messages as m
from maquette.host import policy
from maquette.host.media import media_type
from maquette.host.net import resources
from maquette.host.placeholder import placeholder
from maquette.host.program import Program
from maquette.host.run import Run

SYNC_SECONDS = 0.5
LINGER_SECONDS = 1.0
LONGEST_MESSAGE = 80_000_000
FONTS = (".woff2", ".woff", ".ttf", ".otf")


class Server(ThreadingHTTPServer):
    """The page and the frame have a token each, so that app code never learns the page's."""

    def __init__(self, app: App, port: int = 0) -> None:
        app.draft.versions.live()
        super().__init__(("127.0.0.1", port), _Handler)
        self.app = app
        self.token = secrets.token_urlsafe(24)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/{self.token}/"
        self.tabs: dict[str, _Tab] = {}
        """By their frame's token."""

    def handle_error(self, *_: object) -> None:
        """A browser hangs up whenever it likes."""

    def server_close(self) -> None:
        for tab in list(self.tabs.values()):
            tab.post(None)
            tab.ended.wait(5)
        super().server_close()


class _Tab:
    """One page's run. Only the thread that streams to that page touches it."""

    def __init__(self, program: Program, write: Callable[[str], None]) -> None:
        self.program = program
        self.ended = threading.Event()
        self.run = Run(self, lambda _program, _verdict: None, lambda _: None, "refuses")
        self.work: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self.write = write

    def send(self, message: m.ToFrame) -> None:
        self.write(f"data: {message.model_dump_json()}")

    def post(self, action: Callable[[], object] | None) -> None:
        self.work.put(action)

    def keep_up(self) -> None:
        self.write(":")  # only a write tells whether the page is still there
        self.run.sync_data()

    def end_renderer(self) -> None:
        """The browser is not ours."""


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def log_message(self, *_: object) -> None:
        """A path has a token in it."""

    def do_GET(self) -> None:
        token, _, rest = self.path[1:].partition("/")
        try:
            if self._is_foreign(from_frame=token in self.server.tabs):
                self._reply(403, b"This page answers only its own address.")
            elif tab := self.server.tabs.get(token):
                self._for_frame(tab.program, f"/{token}", f"/{rest}")
            elif not self._is_page(token):
                self._reply(403, b"Open the address that `maquette serve` printed.")
            elif rest == "events":
                self._stream()
            elif rest == "":
                self._reply(200, _page(self.server.app), "text/html", policy.SERVED_PAGE)
            elif rest == "served.js":
                self._reply(
                    200, (BUNDLED / "web/runtime" / rest).read_bytes(), media_type(rest), policy.SERVED_PAGE
                )
            else:
                self._reply(404, b"There is no such page.")
        except MaquetteError as error:
            self._reply(404, explain(error).encode())

    def do_POST(self) -> None:
        token, _, frame = self.path[1:].partition("/")
        tab, size = self.server.tabs.get(frame), self.headers.get("Content-Length", "")
        if self._is_foreign() or not ("Origin" in self.headers and self._is_page(token) and tab):
            self._reply(403, b"Refused.")
        elif not size.isdecimal() or int(size) > LONGEST_MESSAGE:
            self._reply(413, b"Too long.")
        else:
            for text in self.rfile.read(int(size)).decode(errors="replace").split("\n"):
                tab.post(partial(tab.run.receive, text))
            self._reply(200, b"")

    def _is_foreign(self, *, from_frame: bool = False) -> bool:
        """The frame's own origin is opaque, which a browser writes as “null”."""
        origin = self.server.origin
        own = (origin, "null") if from_frame else (origin,)
        return f"http://{self.headers.get('Host')}" != origin or self.headers.get("Origin", origin) not in own

    def _is_page(self, token: str) -> bool:
        asker = self.headers.get("Sec-Fetch-Site", "none")
        opened = self.headers.get("Sec-Fetch-Dest") == "document"  # a link in a terminal or another page
        return secrets.compare_digest(token.encode(), self.server.token.encode()) and (
            opened or asker in ("none", "same-origin")
        )

    def _for_frame(self, program: Program, root: str, address: str) -> None:
        path, _, query = address.partition("?")
        if name := {"/": "served-frame.html", "/.frame.js": "served-frame.js"}.get(path):
            own = policy.served_frame(f"{self.server.origin}{root}/")
            self._reply(200, (BUNDLED / "web/runtime" / name).read_bytes(), media_type(name), own)
        elif path.startswith(resources.PREFIX) and program.access:
            resource = resources.load(program.access, address, root, rehearsal=False)
            self._reply(200, resource.content, resource.kind)
        elif digest := program.assets.get(unquote(path)):
            self._reply(200, program.blob(digest), media_type(path))
        elif drawn := placeholder(path, query):
            self._reply(200, drawn, "image/svg+xml")
        else:
            self._reply(404, b"The app has no such file.")

    def _stream(self) -> None:
        app, frame = self.server.app, secrets.token_urlsafe(24)
        connected = True

        def write(line: str) -> None:
            nonlocal connected
            try:
                self.wfile.write(f"{line}\n\n".encode())
            except OSError:
                connected = False

        tab = self.server.tabs[frame] = _Tab(_with_fonts(app.published_program()), write)
        try:
            with app.published_data() as data, closing(tab.run):
                self._begin(200, "text/event-stream", policy.INERT)
                tab.run.data, tab.run.root = data, f"/{frame}"
                tab.run.mount(tab.program)
                while True:
                    try:
                        # A page's last writes are sent as it closes, and arrive a moment later.
                        action = tab.work.get(timeout=SYNC_SECONDS if connected else LINGER_SECONDS)
                    except queue.Empty:
                        action = tab.keep_up if connected else None
                    if action is None:
                        break
                    action()
        finally:
            del self.server.tabs[frame]
            tab.ended.set()

    def _reply(
        self, status: int, content: bytes, kind: str = "text/plain", rules: str = policy.INERT
    ) -> None:
        with suppress(OSError):
            self._begin(status, f"{kind}; charset=utf-8" if kind.startswith("text/") else kind, rules)
            self.wfile.write(content)

    def _begin(self, status: int, kind: str, rules: str) -> None:
        self.send_response(status)
        headers = {
            "Content-Type": kind,
            "Content-Security-Policy": rules,
            "X-Content-Type-Options": "nosniff",
            "X-DNS-Prefetch-Control": "off",
            "Referrer-Policy": "strict-origin",
            "Cache-Control": "no-store",
        }
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()


def _page(app: App) -> bytes:
    title = f"<title>{html.escape(app.published_title())}</title>"
    return (BUNDLED / "web/runtime/served.html").read_text("utf-8").replace("<title></title>", title).encode()


def _with_fonts(program: Program) -> Program:
    """An opaque origin can load a font only with CORS, which nothing here allows."""
    bundle = program.code
    assert isinstance(bundle, Bundle)

    def font(url: str) -> str | None:
        digest = bundle.assets.get(url) if url.lower().endswith(FONTS) else None
        return digest and data_url(url, program.blob(digest))

    style = with_addresses(bundle.style, font) + font_faces(bundle.style + bundle.script)
    return replace(program, code=replace(bundle, style=style))
