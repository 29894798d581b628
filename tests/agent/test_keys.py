import os
import subprocess
import sys

import pytest

from maquette.agent.providers import choice_from
from maquette.errors import MaquetteError
from maquette.settings import ModelChoice
from maquette_ui.testing.model import Answer

KEYRING = """
import sys
from pathlib import Path
from maquette.home import Home
from maquette.keys import Keys
from tests.support.secret_service import secret_service

with secret_service():
    mine, other = Home(Path(sys.argv[1], "mine")), Home(Path(sys.argv[1], "other"))
    print(Keys(mine).has_keyring(), Keys(mine).put("http://a", "made-up"))
    print(Keys(mine).get("http://a"), Keys(mine).get("http://b"), Keys(other).get("http://a"))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="uses the Secret Service")
def test_a_key_in_a_real_keyring_is_bound_to_its_folder_and_address(tmp_path):
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
    command = ["dbus-run-session", sys.executable, "-c", KEYRING, tmp_path]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=90)
    assert done.stdout.split() == ["True", "True", "made-up", "None", "None"], done.stderr


@pytest.mark.parametrize("provider", [None, "anthropic", "openai", "google"])
def test_a_key_in_the_environment_never_goes_to_another_address(ask, server, monkeypatch, provider):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GOOGLE_API_KEY"):
        monkeypatch.setenv(name, "made-up-key")
    server.will("Hello.")
    assert ask(model=provider).ending == "unchanged"
    assert "made-up-key" not in server.headers[0]


def test_a_key_in_the_environment_serves_the_chosen_provider(studio, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up-key")
    assert studio.settings.read().model is None
    assert studio.models.key(choice_from("anthropic", None)) == "made-up-key"
    assert studio.models.key(choice_from("openai", None)) is None


def test_a_stored_key_is_sent_and_never_shown(ask, studio, server):
    studio.models.keys.put(f"{server.url}/v1", "made-up-key")
    server.will(Answer("made-up-key is odd", status=400))
    assert "made-up-key" not in ask().items[-1].text
    assert "Bearer made-up-key" in server.headers[0]


@pytest.mark.parametrize(
    ("content", "words"), [(b"text", "not a GGUF"), (b"GGUF damaged", "could not be loaded")]
)
def test_a_bad_model_file_is_explained(studio, tmp_path, content, words):
    (tmp_path / "a.gguf").write_bytes(content)
    with pytest.raises(MaquetteError, match=words):
        studio.models.endpoint(ModelChoice(provider="builtin", model=str(tmp_path / "a.gguf")))
