import json
import shlex
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.apps import build

VIEW = 'import content from "./content.json";\nexport default () => <h1>{content.hero.title}</h1>;\n'
CONTENT = '{\n  "hero": { "title": "Old" },\n  "tags": ["a"]\n}\n'
MCP = [sys.executable, str(Path(__file__).parent.parent / "support" / "contract_server.py")]


def set_value(key, value):
    return {"type": "SET_VALUE", "refKey": key, "value": value}


def reply(*actions):
    return json.dumps({"data": actions})


TITLE, LAYOUT = set_value("field:hero.title", "New"), set_value("view:App.tsx", VIEW.replace("h1", "h2"))


@pytest.fixture(autouse=True)
def _an_app_with_fields(app):
    build(
        app, {"App.tsx": VIEW, "content.json": CONTENT, "theme.css": ":root {}", "lib/math.ts": "export {};"}
    )


def test_the_request_is_exactly_the_contract_and_a_reply_lands_as_one_revision(ask, app, server):
    server.will(reply(TITLE, LAYOUT, {"type": "SYSTEM_OUTPUT", "value": "Both done."}))
    result = ask("change it", "contract")
    assert server.requests == [
        {
            "prompt": "change it",
            "sources": {
                "view:App.tsx": VIEW,
                "script:lib/math.ts": "export {};",
                "stylesheet:theme.css": ":root {}",
            },
            "fields": {"field:hero.title": "Old", "field:tags": ["a"]},
            "selection": None,
            "capabilities": ["content", "layout"],
        }
    ]
    assert (result.outcome.text, result.items[2].text) == ("New", "Both done.")
    assert app.draft.history.revisions()[0].files == ["App.tsx", "content.json"]
    assert app.draft.sync().read("content.json").decode() == CONTENT.replace("Old", "New")


@pytest.mark.parametrize("model", ["contract", None])
def test_a_fenced_lone_action_is_tolerated_from_a_backend_or_a_model(ask, server, model):
    server.will(f"Here:\n```json\n{json.dumps(TITLE)}\n```")
    assert ask(model=model).outcome.text == "New"


@pytest.mark.parametrize(
    ("words", "capabilities", "why"),
    [
        (reply(TITLE, LAYOUT), {"content"}, "layout capability"),
        (reply(TITLE, LAYOUT), {"layout"}, "content capability"),
        (
            reply(TITLE, set_value("view:New.tsx", VIEW)),
            {"content", "layout"},
            "Unknown refKey “view:New.tsx”",
        ),
        (reply(set_value("field:hero.titel", "x")), {"content"}, "Unknown refKey “field:hero.titel”"),
        (reply({"type": "DELETE"}), {"content"}, "does not follow the action contract"),
        ("<html>", {"content"}, "not JSON"),
    ],
)
def test_a_reply_that_cannot_land_whole_changes_nothing_and_says_why(
    ask, app, server, words, capabilities, why
):
    before = app.draft.sync().revision
    server.will(words, words)
    result = ask(model="contract", capabilities=frozenset(capabilities))
    assert why in server.requests[1]["prompt"]
    assert (result.ending, why in result.items[-1].text, app.draft.sync().revision) == (
        "failed",
        True,
        before,
    )


def test_an_mcp_command_can_be_the_model(ask):
    assert ask("By MCP", "mcp", url=shlex.join(MCP)).outcome.text == "By MCP"
    assert "did not answer" in ask("x", "mcp", url="no-such-program").items[-1].text


def test_an_mcp_address_can_be_the_model(ask):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with subprocess.Popen(
        [*MCP, str(port)], stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True
    ) as process:
        try:
            next(line for line in process.stderr if "running on" in line)
            assert ask("By MCP", "mcp", url=f"http://127.0.0.1:{port}/mcp").outcome.text == "By MCP"
        finally:
            process.kill()
