from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.apps import BROKEN, COUNTER, showing

MARKERS = "monaco.editor.getModelMarkers({}).filter((m) => m.severity === 8).map((m) => [m.owner, m.startLineNumber])"
CONFLICT = "!document.getElementById('notice').hidden"


def editing(maquette, files=COUNTER):
    maquette.create(files)
    maquette.press("Code")
    maquette.in_editor("1")
    return maquette.draft / "App.tsx"


def type_unseen(maquette, entry, theirs, old, new):
    """Type while another author's save is on disk but not yet on screen."""
    maquette.view.app.unwatch()
    entry.write_text(theirs)
    maquette.type_over(old, new)


def test_react_has_types_and_completion(maquette):
    source = (
        'import { useState } from "react";\nimport { Heart } from "lucide-react";\nimport { n } from "./n";\n'
    )
    editing(
        maquette,
        {
            "App.tsx": source + "const s: string = n;\n" + showing("<Heart />{useState(1)[0]}"),
            "n.ts": "export const n = 1;",
        },
    )
    maquette.wait(lambda: maquette.in_editor(MARKERS) == [["typescript", 4]])
    maquette.type_over("useState", "useLay")
    maquette.wait(
        lambda: (
            "useLayoutEffect"
            in maquette.in_editor("document.querySelector('.suggest-widget')?.innerText ?? ''")
        )
    )


def test_a_diagnostic_is_marked_and_a_click_jumps_to_it(maquette):
    maquette.create({"App.tsx": 'export { default } from "./parts/Bad";', "parts/Bad.tsx": BROKEN})
    maquette.press("Build panel")
    problems = maquette.view.panel.problems
    item = maquette.wait(lambda: problems.item(0))
    QTest.mouseClick(
        problems.viewport(), Qt.MouseButton.LeftButton, pos=problems.visualItemRect(item).center()
    )
    place = "[editor.getModel().uri.path, editor.getPosition().lineNumber, editor.getPosition().column]"
    maquette.wait(lambda: maquette.in_editor(place) == ["/parts/Bad.tsx", 2, 13])
    maquette.wait(lambda: ["maquette", 2] in maquette.in_editor(MARKERS))


def test_typing_merges_with_another_authors_change(maquette):
    entry = editing(maquette)
    type_unseen(maquette, entry, COUNTER.replace("Add one", "Plus"), "Counter", "Tally")
    both = COUNTER.replace("Add one", "Plus").replace("Counter", "Tally")
    maquette.wait(lambda: entry.read_text() == both)
    maquette.wait(lambda: maquette.in_editor("editor.getValue()") == both)
    assert maquette.in_editor("editor.getPosition().lineNumber") == 3


def test_a_conflict_is_shown_outlives_a_restart_and_is_settled_by_choice(maquette):
    entry = editing(maquette)
    type_unseen(maquette, entry, COUNTER.replace("Counter", "Theirs"), "Counter", "Mine")
    maquette.wait(lambda: maquette.in_editor(CONFLICT))
    assert "Theirs" in entry.read_text()

    maquette.restart()
    maquette.press("Code")
    maquette.wait(lambda: maquette.in_editor(CONFLICT))
    maquette.in_editor("document.getElementById('mine').click()")
    maquette.wait(lambda: "Mine" in entry.read_text())
    maquette.wait(lambda: not maquette.in_editor(CONFLICT))

    type_unseen(maquette, entry, COUNTER.replace("Counter", "Again"), "Mine", "Lost")
    maquette.wait(lambda: maquette.in_editor(CONFLICT))
    maquette.in_editor("document.getElementById('theirs').click()")
    maquette.wait(lambda: not maquette.in_editor(CONFLICT))
    assert maquette.in_editor("editor.getValue()") == entry.read_text() == COUNTER.replace("Counter", "Again")


def test_typing_goes_to_its_own_file_and_is_saved_on_quit_with_its_line_ends(maquette):
    entry = editing(maquette, {"App.tsx": "\ufeff" + COUNTER.replace("\n", "\r\n"), "other.ts": "// other\n"})
    maquette.type_over("Counter", "Tally")
    maquette.view.code.reveal("other.ts")
    maquette.type_over("other", "second")
    maquette.restart()
    assert (
        entry.read_bytes() == ("\ufeff" + COUNTER.replace("Counter", "Tally").replace("\n", "\r\n")).encode()
    )
    assert entry.with_name("other.ts").read_text() == "// second\n"


def test_a_new_file_opens_and_a_bad_name_is_explained(maquette):
    editing(maquette)
    maquette.press("New file")
    question = maquette.wait(QApplication.activeModalWidget)
    question.field.setText("../Card.tsx")
    maquette.press("Create")
    maquette.wait(lambda: "not a path inside" in question.problem.text())
    question.field.setText("parts/Card.tsx")
    maquette.press("Create")
    maquette.wait(lambda: maquette.in_editor("editor.getModel().uri.path") == "/parts/Card.tsx")
    assert maquette.view.code.files.paths == ["App.tsx", "parts/Card.tsx"]


def test_the_sdk_has_types(maquette):
    maquette.create(
        'import { secret, useStored } from "maquette";\nsecret("k", { hosts: 5 });\nexport default () => <p>{useStored("a", 1)[0]}</p>;'
    )
    maquette.press("Code")
    found = "monaco.editor.getModelMarkers({}).map((marker) => marker.message)"
    maquette.wait(
        lambda: maquette.in_editor(found) == ["Type 'number' is not assignable to type 'string[]'."]
    )
