"""Remote pictures, fonts, scripts and style sheets, which a page loads by way of the host."""

import re
import time
from typing import NamedTuple

from maquette import limits
from maquette.errors import MaquetteError
from maquette.host.net.access import Access, Denied
from maquette.host.net.approvals import host_name
lazy from maquette.host.net.fetcher import Request, fetch

PREFIX = "/.net/"
"""`/.net/https/example.com/a.png` stands for the address, so that relative ones inside it still work."""
FRESH_SECONDS = 24 * 3_600
_IN_CSS = re.compile(rb"""((?:url\(|@import)\s*["']?)(https?:)?(//?)(?=[\w\[.-])""", re.IGNORECASE)


class Resource(NamedTuple):
    kind: str
    content: bytes


def load(access: Access, path: str, root: str = "", *, rehearsal: bool) -> Resource:
    """`path` is encoded, and has its query. The cache answers first, and again when the network does not."""
    scheme, _, rest = path.removeprefix(PREFIX).partition("/")
    url, network = f"{scheme}://{rest}", access.network
    allowed = host_name(url) in access.approvals.allowed()
    cached = (
        network.database.query("SELECT stored, kind, content FROM cache WHERE url = ?", url)
        if allowed
        else []
    )
    resource, result = Resource(*cached[0][1:]) if cached else None, "from the cache"
    if not cached or time.time() - cached[0][0] > FRESH_SECONDS:
        try:
            resource, result = _download(access, url, rehearsal), "200"
        except MaquetteError as error:
            if resource is None or isinstance(error, Denied):
                if not rehearsal:
                    network.record("GET", url, str(error))
                raise
    assert resource
    if not rehearsal:
        network.record("GET", url, result)
    if resource.kind != "text/css":
        return resource

    def proxied(found: re.Match[bytes]) -> bytes:
        own = f"{rest.partition('/')[0]}/" if found[3] == b"/" else ""
        return found[1] + f"{root}{PREFIX}{(found[2] or scheme.encode()).decode().rstrip(':')}/{own}".encode()

    return Resource(resource.kind, _IN_CSS.sub(proxied, resource.content))


def _download(access: Access, url: str, rehearsal: bool) -> Resource:
    with fetch(access, Request(url), rehearsal=rehearsal) as reply:
        if reply.status != 200:
            raise MaquetteError(f"The server answered {reply.status}.")
        named = re.match(r"[\w.+-]+/[\w.+-]+", dict(reply.headers).get("content-type", ""), re.ASCII)
        resource = Resource(named[0].lower() if named else "application/octet-stream", b"".join(reply.body))
    database = access.network.database
    with database.transaction(flush=False):
        database.query("REPLACE INTO cache VALUES (?, ?, ?, ?)", url, time.time(), *resource)
        database.query(
            "DELETE FROM cache WHERE url IN (SELECT url FROM"
            " (SELECT url, sum(length(content)) OVER (ORDER BY stored DESC) AS size FROM cache)"
            " WHERE size > ?)",
            limits.CACHE_BYTES,
        )
    return resource
