import ctypes
import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import settings
from PySide6.QtCore import QEvent

from maquette.agent.providers import choice_from
from maquette.home import Home
from maquette.studio import Studio
from maquette_ui.tasks import Tasks
from maquette_ui.web import chromium
from maquette_ui.web.renderer import HiddenRenderer
from tests.support.api import Api
from tests.support.model_server import ModelServer


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="1,000 kills, and 20,000 inputs for each parser")
    parser.addoption("--installed", metavar="COMMAND", help="the build that the smoke test starts")


def pytest_configure(config):
    gc.set_threshold(20_000)  # a worker holds every provider's library, which is slow to look through
    long = config.getoption("--long")
    settings.register_profile(
        "ours", deadline=None, derandomize=not long, max_examples=20_000 if long else 100
    )
    settings.load_profile("ours")
    # Processes that shared a display would take the focus and the clipboard from one another.
    if hasattr(config, "workerinput") and sys.platform == "linux":
        command = [
            "Xvfb",
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1600x1000x24",
            "-nolisten",
            "tcp",
            "-terminate",
        ]
        display = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        config.add_cleanup(display.stdout.close)
        os.environ["DISPLAY"] = f":{display.stdout.readline().strip()}"
        # It ends when its last client goes, and this connection lasts as long as the process.
        config.display = display, ctypes.CDLL("libX11.so.6").XOpenDisplay(None)
    chromium.prepare()  # some tests use Qt without the `maquette` fixture


@pytest.fixture(autouse=True)
def _apart_from_this_machine(monkeypatch, tmp_path):
    """No test may find a real key, keyring, model server or data folder."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "OPENAI_", "GOOGLE_", "GEMINI_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setenv("MAQUETTE_HOME", str(tmp_path / "maquette"))
    monkeypatch.setattr("maquette.agent.servers.LOCAL_SERVERS", {})


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture
def chatting(maquette, server):
    """The window, with the scripted server as its model."""
    maquette.shell.services.models.use(choice_from(None, f"{server.url}/v1"))
    return maquette


@pytest.fixture
def studio():
    """The backend alone, for tests that never render."""
    with closing(Studio(Home(), None, lambda _: None)) as opened:
        yield opened


@pytest.fixture
def app(studio):
    return studio.app(studio.create("Test").id)


@pytest.fixture
def off_gui(qtbot):
    """Calls what needs the renderer, which needs the GUI thread."""

    def call(work):
        with ThreadPoolExecutor(1) as thread:
            result = thread.submit(work)
            qtbot.waitUntil(result.done, timeout=60_000)
        return result.result()

    return call


@pytest.fixture
def api():
    with Api() as running:
        yield running


@pytest.fixture(scope="module")
def renderer(qapp):
    with closing(Tasks()) as tasks, closing(HiddenRenderer(tasks)) as hidden:
        yield hidden
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
