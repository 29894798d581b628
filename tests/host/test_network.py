import itertools
import json
import logging
import socket
import ssl

import pytest
import trustme
from hypothesis import given, settings
from hypothesis import strategies as st

from maquette import limits
from maquette.errors import MaquetteError
from maquette.host.net import resources
from maquette.host.net.access import Access, Denied
from maquette.host.net.approvals import host_name, is_public
from maquette.host.net.declarations import placeholder, wants_of
from maquette.host.net.fetcher import Request, fetch
from maquette.host.net.scrubber import Scrubber
from tests.support.api import Api
from tests.support.apps import build

VALUE, MARK = "made-up/value+123", placeholder("key")


def declare(app, *hosts):
    code = f'import {{ secret as s }} from "maquette";\nexport const k = s("key", {{ description: "A key", hosts: {json.dumps(hosts)} }});'
    build(app, {"keys.ts": code})
    return wants_of(app.draft.sync()).secrets["key"]


def get(app, url, rehearsal=False, **more):
    with fetch(Access(app.network, app.draft.sync()), Request(url, **more), rehearsal=rehearsal) as reply:
        return reply, b"".join(reply.body).decode()


@pytest.fixture
def trusted(app, api):
    app.network.approvals.decide(api.host, "private")
    app.network.set_secret(declare(app, api.host), VALUE)
    return app


def test_nothing_is_sent_until_allowed_and_a_private_address_needs_its_own_approval(app, api, monkeypatch):
    lookups, real = [], socket.getaddrinfo
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda name, *rest, **more: lookups.append(name) or real("127.0.0.1", *rest, **more),
    )
    host = f"shop.test:{api.server_port}"
    for verdict, needs, looked_up in [
        (None, "host", []),
        ("denied", "nothing", []),
        ("public", "private", ["shop.test"]),
    ]:
        app.network.approvals.decide(host, verdict)
        with pytest.raises(Denied) as denied:
            get(app, f"http://{host}/")
        assert (denied.value.needs, lookups, api.seen) == (needs, looked_up, [])
    app.network.approvals.decide(host, "private")
    assert get(app, f"http://{host}/", headers=[("Host", "other")])[0].status == 201
    assert api.seen[0]["headers"]["host"] == host
    assert lookups == ["shop.test", "shop.test", "127.0.0.1"]  # it connects to the address that it judged


def test_every_redirect_is_judged_and_a_secret_does_not_follow_one(trusted, api):
    with Api() as other:
        request = {
            "url": f"{api.url}/redirect?to={other.url}/x&k={MARK}",
            "headers": [("x-key", MARK), ("Authorization", "a")],
        }
        with pytest.raises(Denied):
            get(trusted, **request)
        assert other.seen == []
        trusted.network.approvals.decide(other.host, "private")
        trusted.network.set_secret(declare(trusted, api.host, other.host), VALUE)
        reply, _ = get(trusted, **request)
    assert other.seen[0]["path"] == f"/x?to={other.url}/x"
    assert not {"x-key", "authorization"} & other.seen[0]["headers"].keys()
    assert "made-up" not in reply.url


def test_a_secret_goes_into_headers_and_the_query_and_is_scrubbed_from_the_reply(trusted, api, caplog):
    caplog.set_level(logging.DEBUG)
    reply, body = get(trusted, f"{api.url}/x?k={MARK}", headers=[("x-key", f"Bearer {MARK}")])
    assert (api.seen[0]["path"], api.seen[0]["headers"]["x-key"]) == (
        "/x?k=made-up%2Fvalue%2B123",
        f"Bearer {VALUE}",
    )
    assert (body.count(MARK), dict(reply.headers)["x-echo"]) == (2, f"Bearer {MARK}")
    assert "made-up" not in body + caplog.text


def test_a_secret_is_refused_everywhere_else(trusted, api, monkeypatch):
    def refused(why, url, **more):
        with pytest.raises(MaquetteError, match=why):
            get(trusted, url, **{"headers": [("x-key", MARK)], **more})

    refused("only in a header or in the query", f"{api.url}/{MARK}")
    refused("only in a header or in the query", api.url, method="POST", body=MARK.encode())
    refused("check sends no secret", api.url, rehearsal=True)
    refused("no request that writes", api.url, rehearsal=True, method="POST", headers=[])
    with Api() as other:
        trusted.network.approvals.decide(other.host, "private")
        refused("does not list that host", other.url)
        declare(trusted, api.host, other.host)
        refused("not been approved for that host", other.url)
        assert trusted.network.secrets(wants_of(trusted.draft.sync()))[0].unapproved == [other.host]
    # Should the guard fail, this makes it a connection to our own server all the same.
    monkeypatch.setattr("ipaddress.IPv4Address.is_loopback", False)
    refused("only over HTTPS", api.url)
    assert api.seen == other.seen == []


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["abab", "ab", "a", "x", "abc"])), st.lists(st.integers(0, 30)))
def test_a_secret_is_scrubbed_wherever_the_stream_is_cut(parts, cuts):
    text, scrubber = "".join(parts).encode(), Scrubber({"n": "ababc"})
    edges = [0, *sorted(cuts), len(text) + 30]
    streamed = b"".join(scrubber.stream(text[a:b] for a, b in itertools.pairwise(edges)))
    assert streamed == text.replace(b"ababc", placeholder("n").encode())


def test_replies_and_redirects_are_bounded(trusted, api, monkeypatch):
    with pytest.raises(MaquetteError, match="redirected more than"):
        get(trusted, f"{api.url}/redirect?to=/redirect")
    monkeypatch.setattr(limits, "RESPONSE_BYTES", 10)
    with pytest.raises(MaquetteError, match="passed the limit"):
        get(trusted, api.url)


def test_addresses_and_hosts_are_read_as_they_would_be_used():
    inside = [
        "10.0.0.1",
        "192.168.1.1",
        "127.0.0.2",
        "0.0.0.0",
        "100.64.0.1",
        "169.254.0.9",
        "224.0.0.1",
        "::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
    ]
    assert [*filter(is_public, [*inside, "8.8.8.8", "2606:4700::1"])] == ["8.8.8.8", "2606:4700::1"]
    assert [*map(host_name, ["https://API.Example.com:443/v1", "bücher.test", "a.test:8080"])] == [
        "api.example.com",
        "xn--bcher-kva.test",
        "a.test:8080",
    ]


def test_a_resource_is_kept_for_offline_use_until_its_host_is_revoked(app, monkeypatch):
    with Api() as api:
        app.network.approvals.decide(api.host, "private")
        path, access = f"/.net/http/{api.host}/a.css", Access(app.network, app.draft.sync())
        first = resources.load(access, path, rehearsal=False)
    monkeypatch.setattr(resources, "FRESH_SECONDS", -1)
    assert resources.load(access, path, rehearsal=False) == first
    assert f"url(/.net/http/{api.host}/a.png".encode() in first.content
    app.network.approvals.decide(api.host, None)
    with pytest.raises(Denied):
        resources.load(access, path, rehearsal=False)


def test_https_is_verified_against_the_name_and_not_the_address(app, monkeypatch):
    authority, trust, serving = (
        trustme.CA(),
        ssl.create_default_context(),
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),
    )
    authority.configure_trust(trust)
    authority.issue_cert("shop.test").configure_cert(serving)
    real = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest, **more: real("127.0.0.1", *rest, **more))
    monkeypatch.setattr("maquette.host.net.fetcher._trust", lambda: trust)
    with Api(serving) as api:
        right, wrong = (f"{name}.test:{api.server_port}" for name in ("shop", "other"))
        for host in (right, wrong):
            app.network.approvals.decide(host, "private")
        app.network.set_secret(declare(app, right, wrong), VALUE)
        with pytest.raises(MaquetteError, match="certificate"):
            get(app, f"https://{wrong}/", headers=[("x-key", MARK)])
        get(app, f"https://{right}/", headers=[("x-key", MARK)])
    assert [each["headers"]["x-key"] for each in api.seen] == [VALUE]
