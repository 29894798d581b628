import json
import threading

import pytest

from maquette.agent.fences import split
from maquette.agent.hands import Hands
from maquette.agent.speech import Call
from maquette.agent.tools import ReadFile, WriteFile
from maquette.errors import Stale
from maquette_ui.testing.model import Answer, edit, write
from tests.support.apps import BROKEN, COUNTER, build, showing

PROVIDERS = [None, "anthropic", "openai", "google"]


def source(app):
    return app.draft.sync().read("App.tsx").decode()


@pytest.mark.parametrize("provider", PROVIDERS)
def test_each_provider_writes_reads_and_edits(ask, app, server, provider):
    reading = Answer(calls=[("read_file", {"path": "App.tsx"})])
    server.will(write(COUNTER, text="Writing it."), reading, edit("Add one", "Plus"), "All done.")
    result = ask(model=provider)
    assert (result.ending, result.outcome.status) == ("changed", "ready")
    assert source(app) == COUNTER.replace("Add one", "Plus")
    assert [item.kind for item in result.items] == [
        "prompt",
        "reply",
        "edit",
        "trial",
        "edit",
        "reply",
        "receipt",
    ]
    assert "It shows: Count 0" in json.dumps(server.requests[1])


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_stream_that_breaks_off_changes_nothing(ask, app, server, provider):
    server.will(
        write(COUNTER, text="Writing it, slowly and at some length, in several pieces.", breaks_off=True)
    )
    result = ask(model=provider)
    assert (result.ending, result.items[-1].action) == ("failed", "retry")
    assert "broke off" in result.items[-1].text
    assert app.draft.sync().revision == 1


def test_a_model_that_claims_success_over_a_broken_app_is_sent_back(ask, server):
    server.will(write(BROKEN), "It works!", write(COUNTER), "Now it does.")
    assert ask().outcome.status == "ready"
    assert server.requests[2]["messages"][-1]["content"].startswith("COMPILATION FAILED")


def test_a_model_that_goes_in_circles_is_stopped(ask, app, server):
    server.will(f"```tsx\n{COUNTER}" + "// and then it counts again\n" * 300 + "```")
    assert "repeat itself" in ask().items[-1].text
    assert app.draft.sync().revision == 1


def test_a_turn_that_changed_nothing_says_so(ask, server):
    server.will("I have made your app.")
    result = ask()
    assert (result.ending, result.items[-1].text) == ("unchanged", "Nothing in the app was changed.")


def test_a_model_without_tools_works_through_fences(ask, app, server):
    server.calls_tools = False
    server.will(f"Here:\n```tsx\n{BROKEN}```", f"Sorry.\n```jsx\n{COUNTER}```\nRun `npm start`.")
    result = ask()
    assert "tools" not in server.requests[0]
    assert server.last_told().startswith("COMPILATION FAILED")
    assert (result.outcome.status, source(app)) == ("ready", COUNTER)
    assert not any("useState" in item.text for item in result.items if item.kind == "reply")


@pytest.mark.parametrize(
    "text", ["```tsx\n<Button />\n```", "```bash\nnpm install\n```", "```\nconst a = 1\n```"]
)
def test_a_snippet_in_a_fence_is_not_a_file(text):
    assert not any(isinstance(part, Call) for part in split(text, "App.tsx", finished=True))


def test_a_hand_edit_during_the_turn_is_not_overwritten(ask, app, server, qtbot):
    hold = threading.Event()
    server.will(write(COUNTER, hold=hold), "I could not.")

    def edit_by_hand():
        qtbot.waitUntil(lambda: bool(server.requests), timeout=30_000)
        (app.draft.folder.root / "App.tsx").write_text(showing("By hand"))
        hold.set()

    assert ask(meanwhile=edit_by_hand).items[1].state == "refused"
    assert source(app) == showing("By hand")


def test_an_edit_keeps_a_windows_files_conventions(ask, app, server):
    def windows(text):
        return ("\ufeff" + text.replace("\n", "\r\n")).encode()

    (app.draft.folder.root / "App.tsx").write_bytes(windows(showing("Old")))
    server.will(edit("{\n  return <p>Old", "{\n  return <p>New"), "Done.")
    ask()
    assert (app.draft.folder.root / "App.tsx").read_bytes() == windows(showing("New"))


def test_tools_stay_inside_the_draft(ask, app, server):
    (app.draft.folder.root / ".env").write_text("TOKEN=private")
    reads = [("read_file", {"path": path}) for path in (".env", "../app.json")]
    server.will(Answer(calls=[*reads, ("write_file", {"path": "../x.ts", "content": "1"})]), "No.")
    ask()
    assert [message["content"][:7] for message in server.requests[1]["messages"][-3:]] == ["REFUSED"] * 3
    assert "private" not in json.dumps(server.requests)


def test_the_end_of_a_file_gives_no_right_to_overwrite_all_of_it(app, monkeypatch):
    monkeypatch.setattr("maquette.limits.READ_CHARACTERS", 25)
    build(app, {"long.ts": "".join(f"// line {n}\n" for n in range(1, 7))})
    hands, whole = Hands(app), WriteFile(path="long.ts", content="export {};")
    for line in (1, 5):
        hands.read(ReadFile(path="long.ts", start_line=line))
    with pytest.raises(Stale, match="not been read whole"):
        hands.write(whole)
    for line in (3, 5):
        hands.read(ReadFile(path="long.ts", start_line=line))
    assert hands.write(whole).revision
