"""The main job, through the installed command alone. `--installed` names another build's command."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from maquette.control import link
from maquette_ui.testing.model import write
from tests.support.agent import agent
from tests.support.apps import COUNTER
from tests.support.cli import until


@pytest.fixture
def command(request):
    return [
        request.config.getoption("--installed") or shutil.which("maquette", path=Path(sys.executable).parent)
    ]


@pytest.fixture
def started(command, tmp_path):
    """Outside the checkout, with no Node to be found."""
    environment = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "EGL_PLATFORM")} | {
        "PATH": ""
    }
    return lambda *words: subprocess.Popen(
        [*command, *map(str, words)], cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    )


@pytest.mark.slow
def test_an_app_is_written_checked_published_exported_and_opened(command, started, server, tmp_path):
    def results(*words):
        with started(*words, "--json") as process:
            printed = process.communicate(timeout=120)[0]
        assert process.returncode == 0, printed
        return [json.loads(line) for line in printed.splitlines()]

    found = {each["check"]: each["status"] for each in results("doctor")}
    assert [*found] == ["data", "toolchain", "sandbox", "graphics", "keyring", "model"]
    results("new", "Café")
    server.will(write(COUNTER), "Done.")
    assert results("ask", "Café", "A counter", "--base-url", f"{server.url}/v1")[0]["status"] == "ready"
    assert results("publish", "Café")[0]["version"] == 1
    results("export", "Café", tmp_path / "out.html")
    assert "Add one" in (tmp_path / "out.html").read_text("utf-8")

    home = Path(os.environ["MAQUETTE_HOME"])
    with started("Café") as window:
        try:
            until((home / link.ADDRESS).exists)
            with agent(home, command=[*command, "mcp"]) as call:
                assert call("snapshot")["window"]
                assert (
                    call("edit_file", app="Café", path="App.tsx", old_str="Add one", new_str="More")["status"]
                    == "ready"
                )
                assert 'button "More"' in call("look", app="Café")
        finally:
            window.terminate()
    assert not [file.read_text() for file in home.glob("logs/*")]
