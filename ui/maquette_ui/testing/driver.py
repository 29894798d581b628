"""What the `maquette` fixture gives a test."""

import functools
import json
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWebEngineCore import QWebEngineFrame, QWebEnginePage
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget
from pytestqt.qtbot import QtBot

from maquette import events
from maquette.agent.providers import choice_from
from maquette.design.inspection import Inspection
from maquette.home import Home
from maquette.host import messages as m
from maquette.host.data import unpack
from maquette.host.net.approvals import host_name
from maquette.host.outcome import Outcome, not_compiled
from maquette.host.policy import FRAME_URL
from maquette_ui.app.preview import Preview
from maquette_ui.app.state import State
from maquette_ui.app.top_bar import TopBar
from maquette_ui.app.view import AppView
from maquette_ui.shell import Shell
from maquette_ui.testing.locator import Locator
from maquette_ui.testing.model import ScriptedModel
from maquette_ui.testing.stubs import Sent, Stubs
from maquette_ui.web.sandbox import Sandbox

TIMEOUT_MS = 30_000


class Driver:
    """Does what a designer does. Every step waits for its effect, never for a time."""

    def __init__(self, qtbot: QtBot, home: Path, resources: ExitStack) -> None:
        self.qtbot = qtbot
        self.home = home
        self.timeout_ms = TIMEOUT_MS
        self.console: list[str] = []
        """What apps have printed, as `level: text`."""
        self._resources = resources
        self._stubs: Stubs | None = None
        self._frozen = False
        self.start()

    def start(self) -> None:
        self.shell = Shell(Home(self.home))
        self.shell.start()
        self.window = self.shell.window
        self.shell.services.bus.listen(
            self.window, events.Logged, None, lambda line: self.console.append(f"{line.level}: {line.text}")
        )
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
        if gallery := self.shell.gallery:
            return self.wait(lambda: gallery.viewing)[1]
        return self.view.preview

    @property
    def top_bar(self) -> TopBar:
        return self.wait(lambda: self.shell.desk.side).top_bar

    @functools.cached_property
    def model(self) -> ScriptedModel:
        """From its first use, the window's model."""
        model = self._resources.enter_context(ScriptedModel())
        self.shell.services.models.use(choice_from(None, f"{model.url}/v1"))
        return model

    @property
    def outcome(self) -> Outcome:
        """How the newest revision fares in the preview, once that is known."""
        app, preview = self.view.app, self.preview
        self.wait(
            lambda: preview.revision == app.draft.history.head().revision and preview.state != "compiling"
        )
        if not (build := app.build()[1]).ok:
            return not_compiled(preview.revision, build)
        return self.wait(lambda: app.sightings.of(preview.revision))

    @property
    def storage(self) -> dict[str, str]:
        """The app's `localStorage`, as the host has it."""
        return {unpack(key): unpack(value) for key, value in self.view.app.data.areas["local"].items()}

    @property
    def requests(self) -> list[Sent]:
        """What reached the stubs."""
        return self._stubs.sent if self._stubs else []

    @property
    def draft(self) -> Path:
        return self.view.app.draft.folder.root

    def wait[T](self, condition: Callable[[], T | None], timeout_ms: int | None = None) -> T:
        """The first true value of `condition`."""
        found: list[T] = []

        def met() -> bool:
            if value := condition():
                found.append(value)
            return bool(found)

        self.qtbot.waitUntil(met, timeout=timeout_ms or self.timeout_ms)
        return found[0]

    def create(self, files: dict[str, str] | str, name: str = "App") -> None:
        """Make an app from its files, or from the text of App.tsx, and open it."""
        files = {"App.tsx": files} if isinstance(files, str) else files
        record = self.shell.studio.library.create(
            name, {p: text.encode() for p, text in files.items()}, "Created"
        )
        self._show(record.id)

    def open(self, path: Path | str) -> None:
        """Open a copy of a React file, a folder, a zip or a `.maquette` file."""
        self._show(self.shell.studio.take_in(Path(path))[0].id)

    def by_role(self, role: str, name: str | None = None) -> Locator:
        return Locator(self, role, name)

    def by_text(self, text: str) -> Locator:
        return Locator(self, None, text)

    def freeze(self) -> None:
        """Stop time and seed randomness. An app that is open starts again."""
        self._frozen = True
        if view := self.shell.view:
            view.preview.sandbox.run.frozen = True
            view.preview.reload()

    def advance(self, milliseconds: int) -> None:
        """Let frozen time pass."""
        self.wait_for_state("ready")
        assert self._frozen and self.ask(m.Advance(milliseconds=milliseconds)), "The app is not frozen."  # noqa: PT018

    def stub(self, url: str, body: object = "", *, status: int = 200, method: str = "GET") -> None:
        """Answer this address, and allow its host. From now on no request leaves this computer."""
        self._stubs = self._stubs or Stubs(self._resources)
        self._stubs.add(method, url, status, body)
        if view := self.shell.view:
            self._allow_stubs(view.app.id)

    def secret(self, name: str, value: str) -> None:
        """Give a value to a secret that the open app declares, and approve it for its hosts."""
        app = self.view.app
        declared = app.declared_secrets()
        assert name in declared, f"The app declares no secret called {name}."
        app.network.set_secret(declared[name], value)

    def screenshot(self, path: Path | str | None = None) -> QImage:
        """Of the app alone."""
        self.wait(lambda: self.preview.state != "compiling")
        self.ask(m.Find(role="none", name=None, index=0, focus=False))  # answered once the page is painted
        picture = self.view.screenshot()
        if path and not picture.save(str(path)):
            raise OSError(f"{path} could not be written.")
        return picture

    def ask(self, query: m.Query) -> str | None:
        """The frame's answer; None unless the app runs, and goes on running, meanwhile."""
        preview, answers = self.preview, list[m.Answered]()
        if preview.state != "ready":
            return None

        def heard(request: m.Request) -> None:
            if isinstance(request, m.Answered):
                answers.append(request)

        preview.sandbox.asked.connect(heard)
        try:
            preview.sandbox.send(query)
            self.wait(lambda: answers or preview.state != "ready")
        finally:
            preview.sandbox.asked.disconnect(heard)
        return answers[0].text if answers and not answers[0].failed else None

    def _show(self, app_id: str) -> None:
        def arrived(view: AppView) -> None:
            view.preview.sandbox.run.frozen = self._frozen

        self._allow_stubs(app_id)
        self.shell.desk.with_view(app_id, arrived)
        self.wait(lambda: self.shell.view and self.shell.view.app.id == app_id)

    def _allow_stubs(self, app_id: str) -> None:
        for origin in self._stubs.origins if self._stubs else ():
            self.shell.studio.app(app_id).network.approvals.decide(host_name(origin), "public")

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
        composer = (self.shell.desk.side.chat if self.shell.desk.side else self.shell.home).composer
        composer.field.setPlainText(prompt)
        QTest.keyClick(composer.field, Qt.Key.Key_Return)

    def wait_for_turn(self, timeout_ms: int | None = None) -> None:
        chat = self.wait(lambda: self.shell.desk.side).chat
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
        QTest.mouseClick(design.overlay, Qt.MouseButton.LeftButton, pos=self.centre(selector))
        # Not earlier: the old selection is also announced, whenever the page is laid out again.
        design.pointer.changed.connect(answers.append, Qt.ConnectionType.SingleShotConnection)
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
