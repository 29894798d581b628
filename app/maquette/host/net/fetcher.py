"""Makes one request for an app. Each hop is approved, resolved, judged, and sent to that very address."""

import functools
import ipaddress
import logging
import socket
import ssl
import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import Literal
from urllib.parse import quote

import httpx2

from maquette import limits
from maquette.errors import MaquetteError
from maquette.host.net.access import Access, Denied
from maquette.host.net.approvals import host_name, is_public, looks_private
from maquette.host.net.declarations import placeholder
from maquette.host.net.scrubber import Scrubber

# At its most talkative it logs a reply's headers, before they have been scrubbed.
logging.getLogger("httpcore2").setLevel(logging.INFO)

# Google Fonts sends small WOFF2 files only to a browser that it knows.
AGENT = "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Safari/537.36 Maquette"
_OURS_TO_SET = {
    "host",
    "connection",
    "content-length",
    "transfer-encoding",
    "accept-encoding",
    "upgrade",
    "te",
    "expect",
    "proxy-authorization",
}
_NOT_PASSED_ON = {"set-cookie", "content-encoding", "content-length", "transfer-encoding", "connection"}
_TIMEOUTS = {"connect": 10.0, "read": 60.0, "write": 60.0, "pool": 10.0}


@dataclass(frozen=True)
class Request:
    url: str
    method: str = "GET"
    headers: Sequence[tuple[str, str]] = ()
    body: bytes = b""


@dataclass(frozen=True)
class Reply:
    status: int
    url: str
    headers: list[tuple[str, str]]
    body: Iterator[bytes]


@contextmanager
def fetch(access: Access, request: Request, *, rehearsal: bool) -> Generator[Reply]:
    """A rehearsal sends no secret and nothing that writes. No error quotes an address, which may hold one."""
    deadline = time.monotonic() + limits.REQUEST_SECONDS
    used: dict[str, str] = {}
    try:
        for _ in range(limits.REDIRECTS + 1):
            url = httpx2.URL(request.url)
            host, addresses = _admit(access, url, request.method, rehearsal)
            sent = _secrets_for(access, request, url, host, addresses, rehearsal)
            used |= access.secrets_at(host) | sent
            scrubber = Scrubber(used)
            with (
                transport() as wire,
                closing(_send(wire, request, url, addresses, sent)) as response,
            ):
                if response.has_redirect_location:
                    request = _redirected(
                        request,
                        response.status_code,
                        url.join(scrubber.text(response.headers["location"])),
                        used,
                    )
                    continue
                headers = [
                    (scrubber.text(n), scrubber.text(v))
                    for n, v in response.headers.multi_items()
                    if n not in _NOT_PASSED_ON
                ]
                yield Reply(
                    response.status_code, request.url, headers, scrubber.stream(_bounded(response, deadline))
                )
                return
    except httpx2.TimeoutException:
        raise MaquetteError("The server did not answer in time.") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError) as error:
        why = "Its certificate is not trusted." if "CERTIFICATE" in str(error) else "It could not be reached."
        raise MaquetteError(f"The request to the server failed. {why}") from None
    raise MaquetteError(f"The server redirected more than {limits.REDIRECTS} times.")


def resolve(host: str, port: int) -> list[str]:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(each[4][0]) for each in found))


def transport() -> httpx2.BaseTransport:
    return httpx2.HTTPTransport(verify=_trust())


@functools.cache
def _trust() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def _admit(access: Access, url: httpx2.URL, method: str, rehearsal: bool) -> tuple[str, list[str]]:
    if url.scheme not in ("http", "https") or url.userinfo:
        raise MaquetteError("An address must begin with https:// or http://, and hold no password.")
    host = host_name(f"{url.scheme}://{url.netloc.decode()}")
    verdict = access.approvals.hosts().get(host)
    if verdict not in ("public", "private"):
        needs: Literal["nothing", "private", "host"] = (
            "nothing" if verdict else "private" if looks_private(host) else "host"
        )
        raise Denied(
            host, needs, "That host has been blocked." if verdict else "That host has not been allowed."
        )
    if rehearsal and method not in ("GET", "HEAD"):
        raise Denied(host, "nothing", "A check sends no request that writes.")
    addresses = resolve(url.raw_host.decode(), url.port or 443)
    if verdict != "private" and not all(map(is_public, addresses)):
        raise Denied(
            host, "private", "It leads to this computer or its network, which needs an approval of its own."
        )
    return host, addresses


def _secrets_for(
    access: Access, request: Request, url: httpx2.URL, host: str, addresses: list[str], rehearsal: bool
) -> dict[str, str]:
    places = " ".join([url.query.decode(), *(value for _, value in request.headers)])
    values = {}
    for name, declared in access.wants.secrets.items():
        if placeholder(name) in url.path or placeholder(name).encode() in request.body:
            raise MaquetteError(f"The secret {name} can go only in a header or in the query.")
        if placeholder(name) not in places:
            continue
        if rehearsal:
            raise Denied(host, "nothing", "A check sends no secret.")
        if host not in declared.hosts:
            raise Denied(host, "nothing", f"The code does not list that host for the secret {name}.")
        if url.scheme != "https" and not all(ipaddress.ip_address(each).is_loopback for each in addresses):
            raise Denied(host, "nothing", f"The secret {name} is sent only over HTTPS.")
        if (value := access.secrets_at(host).get(name)) is None:
            raise Denied(
                host, "secret", f"The secret {name} has no value, or has not been approved for that host."
            )
        values[name] = value
    return values


def _send(
    wire: httpx2.BaseTransport,
    request: Request,
    url: httpx2.URL,
    addresses: list[str],
    secrets: Mapping[str, str],
) -> httpx2.Response:
    # With ranges, an app could read an echoed secret a piece at a time.
    dropped = _OURS_TO_SET | {"range"}
    headers = {"user-agent": AGENT, "accept": "*/*"} | {
        n.lower(): v for n, v in request.headers if n.lower() not in dropped
    }
    query = url.query.decode()
    for name, value in secrets.items():
        headers = {key: text.replace(placeholder(name), value) for key, text in headers.items()}
        query = query.replace(placeholder(name), quote(value, safe=""))
    headers |= {"host": url.netloc.decode(), "accept-encoding": "gzip"}
    extensions = {"timeout": _TIMEOUTS, "sni_hostname": url.raw_host.decode()}
    for address in addresses:
        pinned = url.copy_with(host=address, query=query.encode() or None, fragment=None)
        try:
            # Not through a client, which would log the address, keep cookies and follow redirects itself.
            return wire.handle_request(
                httpx2.Request(
                    request.method, pinned, headers=headers, content=request.body, extensions=extensions
                )
            )
        except httpx2.ConnectError, httpx2.ConnectTimeout:
            if address == addresses[-1]:
                raise
    raise OSError


def _redirected(request: Request, status: int, to: httpx2.URL, secrets: Mapping[str, str]) -> Request:
    origin = httpx2.URL(request.url)
    if (to.scheme, to.netloc) != (origin.scheme, origin.netloc):
        marks = [placeholder(name) for name in secrets]
        kept = [
            (n, v)
            for n, v in request.headers
            if n.lower() not in ("authorization", "cookie") and not any(m in v for m in marks)
        ]
        query = [pair for pair in to.query.decode().split("&") if not any(mark in pair for mark in marks)]
        request, to = replace(request, headers=kept), to.copy_with(query="&".join(query).encode() or None)
    if request.method != "HEAD" and (status == 303 or (status in (301, 302) and request.method == "POST")):
        request = replace(request, method="GET", body=b"")
    return replace(request, url=str(to))


def _bounded(response: httpx2.Response, deadline: float) -> Iterator[bytes]:
    size = 0
    for piece in response.iter_bytes():
        if (size := size + len(piece)) > limits.RESPONSE_BYTES:
            raise MaquetteError(f"The reply passed the limit of {limits.RESPONSE_BYTES // limits.MB} MB.")
        if time.monotonic() > deadline:
            raise MaquetteError(f"The reply took longer than the limit of {limits.REQUEST_SECONDS:g} s.")
        yield piece
