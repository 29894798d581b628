import subprocess
import sys
import threading

from maquette_ui.testing.model import Answer, edit
from tests.support.agent import agent
from tests.support.apps import showing

ROUNDS = 6
GAP = "\n// A line between them\n\n"


def test_the_window_the_command_line_an_agent_and_an_editor_lose_no_edit(maquette, server):
    """Three share one file. An outside editor cannot be merged with, so it has a file of its own."""

    def outside():
        while not finished.wait(0.02):
            saves.append(f"// outside {len(saves) + 1}")
            (draft / "own.ts.tmp").write_text(saves[-1])
            (draft / "own.ts.tmp").replace(draft / "own.ts")

    def asked(number):
        return edit(f"command {number};", f"command {number + 1};").calls[0]

    maquette.create(GAP.join(["// window 0;", "// command 0;", "// agent 0;", showing("Hello")]))
    maquette.press("Code")
    maquette.in_editor("1")
    draft, finished, saves, begun = maquette.draft, threading.Event(), [], threading.Event()
    for number in range(0, ROUNDS, 2):
        server.will(Answer(calls=[asked(number), asked(number + 1)], pause=lambda _: begun.set()))
    server.will("Done.")
    words = [sys.executable, "-m", "maquette_ui", "ask", "App", "Count", "--base-url", f"{server.url}/v1"]
    editor = threading.Thread(target=outside)
    with (
        agent(maquette.home, maquette.wait) as call,
        subprocess.Popen(words, stdout=subprocess.DEVNULL) as command,
    ):
        maquette.wait(begun.is_set)
        editor.start()
        try:
            for number in range(ROUNDS):
                pending = call.begin(
                    "edit_file",
                    app="App",
                    path="App.tsx",
                    old_str=f"agent {number};",
                    new_str=f"agent {number + 1};",
                )
                maquette.type_over(f"window {number};", f"window {number + 1};")
                assert not call.finish(pending).is_error
            maquette.wait(lambda: command.poll() is not None, 90_000)
        finally:
            finished.set()
            editor.join()
    expected = GAP.join(
        [*(f"// {name} {ROUNDS};" for name in ("window", "command", "agent")), showing("Hello")]
    )
    maquette.wait(
        lambda: (draft / "App.tsx").read_text() == maquette.in_editor("editor.getValue()") == expected
    )
    assert (command.returncode, maquette.view.app.draft.sync().read("own.ts")) == (0, saves[-1].encode())
