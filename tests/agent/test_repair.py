import threading

import pytest

from maquette.agent.items import Receipt
from maquette.errors import Stale
from maquette_ui.testing.model import Answer, call, edit, write
from tests.support.apps import BROKEN, COUNTER, build, showing, with_effect

IMPORTS = 'import A from "./A";\nimport B from "./B";\nimport C from "./C";\nimport D from "./D";\nimport E from "./E";\n'
USES_FIVE = IMPORTS + "export default () => <><A /><B /><C /><D /><E /></>;\n"


def receipt(result):
    return next(item for item in result.items if isinstance(item, Receipt))


def text(app, path="App.tsx"):
    return (app.draft.folder.root / path).read_text()


def test_repair_stops_after_three_attempts_and_offers_the_last_working_version(
    ask, app, server, studio, off_gui
):
    build(app, {"App.tsx": COUNTER})
    server.will(*(write(BROKEN.replace("a =", f"a{number} =")) for number in range(9)))
    result = ask()
    assert (result.ending, len(server.requests)) == ("failed", 4)
    assert "still does not run after 3 repair attempts" in result.items[-1].text
    assert result.items[-1].action == "go-back"
    off_gui(studio.chat(app.id).go_back)
    assert text(app) == COUNTER


def test_repair_stops_at_a_repeated_error_even_when_its_line_moves(ask, server):
    server.will(*(write("\n" * number + BROKEN) for number in range(9)))
    assert "same error came back" in ask().items[-1].text
    assert len(server.requests) == 2


def test_with_repair_off_the_first_failure_ends_the_turn(ask, server):
    server.will(write(BROKEN), write(COUNTER))
    assert (ask(repairs=0).ending, len(server.requests)) == ("failed", 1)


def test_a_change_that_is_broken_between_its_files_uses_no_attempt(ask, server):
    server.will(write(USES_FIVE), *(write(showing(name), f"{name}.tsx") for name in "ABCDE"), "Done.")
    assert ask(repairs=1).outcome.status == "ready"


def test_renaming_an_export_file_by_file_uses_no_attempt(ask, app, server):
    user = 'import { old as x } from "./lib";\nexport default () => <p>{x}</p>;\n'
    build(
        app, {"App.tsx": USES_FIVE, "lib.ts": "export const old = 1;", **{f"{n}.tsx": user for n in "ABCDE"}}
    )
    server.will(edit("old", "fresh", "lib.ts"), *(edit("old", "fresh", f"{n}.tsx") for n in "ABCDE"), "Done.")
    assert ask(repairs=1).outcome.status == "ready"


def test_a_blocked_request_is_reported_as_blocked_and_is_not_repaired(ask, server):
    server.will(
        write(with_effect(f'fetch("{server.url}/data", {{ method: "POST", body: "1" }})')),
        call("look"),
        "Done.",
    )
    result = ask(repairs=0)
    assert server.last_told().startswith("BLOCKED")
    assert (len(server.requests), "blocked" in result.items[-1].text) == (3, True)


def test_a_placeholder_is_refused_and_the_file_is_intact(ask, app, server):
    build(app, {"App.tsx": COUNTER})
    server.will(write("export default function App() {\n  // ... rest of the code stays the same\n}"), "Oh.")
    assert ask().ending == "unchanged"
    assert "stands in for code" in server.last_told()
    assert text(app) == COUNTER


def test_a_turn_is_undone_alone_and_can_be_redone(ask, app, server, studio):
    build(app, {"App.tsx": COUNTER, "old.ts": "export {};\n"})
    calls = [
        *edit("Add one", "Plus").calls,
        *write("export {};", "new.ts").calls,
        ("delete_file", {"path": "old.ts"}),
    ]
    server.will(Answer(calls=calls), "Done.")
    turn, chat = receipt(ask()), studio.chat(app.id)
    assert (turn.files, turn.added, turn.removed) == (["App.tsx", "new.ts", "old.ts"], 2, 2)
    build(app, {"App.tsx": text(app).replace('"Counter"', '"By hand"')})
    after = app.draft.sync().tree
    chat.undo(turn)
    assert text(app) == COUNTER.replace('"Counter"', '"By hand"')
    assert sorted(app.draft.sync().tree) == ["App.tsx", "old.ts"]
    chat.undo(chat.items()[-1])
    assert app.draft.sync().tree == after
    build(app, {"App.tsx": text(app).replace("Plus", "Mine")})
    with pytest.raises(Stale, match="same place"):
        chat.undo(turn)
    assert "Mine" in text(app)


def test_a_turn_that_a_crash_cut_short_can_be_undone(ask, app, server, studio):
    server.will(write(COUNTER), "Done.")
    turn = receipt(ask())
    app.draft.database.query("DELETE FROM chat WHERE id = ?", turn.id)
    assert studio.chat(app.id).items()[-1].revisions == turn.revisions


@pytest.mark.parametrize("moment", ["Thinking", "Checking the app", "Trying the app"])
def test_stop_at_any_moment_leaves_a_chat_that_goes_on(ask, app, server, studio, qtbot, moment):
    chat, hold = studio.chat(app.id), threading.Event()
    server.will(write(COUNTER), call("look"), Answer("Done.", hold=hold))

    def stop():
        qtbot.waitUntil(lambda: chat.activity == moment, timeout=30_000)
        chat.stop()

    stopped = ask(meanwhile=stop)
    hold.set()
    assert stopped.ending == "stopped"
    assert (text(app) == COUNTER) == any(
        isinstance(item, Receipt) and item.revisions for item in stopped.items
    )
    server.answers[:] = [write(showing("Next")), Answer("Done.")]
    assert ask("next").outcome.text == "Next"
