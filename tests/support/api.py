"""A loopback server in the part of a web API."""

import gzip
import io
import json
import threading
from urllib.parse import parse_qs, urlsplit

from PIL import Image

from maquette_ui.testing.model import Loopback, Quiet


def png(colour="tomato", size=(40, 20)):
    Image.new("RGB", size, colour).save(output := io.BytesIO(), "PNG")
    return output.getvalue()


FILES = {
    "/a.png": ("image/png", png()),
    "/a.js": ("text/javascript", b"window.library = 'loaded';"),
    "/a.css": ("text/css", b"h1 { color: rgb(1, 2, 3); background: url(/a.png?from-css) }"),
}


class Api(Loopback):
    def __init__(self, tls=None):
        self._tls = tls
        super().__init__(_Handler)
        self.host = self.url.removeprefix("http://")
        self.seen = []
        self.go_on = threading.Event()

    def get_request(self):
        connection, address = super().get_request()
        return self._tls.wrap_socket(connection, server_side=True) if self._tls else connection, address


class _Handler(Quiet):
    def do_GET(self):
        path, query = urlsplit(self.path).path, parse_qs(urlsplit(self.path).query)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        heard = {"method": self.command, "path": self.path, "headers": dict(self.headers), "body": body}
        self.server.seen.append(heard)
        if path == "/redirect":
            self.begin(307, Location=f"{query['to'][0]}?{urlsplit(self.path).query}")
        elif path == "/stream":
            self.begin(200, "text/plain")
            self.wfile.write(b"first ")
            self.server.go_on.wait(30)
            self.wfile.write(b"second")
        elif path in FILES:
            self.begin(200, FILES[path][0])
            self.wfile.write(FILES[path][1])
        else:
            self.begin(201, Content_Encoding="gzip", X_Echo=self.headers.get("x-key", ""))
            self.wfile.write(gzip.compress(json.dumps(heard).encode()))

    do_POST = do_GET
