import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from maquette_ui.chat.receipt import ReceiptCard
from maquette_ui.testing.model import edit, write
from tests.support.cli import check_all

LEFT, KEY = Qt.MouseButton.LeftButton, Qt.Key
APP = """import { useState } from "react";
import { Button } from "@/components/ui/button";
import content from "./content.json";

function Stat({ label }) {
  return <em>{label}</em>;
}

export default function App() {
  const [count] = useState(3);
  return (
    <main className="p-8">
      {/* The top */}
      <h1 className="text-xl md:text-3xl">{content.hero.title}</h1>
      <p id="plain">Plain words</p>
      <p id="sum">{count * 2}</p>
      <ul>{content.tags.map((tag) => <li key={tag}>{tag}</li>)}</ul>
      <Button disabled>Save</Button> <Stat label="Handed down" />
      <img src="/api/placeholder/40/40" alt="A" />
    </main>
  );
}
"""
CONTENT = '{\n  "hero": { "title": "Hello" },\n  "tags": ["red", "green"],\n  "price": 4\n}\n'


@pytest.fixture
def design(chatting):
    chatting.create({"App.tsx": APP, "content.json": CONTENT})
    chatting.wait_for_state("ready")
    chatting.pick("h1")
    return chatting.view.design


def becomes(maquette, expected, path="App.tsx"):
    maquette.wait(
        lambda: (maquette.draft / path).exists() and (maquette.draft / path).read_text() == expected
    )
    maquette.wait(
        lambda: (
            maquette.preview.state == "ready"
            and maquette.preview.revision == maquette.view.app.draft.sync().revision
        )
    )


def retype(maquette, design, selector, text):
    QTest.mouseDClick(design.overlay, LEFT, pos=maquette.centre(selector))
    box = maquette.wait(lambda: QApplication.focusWidget() is design.inline and design.inline)
    QTest.keyClicks(box, text)
    QTest.keyClick(box, KEY.Key_Return)


def test_a_selection_maps_to_the_designers_code_and_follows_it(maquette, design):
    def selected():
        return design.pointer.selected and design.pointer.selected.selection

    assert (selected().line, selected().column) == (14, 7)
    assert selected().slots[0].model_dump() == {
        "value": "Hello",
        "sourceValue": "{content.hero.title}",
        "dynamic": True,
        "refKey": "field:hero.title",
    }
    item = maquette.pick("li:last-child").selection
    assert (item.line, item.column, item.instances, item.slots[0].refKey) == (17, 38, 2, "field:tags.1")
    assert "2 times" in design.inspector.many.text()
    assert (maquette.pick("button").selection.tag, selected().line) == ("Button", 18)
    for key, tag in [(KEY.Key_Up, "ul"), (KEY.Key_Right, "li"), (KEY.Key_Left, "ul")]:
        QTest.keyClick(design.overlay, key)
        maquette.wait(lambda tag=tag: selected().tag == tag)
    maquette.write("App.tsx", "// A new line\n" + APP.replace("<ul>", "<ul id='list'>"))
    maquette.wait(lambda: selected() and (selected().tag, selected().line) == ("ul", 18))
    maquette.press("Layers")
    maquette.wait(lambda: design.layers.currentItem() and design.layers.currentItem().text(0) == "ul")
    maquette.press("main")
    maquette.wait(lambda: selected().tag == "main")
    assert "data-" not in maquette.in_app("document.getElementById('root').innerHTML").replace(
        "data-slot", ""
    )


def test_the_editor_and_the_preview_reveal_each_other(maquette, design):
    maquette.press("Side by side")
    maquette.in_editor("1")
    maquette.pick("#plain")
    maquette.wait(lambda: maquette.in_editor("editor.getPosition().lineNumber") == 15)
    maquette.in_editor("editor.focus()")
    maquette.view.code.surface.setFocus()
    maquette.in_editor("editor.setPosition({ lineNumber: 16, column: 8 })")
    QTest.keyClick(maquette.view.code.surface.canvas, KEY.Key_Right)
    maquette.wait(lambda: design.pointer.selected.picked.site.line == 16)
    assert maquette.view.chat.composer.tray.selection.line == 16


def test_text_is_edited_in_place_at_its_origin(maquette, design):
    retype(maquette, design, "#plain", '{a} <b> "c"')
    code = APP.replace("Plain words", '&#123;a&#125; &lt;b&gt; "c"')
    becomes(maquette, code)
    maquette.wait_for_text('{a} <b> "c"')
    retype(maquette, design, "h1", "Goodbye")
    becomes(maquette, CONTENT.replace("Hello", "Goodbye"), "content.json")
    retype(maquette, design, "em", "Found")
    becomes(maquette, code.replace("Handed down", "Found"))
    QTest.mouseDClick(design.overlay, LEFT, pos=maquette.centre("#sum"))
    maquette.wait(lambda: "worked out by the code" in design.panel.reason.text())
    maquette.press("Ask the chat", design.panel.notice)
    assert maquette.view.chat.composer.tray.selection.slots[0].value == "6"


def test_one_item_of_a_list_in_the_code_is_retyped_and_stays_selected(maquette, design):
    code = 'const DAYS = ["Monday", "Tuesday"];\nexport default () => <ul><b>Days</b>{DAYS.map((day) => <li key={day}>{day}</li>)}</ul>;'
    maquette.write("App.tsx", code)
    retype(maquette, design, "li:last-child", "A much longer day")
    becomes(maquette, code.replace("Tuesday", "A much longer day"))
    maquette.wait(
        lambda: design.pointer.selected and design.pointer.selected.texts[0].value == "A much longer day"
    )


def test_a_choice_is_outlined_before_it_is_answered(maquette, design):
    at, outlines = maquette.centre("#plain"), []
    design.pointer.clear()
    maquette.preview.sandbox.asked.connect(
        lambda message: message.type == "pointed" and message.picked and outlines.append(design.overlay.boxes)
    )
    QTest.mouseClick(design.overlay, LEFT, pos=at)
    [box] = maquette.wait(lambda: outlines)[0]
    assert design.overlay.place(box).contains(at)


def test_a_drag_shows_live_and_makes_one_revision_at_the_active_breakpoint(maquette, design):
    maquette.view.sizes.choose("Tablet")
    maquette.wait(
        lambda: maquette.in_app("[innerWidth, matchMedia('(min-width: 768px)').matches]") == [768, True]
    )
    handle, before = design.inspector.form.controls["padding top"].handle, maquette.preview.revision
    QTest.mousePress(handle, LEFT, pos=QPoint(5, 5))
    for steps in (2, 4):
        QTest.mouseMove(handle, QPoint(6 + 6 * steps, 5))
        maquette.wait(
            lambda steps=steps: (
                maquette.in_app("getComputedStyle(document.querySelector('h1')).paddingTop")
                == f"{2 * steps}px"
            )
        )
    assert maquette.view.app.draft.sync().revision == before
    QTest.mouseRelease(handle, LEFT, pos=QPoint(30, 5))
    becomes(maquette, APP.replace("md:text-3xl", "md:text-3xl md:pt-2"))
    assert maquette.preview.revision == before + 1
    assert maquette.in_app("document.querySelector('h1').className") == "text-xl md:text-3xl md:pt-2"
    maquette.press("Undo the last edit")
    becomes(maquette, APP)


def test_elements_are_arranged_linked_and_given_a_new_picture(maquette, design, tmp_path):
    plain, total = '<p id="plain">Plain words</p>', '<p id="sum">{count * 2}</p>'
    maquette.pick("#plain")
    maquette.press("Move down")
    maquette.press("Duplicate")
    code = APP.replace(f"{plain}\n      {total}", f"{total}\n      {plain}\n      {plain}")
    becomes(maquette, code)
    maquette.wait(lambda: design.pointer.selected.picked.site.line == 17)
    QTest.keyClick(design.overlay, KEY.Key_Delete)
    becomes(maquette, code := code.replace(f"{plain}\n      ", "", 1))
    maquette.pick("img")
    maquette.window.grab().save(str(tmp_path / "My é.png"))
    design.actions.swap_image(tmp_path / "My é.png")
    becomes(maquette, code := code.replace("/api/placeholder/40/40", "/static/my-é.png"))
    maquette.press("Wrap in a link")
    maquette.wait(QApplication.activeModalWidget).field.setText("example.com")
    maquette.press("Link")
    maquette.wait(
        lambda: maquette.in_app(
            "document.querySelector('a[href=\"https://example.com\"] > img')?.naturalWidth"
        )
    )
    maquette.press("Remove the link")
    becomes(maquette, code)


def test_a_key_that_follows_a_click_at_once_acts_on_what_was_clicked(maquette, design):
    QTest.mouseClick(design.overlay, LEFT, pos=maquette.centre("#plain"))
    QTest.keyClick(design.overlay, KEY.Key_Delete)
    becomes(maquette, APP.replace('<p id="plain">Plain words</p>\n      ', ""))


def test_fields_and_the_theme_are_edited_as_forms_and_copy_only_allows_only_fields(maquette, design):
    maquette.pick("#plain")
    maquette.press("Make editable")
    assert maquette.wait(QApplication.activeModalWidget).field.text() == "app.plainWords"
    maquette.press("Make editable")
    becomes(maquette, APP.replace("Plain words", "{content.app.plainWords}"))
    maquette.press("Theme")
    maquette.press("Forest")
    maquette.wait(
        lambda: maquette.in_app(
            "getComputedStyle(document.querySelector('button')).backgroundColor"
        ).startswith("color(srgb 0.086")
    )
    maquette.press("Content")
    maquette.press("Copy only")
    maquette.wait(lambda: not design.theme.isEnabled())
    for name, typed in [("price", "cheap"), ("app.plainWords", "Other words")]:
        design.content.inputs[name].setPlainText(typed)
        QTest.keyClick(design.content.inputs[name], KEY.Key_Return)
    maquette.wait_for_text("Other words")
    assert '"price": 4' in (maquette.draft / "content.json").read_text()
    QTest.keyClick(design.overlay, KEY.Key_Delete)
    maquette.wait(lambda: "copy only" in design.panel.reason.text())


def test_a_model_is_told_of_the_selection_and_refused_at_a_lock(maquette, design, server):
    maquette.pick("#plain")
    design.locks.fill_menu()
    design.locks.menu.actions()[0].trigger()
    maquette.wait(lambda: design.locks.locks)
    server.will(write(APP.replace("Plain words", "Mine")), "It is locked.")
    maquette.say("reword this")
    maquette.wait_for_turn()
    assert '"sourceValue":"Plain words"' in server.requests[0]["messages"][-1]["content"][1]["text"]
    assert "has locked the element <p>" in server.last_told()
    assert (maquette.draft / "App.tsx").read_text() == APP


ANIMATED = """import { useEffect, useState } from "react";
export default function App() {
  const [tick, setTick] = useState(0);
  useEffect(() => { const timer = setInterval(() => setTick(Math.random()), 16); return () => clearInterval(timer); }, []);
  return <main className="p-8">
    <h1 className="text-xl">Title</h1>
    <p>{tick} {new Date().toISOString()} {performance.now()} {crypto.randomUUID()}</p>
    <div className="h-8 w-8 animate-spin bg-black" />
    <footer className="mt-[1200px]">Foot</footer>
  </main>;
}"""


def test_a_receipt_warns_only_of_what_changed_outside_the_selection(chatting, server):
    def cards():
        return [c for c in chatting.view.chat.log.cards.values() if isinstance(c, ReceiptCard) and c.slider]

    def turn(old, new):
        server.will(edit(old, new), "Done.")
        chatting.say(new)
        count = len(cards())
        return chatting.wait(lambda: cards()[count:])[0], list(chatting.view.chat.log.items.values())[
            -1
        ].comparison

    chatting.create(ANIMATED)
    chatting.pick("h1")
    card, comparison = turn('"text-xl">Title', '"text-6xl">Title <b>more</b>')
    assert (len(comparison.regions), comparison.outside, card.warning.text()) == (1, [], "")
    card, comparison = turn("Foot<", "Changed<")
    assert "outside the selection" in card.warning.text()
    assert [box[1] > 1200 for box in comparison.outside] == [True]


def test_the_board_shows_each_size_in_light_and_dark(maquette):
    maquette.create(
        'export default () => <p className="h-screen bg-white md:bg-red-600 dark:!bg-black">Hi</p>;'
    )
    maquette.view.sizes.choose("Board")
    pictures = maquette.wait(lambda: maquette.view.board.pictures)
    seen = {key: (picture.width(), picture.pixelColor(200, 200).name()) for key, picture in pictures.items()}
    assert (seen["Phone", False], seen["Tablet", False], seen["Desktop", True]) == (
        (390, "#ffffff"),
        (768, "#dc2626"),
        (1280, "#000000"),
    )


FAULTY = """import { Button } from "@/components/ui/button";
export default () => <main className="p-4">
  <p className="text-gray-300">Faint words</p>
  <div className="w-[600px]"><p>Wide</p></div>
  {[1, 2].map((n) => <button key={n} aria-label="Close" className="block h-3 w-3 bg-black" />)}
  <Button><svg /></Button>
  <input className="h-10 border" />
  <img src="/static/absent.png" alt="Absent" />
  <div className="overflow-x-auto"><p className="w-[900px]">Meant to scroll</p></div>
  <label><input type="checkbox" /> Fine</label> <img src="/api/placeholder/20/20" alt="" />
</main>;"""
FOUND = [
    ("contrast", 3),
    ("overflow", 4),
    ("tap-size", 5),
    ("missing-label", 6),
    ("missing-label", 7),
    ("broken-image", 8),
]


def test_check_design_ties_each_finding_to_its_line(tmp_path):
    results = check_all(
        tmp_path, {"faulty": FAULTY, "fine": {"App.tsx": APP, "content.json": CONTENT}}, "--design"
    )
    assert [(each["rule"], each["line"]) for each in results["faulty"]["findings"]] == FOUND
    assert {each["file"] for each in results["faulty"]["findings"]} == {"App.tsx"}
    assert (results["faulty"]["status"], results["fine"]["findings"]) == ("ready", [])


def test_findings_show_in_the_build_panel_and_to_the_model(chatting, server):
    server.will(write(FAULTY), "Done.")
    chatting.say("a page")
    chatting.wait_for_turn()
    assert "Design check: App.tsx:3 contrast" in server.last_told()
    chatting.press("Build panel")
    chatting.press("Design checks (6)")
    assert [(each.rule, each.line) for each in chatting.view.panel.findings.findings] == FOUND
