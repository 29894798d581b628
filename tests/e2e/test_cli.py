from pathlib import Path

import pytest

from maquette_ui.testing.model import write
from tests.support.apps import COUNTER, THROWS, showing
from tests.support.cli import maquette, result


def test_an_app_is_asked_for_published_changed_and_reverted(server):
    entry = Path(result("new", "Café")["draft"]) / "App.tsx"
    server.will(write(COUNTER), "Done.")
    turn = result("ask", "café", "a counter", "--base-url", f"{server.url}/v1")
    assert (turn["ending"], turn["status"]) == ("changed", "ready")
    assert result("publish", "Café", "--revision", 1, status=1)["code"] == "stale"
    assert result("publish", "Café", "--revision", 2)["version"] == 1

    entry.write_text(THROWS)
    assert "reading 'name'" in result("publish", "Café", status=1)["error"]
    assert [(app["name"], app["state"], app["version"]) for app in result("list")] == [("Café", "changed", 1)]
    assert "Count 0" in result("check", "Café", "--published")["text"]

    undo = result("revert", "Café")["undo"]
    assert entry.read_text() == COUNTER
    result("revert", "Café", "--to", undo)
    assert entry.read_text() == THROWS
    assert [(r["author"], r["version"]) for r in result("history", "Café")] == [
        ("designer", None),
        ("designer", None),
        ("outside editor", None),
        ("model", 1),
        ("designer", None),
    ]


def test_an_app_that_fails_only_in_production_is_not_published(tmp_path):
    source = tmp_path / "a.jsx"
    source.write_text(
        'if (process.env.NODE_ENV === "production") throw new Error("only live");' + showing("x")
    )
    result("new", "A", "--from", source)
    assert "only live" in result("publish", "A", status=1)["error"]
    assert result("list")[0]["version"] is None


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["history", "Nobody"], 1, "no app called"),
        (["new", " "], 1, "1 to 80 characters"),
        (["new", "A", "--from", "/no/such.tsx"], 1, "no app, file or folder"),
        (["check", "a", "--wait", "soon"], 2, "milliseconds"),
        (["pubish", "A"], 2, "invalid choice"),
        (["publish"], 2, "APP"),
        ([], 1, "no display"),
    ],
)
def test_a_mistake_is_named(arguments, status, words):
    done = maquette(*arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr
    assert "Traceback" not in done.stderr


def test_ask_keeps_to_its_capabilities(server):
    result("new", "Shop")
    server.will(write(COUNTER), "I may not.")
    turn = result("ask", "Shop", "a counter", "--base-url", f"{server.url}/v1", "--capabilities", "content")
    assert (turn["ending"], turn["usage"]["requests"]) == ("unchanged", 2)
    assert "needs the layout capability" in server.last_told()
    assert maquette("ask", "Shop", "x", "--capabilities", "all").returncode == 2


@pytest.mark.parametrize(("word", "also"), [("--help", {"pydantic"}), ("list", set())])
def test_a_short_command_loads_no_library_that_it_does_not_use(monkeypatch, tmp_path, word, also):
    monkeypatch.setenv("MAQUETTE_HOME", str(tmp_path / "Café 100% #1?"))
    result("new", "App")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = maquette(word)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "argparse" in loaded) == (0, True)
    assert not loaded & {"PIL", "PySide6", "httpx2", "keyring", "ssl", "tree_sitter", "watchdog", *also}
