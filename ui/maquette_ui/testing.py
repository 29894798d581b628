"""A pytest plugin: the `maquette` fixture drives the real window, on a data folder of its own."""

import json
import logging
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWebEngineCore import QWebEngineFrame, QWebEnginePage
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget
from pytestqt.qtbot import QtBot

from maquette.agent.providers import SERVICES
from maquette.design.inspection import Inspection
from maquette.home import Home
from maquette.host.policy import FRAME_URL
from maquette_ui.app.preview import Preview
from maquette_ui.app.state import State
from maquette_ui.app.view import AppView
from maquette_ui.shell import Shell
from maquette_ui.web import chromium
from maquette_ui.web.sandbox import Sandbox

TIMEOUT_MS = 30_000

T = TypeVar("T")


class Driver:
    """Does what a designer does. Every step waits for its effect, never for a time."""

    def __init__(self, qtbot: QtBot, home: Path) -> None:
        self.qtbot = qtbot
        self.home = home
        self.start()

    def start(self) -> None:
        self.shell = Shell(Home(self.home))
        self.shell.start()
        self.window = self.shell.window
        QTest.qWaitForWindowExposed(self.window)
        self.window.activateWindow()

    def quit(self) -> None:
        self.window.close()
        self.wait(lambda: not self.window.isVisible())
        self.shell.close()

    def restart(self) -> None:
        self.quit()
        self.start()

    @property
    def view(self) -> AppView:
        return self.wait(lambda: self.shell.view)

    @property
    def preview(self) -> Preview:
        """The open app's, or that of the app on show in a gallery."""
        screen = self.wait(lambda: self.shell.screen)
        return screen.preview if isinstance(screen, AppView) else self.wait(lambda: screen.viewing)[1]

    @property
    def draft(self) -> Path:
        return self.view.app.draft.folder.root

    def wait(self, condition: Callable[[], T | None], timeout_ms: int = TIMEOUT_MS) -> T:
        """The first true value of `condition`."""
        found: list[T] = []

        def met() -> bool:
            if value := condition():
                found.append(value)
            return bool(found)

        self.qtbot.waitUntil(met, timeout=timeout_ms)
        return found[0]

    def create(self, files: dict[str, str] | str, name: str = "App") -> None:
        """Make an app from its files, or from the text of App.tsx, and open it."""
        files = {"App.tsx": files} if isinstance(files, str) else files
        record = self.shell.studio.library.create(
            name, {p: text.encode() for p, text in files.items()}, "Created"
        )
        self.shell.open(record.id)
        self.wait(lambda: self.shell.view and self.shell.view.app.id == record.id)

    def write(self, path: str, text: str) -> None:
        """Save a file as an outside editor would, and wait until the preview has heard of it."""
        before = self.wait(lambda: self.view.preview.revision)
        (self.draft / path).parent.mkdir(parents=True, exist_ok=True)
        (self.draft / path).write_text(text, "utf-8")
        self.wait(lambda: self.view.preview.revision > before)

    def press(self, name: str, within: QWidget | None = None) -> None:
        """Click the visible button with this accessible name."""

        def button() -> QAbstractButton | None:
            buttons = (within or QApplication.activeModalWidget() or self.window).findChildren(
                QAbstractButton
            )
            return next(
                (b for b in buttons if b.accessibleName() == name and b.isVisible() and b.isEnabled()), None
            )

        QTest.mouseClick(self.wait(button), Qt.MouseButton.LeftButton)

    def say(self, prompt: str) -> None:
        """Type a message on the screen in front, and send it."""
        composer = (self.shell.view.chat if self.shell.view else self.shell.home).composer
        composer.field.setPlainText(prompt)
        QTest.keyClick(composer.field, Qt.Key.Key_Return)

    def wait_for_turn(self, timeout_ms: int = TIMEOUT_MS) -> None:
        chat = self.view.chat
        self.wait(lambda: chat.log.items and chat.composer.send.isVisible(), timeout_ms)

    def publish(self) -> None:
        """Go through the dialog, and wait until the version is live."""
        self.press("Publish")
        self.press("Publish", self.wait(QApplication.activeModalWidget))
        self.wait(lambda: not QApplication.activeModalWidget())

    def wait_for_state(self, state: State) -> None:
        self.wait(lambda: self.view.preview.state == state)

    def wait_for_text(self, text: str) -> None:
        self.wait(lambda: text in (self.in_app("document.body?.innerText") or ""))

    def in_app(self, expression: str, sandbox: Sandbox | None = None) -> Any:
        """The value of a JavaScript expression in the app's frame; None while there is no frame."""
        frames = (sandbox or self.preview.sandbox).page().mainFrame().children()
        arrived = frames and frames[0].url().toString().startswith(FRAME_URL)
        return self.evaluate(frames[0], expression) if arrived else None

    def in_editor(self, expression: str) -> Any:
        """The same in the editor's page, where `editor` and `monaco` are defined."""
        page = self.wait(lambda: self.view.code.surface).page()
        self.wait(lambda: self.evaluate(page, "Boolean(globalThis.editor?.getModel?.())"))
        return self.evaluate(page, expression)

    def click(self, selector: str) -> None:
        """Click an element of the app with the mouse."""
        QTest.mouseClick(self.preview.sandbox.canvas, Qt.MouseButton.LeftButton, pos=self.centre(selector))

    def pick(self, selector: str) -> Inspection:
        """Turn design mode on, and select an element of the app."""
        self.view.tabs.design.setChecked(True)
        design, answers = self.wait(lambda: self.view.design), list[bool]()
        self.wait(lambda: self.in_app("innerWidth") == self.preview.viewport.page.width())
        design.pointer.changed.connect(answers.append, Qt.ConnectionType.SingleShotConnection)
        QTest.mouseClick(design.overlay, Qt.MouseButton.LeftButton, pos=self.centre(selector))
        return self.wait(lambda: design.pointer.selected if answers else None)

    def centre(self, selector: str) -> QPoint:
        """Where an element is in the preview, once it has been painted."""
        element = f"document.querySelector({json.dumps(selector)})"
        self.wait(lambda: self.in_app(f"Boolean({element})"))
        self.in_app(
            "(globalThis.painted = false,"
            " requestAnimationFrame(() => requestAnimationFrame(() => painted = true)))"
        )
        self.wait(lambda: self.in_app("painted"))
        box = self.in_app(f"{element}.getBoundingClientRect()")
        centre = QPoint(int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2))
        return centre * self.preview.sandbox.zoomFactor()

    def type_over(self, old: str, new: str) -> None:
        """Select a passage in Monaco, and type in its place."""
        self.in_editor(
            f"(editor.setSelection(editor.getModel().findMatches({json.dumps(old)})[0].range),"
            " editor.focus())"
        )
        surface = self.wait(lambda: self.view.code.surface)
        surface.setFocus()
        QTest.keyClicks(surface.canvas, new)
        self.wait(lambda: new in self.in_editor("editor.getValue()"))

    def evaluate(self, target: QWebEngineFrame | QWebEnginePage, expression: str) -> Any:
        answers: list[str] = []
        target.runJavaScript(f"JSON.stringify({expression})", 0, answers.append)
        # A frame that is replaced meanwhile never answers.
        self.wait(lambda: answers or (isinstance(target, QWebEngineFrame) and not target.isValid()))
        return json.loads("".join(answers) or "null")


def pytest_configure() -> None:
    chromium.prepare()


@pytest.fixture
def maquette(
    qtbot: QtBot, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, caplog: pytest.LogCaptureFixture
) -> Iterator[Driver]:
    for name in [name for service in SERVICES.values() for name in service.variables if name in os.environ]:
        monkeypatch.delenv(name)
    driver = Driver(qtbot, tmp_path / "maquette")
    yield driver
    driver.quit()
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "Maquette logged errors"
