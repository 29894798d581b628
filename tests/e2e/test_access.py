"""Small windows, the keyboard, screen readers and input methods."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea, QTabBar, QWidget

from maquette_ui.testing.model import write
from tests.support.apps import COUNTER
from tests.support.screens import front, tour

KEY = Qt.Key


def holders(widget):
    while not widget.isWindow():
        yield (widget := widget.parentWidget())


def faults(top):
    for widget in filter(QWidget.isVisible, top.findChildren(QWidget)):
        if any(isinstance(each, QWebEngineView | QTabBar) for each in holders(widget)):
            continue
        name = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
        is_control = isinstance(widget, QAbstractButton) or widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        if is_control and not name and not widget.focusProxy() and type(widget) is not QScrollArea:
            yield f"a {type(widget).__name__} has no name"
        if is_control and not widget.isWindow():
            for holder in holders(widget):
                left = widget.mapTo(holder, widget.rect().topLeft()).x()
                if left < 0 or left + widget.width() > holder.width():
                    yield f"{name} runs out of its {type(holder).__name__}"
        is_worded = isinstance(widget, QAbstractButton) and widget.text()
        if is_worded and widget.width() < widget.fontMetrics().horizontalAdvance(widget.text()) + 16 * (
            not widget.icon().isNull()
        ):
            yield f"{name} is cut short"


@pytest.mark.slow
def test_on_every_screen_each_control_fits_and_has_a_name(maquette):
    tablet, phone, found = (1024, 768), (390, 844), set()
    maquette.window.resize(*phone)
    for screen in tour(maquette):
        top = front() or maquette.window
        # A dialog takes its size as it opens, so it is seen only at the narrower one.
        for size in [phone] if front() else [tablet, phone]:
            maquette.window.resize(*size)
            for _ in range(3):  # each turn of the loop settles one level of the layout
                QApplication.processEvents()
            found |= {f"{screen} at {size}: {fault}" for fault in faults(top)}
            assert top.width() <= size[0], screen
    assert sorted(found) == []


def key(which, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), which, modifier)


def tab_to(maquette, name):
    maquette.wait(QApplication.focusWidget)
    for _ in range(60):
        if QApplication.focusWidget().accessibleName() == name:
            return
        key(KEY.Key_Tab)
        maquette.qtbot.wait(10)  # a page passes the focus on by a message
    raise AssertionError(f"Tab never reaches {name}")


def test_from_the_first_screen_to_a_published_app_by_keyboard(maquette):
    maquette.model.will(write(COUNTER), "Done.")
    QTest.keyClicks(maquette.wait(QApplication.focusWidget), "A counter")
    key(KEY.Key_Return)
    maquette.wait_for_text("Count 0")
    maquette.wait_for_turn()
    tab_to(maquette, "Publish")
    key(KEY.Key_Space)
    maquette.wait(lambda: front() and front().confirm.isEnabled())
    front().activateWindow()
    maquette.wait(lambda: QApplication.focusWidget() is front().note)
    tab_to(maquette, "Publish")
    key(KEY.Key_Return)
    maquette.wait(maquette.view.app.draft.versions.published)


def test_a_strip_of_tabs_is_one_stop_with_arrows_home_and_end(maquette):
    for name in "ABC":
        maquette.create(COUNTER, name)
    maquette.wait_for_state("ready")
    tabs, stage = maquette.view.tabs.tabs, maquette.view.stage
    tabs["preview"].setFocus()
    for which, mode in [
        (KEY.Key_End, "network"),
        (KEY.Key_Left, "data"),
        (KEY.Key_Home, "preview"),
        (KEY.Key_Right, "code"),
    ]:
        key(which)
        assert (
            stage.mode,
            [each for each, tab in tabs.items() if tab.focusPolicy() != Qt.FocusPolicy.NoFocus],
        ) == (mode, [mode])
    maquette.in_editor("1")
    assert QApplication.focusWidget() is tabs["code"]
    key(KEY.Key_Tab)
    assert QApplication.focusWidget().accessibleName() == "Design"
    maquette.shell.strip.tabs.setFocus()
    for which, index in [(KEY.Key_Home, 0), (KEY.Key_Right, 1), (KEY.Key_End, 2)]:
        key(which)
        maquette.wait(lambda index=index: maquette.shell.desk.state.active == index)


def test_enter_does_not_send_while_an_input_method_is_composing(maquette):
    maquette.model.will("Hello.")
    field = maquette.shell.home.composer.field
    field.setPlainText("Make ")
    field.moveCursor(field.textCursor().MoveOperation.End)
    QApplication.sendEvent(field, QInputMethodEvent("にほん", []))
    QTest.keyClick(field, KEY.Key_Return)
    assert maquette.shell.home.isEnabled()
    (commit := QInputMethodEvent()).setCommitString("日本")
    QApplication.sendEvent(field, commit)
    QTest.keyClick(field, KEY.Key_Return)
    maquette.wait_for_turn()
    assert "Make 日本" in maquette.model.last_told()
