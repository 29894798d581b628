import threading

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWebEngineCore import QWebEnginePage
from PySide6.QtWidgets import QApplication

from maquette.workspace import events as e
from maquette.workspace.events import Close
from maquette_ui.testing.model import write
from tests.support.apps import COUNTER, showing

LEFT = Qt.MouseButton.LeftButton
CLICKS = 'import { useState } from "react"; export default function App() { const [n, set] = useState(0); return <button onClick={() => set(n + 1)}>Clicks {n}</button> }'


def drawn(maquette):
    desk = maquette.shell.desk
    maquette.wait(
        lambda: (
            desk.state is maquette.shell.executor.state
            and all(desk.area.panes[h].content for h in desk.state.shown)
        )
    )
    return [desk.area.panes[handle] for handle in desk.state.shown]


def keys(maquette, sequence):
    maquette.wait(maquette.window.isActiveWindow)
    QTest.keySequence(maquette.window, QKeySequence(sequence))
    return drawn(maquette)


def command(maquette, words):
    keys(maquette, "Ctrl+Shift+P")
    palette = maquette.wait(QApplication.activePopupWidget)
    QTest.keyClicks(palette.field, words)
    first, before = palette.found[0], maquette.shell.executor.state
    QTest.keyClick(palette.field, Qt.Key.Key_Return)
    maquette.wait(lambda: maquette.shell.executor.state is not before)
    drawn(maquette)
    return first


def drag(widget, to):
    start, end = widget.rect().center(), widget.mapFromGlobal(to)
    QTest.mousePress(widget, LEFT, pos=start)
    QTest.mouseMove(widget, end)
    QTest.mouseRelease(widget, LEFT, pos=end)


def test_two_apps_side_by_side_by_mouse_and_keyboard_and_after_a_restart(maquette):
    maquette.create(showing("Second"), "Other")
    maquette.create(CLICKS, "First")
    maquette.by_role("button", "Clicks 0").click()
    command(maquette, "compare other")
    first, second = drawn(maquette)
    maquette.by_text("Second").wait()
    assert maquette.top_bar.title.text() == "Other"
    maquette.write("App.tsx", "broken(")
    maquette.wait_for_state("compile-failed")
    assert (first.content.preview.state, first.content.panel.problems.texts()) == ("ready", [])

    keys(maquette, "Ctrl+4")
    maquette.wait(lambda: second.content.stage.mode == "files")
    assert first.content.stage.mode == "preview"
    QTest.mouseClick(first.header, LEFT)
    maquette.wait(lambda: maquette.top_bar.title.text() == "First")
    assert (first.content.chat.isVisible(), second.content.chat.isVisible()) == (True, False)
    keys(maquette, "Ctrl+Alt+Right")
    assert maquette.shell.desk.pane is second

    drag(first.header, second.mapToGlobal(QPoint(second.width() // 2, second.height() - 9)))
    assert drawn(maquette) == [second, first]
    assert first.y() > second.y()
    maquette.by_role("button", "Clicks 1").wait()
    area = maquette.shell.desk.area
    drag(area.dividers[()], area.mapToGlobal(QPoint(99, area.height() // 4)))
    maquette.wait(lambda: abs(second.height() - area.height() // 4) < 2)

    keys(maquette, "Ctrl+Shift+R")
    maquette.wait(QApplication.activeModalWidget).field.setText("A & <b>B</b>")
    maquette.press("Rename")
    maquette.wait(lambda: maquette.shell.strip.tabs.tabText(1) == "A && <b>B</b>")
    before = maquette.shell.executor.state
    maquette.restart()
    assert maquette.shell.executor.state == before
    maquette.by_role("button", "Clicks 0").wait()
    assert maquette.shell.desk.area.panes[before.tabs[0].focus].content is None
    assert command(maquette, "close pane").keys == QKeySequence("Ctrl+W")
    keys(maquette, "Ctrl+W")
    keys(maquette, "Ctrl+W")
    assert (maquette.shell.home.isVisible(), maquette.shell.strip.isVisible()) == (True, False)


def test_a_hidden_preview_sleeps_keeps_its_state_and_catches_up(maquette):
    maquette.create(CLICKS, "Sleeper")
    maquette.by_role("button", "Clicks 0").click()
    page, draft = maquette.preview.sandbox.page(), maquette.draft
    maquette.create(showing("In front"))
    maquette.wait(lambda: page.lifecycleState() == QWebEnginePage.LifecycleState.Frozen)
    (draft / "App.tsx").write_text(CLICKS.replace("Clicks", "Taps"))
    tabs = maquette.shell.strip.tabs
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(0).center() - QPoint(20, 0))
    drawn(maquette)
    maquette.by_role("button", "Taps 1").wait()


def test_turns_in_two_apps_run_at_once(maquette):
    maquette.model.will(
        write(showing("Slow"), hold=(hold := threading.Event())), write(showing("Quick")), "Done", "Done"
    )
    maquette.create(COUNTER, "One")
    maquette.say("slowly")
    maquette.wait(lambda: maquette.model.requests)
    maquette.create(COUNTER, "Two")
    maquette.say("quickly")
    maquette.by_text("Quick").wait()
    maquette.wait_for_turn()
    keys(maquette, "Ctrl+PgUp")
    assert not maquette.view.chat.composer.send.isVisible()
    hold.set()
    maquette.by_text("Slow").wait()
    maquette.wait_for_turn()


def test_code_and_published_panes_and_typing_outlives_its_pane(maquette):
    maquette.create(showing("Live"))
    desk, draft = maquette.shell.desk, maquette.draft
    desk.dispatch(e.Divide("down", kind="published"))
    preview, published = drawn(maquette)
    player = maquette.wait(lambda: published.content.player)
    maquette.wait(lambda: "publish" in player.absence.text())
    maquette.publish()
    maquette.wait(lambda: maquette.in_app("document.body?.innerText", player.sandbox) == "Live")

    desk.dispatch(e.Divide("right", preview.session.handle))
    code = drawn(maquette)[1].content.code
    page = maquette.wait(lambda: code.surface).page()
    maquette.wait(lambda: maquette.evaluate(page, "Boolean(globalThis.editor?.getModel?.())"))
    maquette.evaluate(
        page,
        'editor.executeEdits("", [{ range: editor.getModel().findMatches("Live")[0].range, text: "Typed" }])',
    )
    desk.dispatch(e.Close())
    maquette.wait(lambda: "Typed" in (draft / "App.tsx").read_text())
    maquette.by_text("Typed").wait()
    assert maquette.in_app("document.body.innerText", player.sandbox) == "Live"


def test_tabs_are_dragged_and_a_message_outlives_a_full_window(maquette, monkeypatch):
    for name in ("One", "Two"):
        maquette.create(showing(name), name)
    tabs = maquette.shell.strip.tabs
    maquette.wait(lambda: tabs.tabText(1) == "Two")
    start = tabs.tabRect(0).center() - QPoint(20, 0)
    QTest.mousePress(tabs, LEFT, pos=start)
    for step in range(0, tabs.width(), 8):
        QTest.mouseMove(tabs, start + QPoint(step, 0))
    QTest.mouseRelease(tabs, LEFT, pos=start + QPoint(step, 0))
    drawn(maquette)
    assert ([tabs.tabText(0), tabs.tabText(1)], maquette.shell.executor.state.active) == (["Two", "One"], 1)
    maquette.by_text("One").wait()

    monkeypatch.setattr("maquette.limits.TABS", 2)
    maquette.press("All apps")
    drawn(maquette)
    maquette.say("A third")
    maquette.wait(lambda: "Close one first" in maquette.shell.services.toast.message.text())
    maquette.press("Close tab")
    maquette.wait(lambda: tabs.count() == 1)
    maquette.press("Third")
    maquette.wait(lambda: maquette.view.chat.composer.field.toPlainText() == "A third")


def test_two_previews_of_one_app_lose_none_of_each_others_writes(maquette):
    maquette.create(
        'import { useStored } from "maquette";' + CLICKS.replace("useState(0)", 'useStored("n", 0)')
    )
    maquette.by_role("button", "Clicks 0").click()
    maquette.shell.desk.dispatch(e.Divide("right", kind="preview"))
    drawn(maquette)
    maquette.by_role("button", "Clicks 1").click()
    keys(maquette, "Ctrl+Alt+Left")
    maquette.by_role("button", "Clicks 2").click()
    maquette.wait(lambda: maquette.storage == {"n": "3"})
    maquette.in_app("void setTimeout(() => { throw new Error('only here') })")
    maquette.wait_for_state("runtime-failed")
    assert [pane.content.tabs.status.text() for pane in drawn(maquette)] == ["Runtime failed", "Ready"]


def test_the_window_closes_just_after_a_pane_has(maquette):
    maquette.create(COUNTER)
    maquette.wait_for_state("ready")
    view, answered = maquette.view, []
    view.settle = answered.append  # as slow as a thumbnail can be
    maquette.shell.desk.dispatch(Close())
    maquette.wait(lambda: answered)
    maquette.window.close()
    answered[-2]()  # the pane's own closing; the window asked after it
    maquette.wait(lambda: not maquette.window.isVisible())
