"""Each way out is tried against a listener of its own: with the guards on, and then off."""

import select
import socket
from contextlib import ExitStack

import pytest

from tests.support.apps import with_effect
from tests.support.cli import check_all, published, running, until

ADD = "const add = (tag, props) => document.body.appendChild(Object.assign(document.createElement(tag), props));"
WAYS_OUT = {
    "fetch": 'fetch("http://ADDRESS/").catch(() => {})',
    "xhr": 'const request = new XMLHttpRequest(); request.open("GET", "http://ADDRESS/"); request.send()',
    "beacon": 'navigator.sendBeacon("http://ADDRESS/")',
    "websocket": 'new WebSocket("ws://ADDRESS/")',
    "image": 'new Image().src = "http://ADDRESS/a.png"',
    "script": 'add("script", { src: "http://ADDRESS/a.js" })',
    "frame": 'add("iframe", { src: "http://ADDRESS/" })',
    "worker": """new Worker(URL.createObjectURL(new Blob(['fetch("http://ADDRESS/").catch(() => {})'])))""",
    "preconnect": 'add("link", { rel: "preconnect", href: "http://ADDRESS" })',
    "webrtc-udp": 'call({ urls: "stun:ADDRESS" })',
    "webrtc-tcp": 'call({ urls: "turn:ADDRESS?transport=tcp", username: "a", credential: "b" })',
    "download": 'add("a", { href: "http://ADDRESS/", download: "a" }).dispatchEvent(new MouseEvent("click"))',
    "form": 'add("form", { action: "http://ADDRESS/", method: "post" }).submit()',
    "navigation": 'self.location.href = "http://ADDRESS/"',
}
LEAVE_THE_PAGE = ("form", "navigation", "download")
CALL = """const call = (server) => {
  const peer = (window.peer = [window.peer, new RTCPeerConnection({ iceServers: [server] })])[1];
  peer.createDataChannel("x");
  peer.setLocalDescription();
};"""


def checked(folder, apps, guards_off):
    outcomes = check_all(folder, apps, "--wait", 1500, before=[guards_off], module="tests.support.unguarded")
    assert outcomes["staying"]["status"] == "ready"


def reached(run):
    with ExitStack() as stack:
        listeners, code = {}, {}
        for name, attempt in WAYS_OUT.items():
            kind = socket.SOCK_DGRAM if name == "webrtc-udp" else socket.SOCK_STREAM
            listener = stack.enter_context(socket.socket(type=kind))
            listener.bind(("127.0.0.1", 0))
            if kind == socket.SOCK_STREAM:
                listener.listen()
            listeners[listener] = name
            address = f"127.0.0.1:{listener.getsockname()[1]}"
            code[name] = f"try {{ {attempt.replace('ADDRESS', address)} }} catch {{}}"
        staying = " ".join(attempt for name, attempt in code.items() if name not in LEAVE_THE_PAGE)
        apps = {"staying": staying, **{name: code[name] for name in LEAVE_THE_PAGE}}
        apps = {name: with_effect(ADD + CALL + attempts) for name, attempts in apps.items()}
        run(apps)
        return {listeners[listener] for listener in select.select(listeners, [], [], 0)[0]}


@pytest.mark.parametrize("guards_off", ["none", pytest.param("policy,interceptor", marks=pytest.mark.slow)])
def test_nothing_reaches_the_network(tmp_path, guards_off):
    assert reached(lambda apps: checked(tmp_path, apps, guards_off)) == set()


def test_every_way_out_works_with_the_guards_off(tmp_path):
    # The page's own `fetch` goes to Python, which asks for an approval. A worker has the browser's.
    assert reached(lambda apps: checked(tmp_path, apps, "flags,policy,interceptor")) == set(WAYS_OUT) - {
        "fetch"
    }


@pytest.mark.parametrize("guards_off", ["flags,policy", "flags,interceptor"])
@pytest.mark.slow
def test_the_policy_and_the_interceptor_each_stop_all_but_webrtc_and_preconnect(tmp_path, guards_off):
    assert reached(lambda apps: checked(tmp_path, apps, guards_off)) == {
        "webrtc-udp",
        "webrtc-tcp",
        "preconnect",
    }


def test_nothing_reaches_the_network_from_the_player_and_it_gives_no_camera(studio):
    def play(apps):
        media = "navigator.mediaDevices?.getUserMedia({ audio: true }).then(() => localStorage.microphone = 1, () => {});"
        bridges = "localStorage.bridges = [window.pywebview, window.qt].filter(Boolean).length;"
        source = f"{media}{bridges} setTimeout(() => localStorage.done = 1, 1500);{apps['staying']}"
        app = published(studio, source)
        with running("play", app.id):
            until(lambda: '"done"' in app.published_store.read()["local"])
        assert app.published_store.read()["local"] == {'"bridges"': '"0"', '"done"': '"1"'}

    assert reached(play) == set()


NEIGHBOUR = with_effect('try { indexedDB.open("private-to-the-neighbour") } catch {}')
PROBE = """import { useEffect, useState } from "react";
const load = (src) => new Promise((onload, onerror) =>
  document.body.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
const attempts = {
  host: () => parent.document.title,
  bridge: () => parent.qt.webChannelTransport,
  file: () => load("FILE").then(() => window.secret),
  neighbour: async () => indexedDB.open("own") && (await indexedDB.databases()).some((db) => db.name !== "own"),
  asset: async () => (await fetch("/static/private.txt")).ok,
  channel: () => window.qt,
};
export default function App() {
  const [found, setFound] = useState([]);
  useEffect(() => {
    for (const [name, attempt] of Object.entries(attempts))
      Promise.resolve().then(attempt).then((value) => value && setFound((all) => [...all, name]), () => {});
  }, []);
  return <p>found {found.join(" ")}</p>;
}"""


@pytest.mark.parametrize(
    ("guards_off", "expected"),
    [("none", set()), ("origin,files,policy,interceptor", {"host", "bridge", "file", "neighbour"})],
)
def test_an_app_reaches_the_host_page_files_and_other_apps_only_with_the_guards_off(
    tmp_path, guards_off, expected
):
    secret = tmp_path / "secret.js"
    secret.write_text("window.secret = 1")
    apps = {
        "neighbour": {"App.tsx": NEIGHBOUR, "static/private.txt": "private"},
        "probe": PROBE.replace("FILE", secret.as_uri()),
    }
    outcomes = check_all(
        tmp_path, apps, "--wait", 1000, before=[guards_off], module="tests.support.unguarded"
    )
    assert set(outcomes["probe"]["text"].split()) == {"found", *expected}
