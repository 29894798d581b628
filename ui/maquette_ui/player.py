"""`maquette play`: the published version in a pywebview window, inside the preview's own sandbox."""

import os
import signal
from contextlib import ExitStack, closing
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWebEngineCore import QWebEngineSettings
from PySide6.QtWidgets import QApplication

from maquette import events
from maquette.app import App
from maquette.build.diagnostics import Diagnostic
from maquette.drafts.versions import Version
from maquette.errors import MaquetteError, explain
from maquette.home import Home
from maquette.host.data import AppData
from maquette.host.messages import Blocked, Request
from maquette.host.program import Program
from maquette.host.verdict import Verdict
from maquette.settings import SettingsFile
from maquette.studio import Studio
from maquette_ui.app.failure import FailureCard
from maquette_ui.app.requests import Requests
from maquette_ui.bus import Bus
from maquette_ui.collector import Collector
from maquette_ui.look.dialogs import Toast
from maquette_ui.look.theme import Theme
from maquette_ui.look.widgets import Button, Frame, Icon, Label, column, row
from maquette_ui.network.bar import AskingBar
from maquette_ui.tasks import Tasks
from maquette_ui.web import chromium
from maquette_ui.web.renderer import HiddenRenderer
from maquette_ui.web.sandbox import TICK_MS, Sandbox

SYNC_MS, PARTING_MS = 500, 200
FLAGS = "QTWEBENGINE_CHROMIUM_FLAGS"


class Player(Frame):
    def __init__(self, app: App, data: AppData, tasks: Tasks, theme: Theme) -> None:
        super().__init__("surface")
        self._app = app
        self._tasks = tasks
        self._theme = theme
        self.sandbox = Sandbox(tasks, TICK_MS, "asks")
        self.sandbox.run.data = data
        self.bar = AskingBar(tasks, app.network, self.reload)
        self.news, self._again = Label(wrap=True), Button("Reload", self.reload)
        line = row(Icon("info", "warning"), self.news, self._again, margins=(12, 6, 8, 6))
        line.setStretch(1, 1)
        self._banner = Frame("caution", line)
        self.absence = Label(role="muted", wrap=True, centred=True)
        self.setLayout(column(self._banner, self.bar, self.sandbox, self.absence, gap=0))
        self.absence.hide()
        self._banner.hide()
        self.toast, self.failure = Toast(self), FailureCard(self, self.reload, None)
        self._requests = Requests(self.sandbox, self.toast)
        self.sandbox.asked.connect(self._asked)
        self.sandbox.judged.connect(self._judged)
        theme.changed.connect(self._follow_theme)
        self._follow_theme()
        QShortcut(
            QKeySequence("Ctrl+R"), self, self.reload, context=Qt.ShortcutContext.WidgetWithChildrenShortcut
        )
        self._clock = QTimer(self, interval=SYNC_MS)
        self._clock.timeout.connect(self._sync)
        self._clock.start()
        self.sandbox.start()
        self.reload()

    def reload(self) -> None:
        self.failure.hide()
        self.bar.reset()
        self._tasks.run(self, self._app.published_program, self._mount, self._absent)

    def set_asleep(self, asleep: bool) -> None:
        self.sandbox.set_asleep(asleep)
        (self._clock.stop if asleep else self._clock.start)()

    def _mount(self, program: Program) -> None:
        self.absence.hide()
        self.sandbox.show()
        self.sandbox.run.mount(program)

    def _absent(self, error: Exception) -> None:
        self.sandbox.run.unmount()
        self.sandbox.hide()
        self.absence.setText(explain(error))
        self.absence.show()

    def _follow_theme(self) -> None:
        self.sandbox.run.set_dark(self._theme.dark)

    def _sync(self) -> None:
        self.sandbox.run.sync_data()
        self.bar.review()
        self._tasks.run(self, self._app.draft.versions.published, self._compare, lambda _: None)

    def _compare(self, live: Version | None) -> None:
        """A new version is not forced on someone in the middle of their work."""
        running = self.sandbox.run.program
        if live and self.absence.isVisible():
            self.reload()
        self.news.setText(
            f"Version {live.number} is live now." if live else "This app is no longer published."
        )
        self._again.setVisible(live is not None)
        self._banner.setVisible(running is not None and (not live or live.revision != running.revision))

    def _asked(self, request: Request) -> None:
        if isinstance(request, Blocked):
            self.bar.add(request)

    def _judged(self, _: Program, verdict: Verdict) -> None:
        self.failure.describe(
            "runtime-failed", [] if verdict.status == "ready" else [Diagnostic(message=verdict.message)]
        )
        self.failure.place()


def play(home: Home, name: str) -> int:
    application = chromium.application(software=SettingsFile(home).for_starting().software)
    with ExitStack() as stack:
        stack.callback(QCoreApplication.sendPostedEvents, None, QEvent.Type.DeferredDelete)
        stack.enter_context(closing(Collector()))
        bus, tasks = stack.enter_context(closing(Bus())), Tasks()
        studio = stack.enter_context(closing(Studio(home, HiddenRenderer(tasks), bus.post)))
        app = studio.named(name)
        title = app.published_title()
        data = stack.enter_context(app.published_data())
        stack.enter_context(closing(tasks))
        # Chromium reads its flags here, once, before pywebview can add any.
        player = Player(app, data, tasks, Theme(studio.settings.for_starting().appearance))
        stack.callback(player.deleteLater)
        tasks.failed.connect(player.toast.complain)
        bus.listen(
            player, events.Troubled, app.id, lambda event: player.toast.complain(MaquetteError(event.message))
        )
        _run_window(application, title, player)
    return 0


def _run_window(application: QApplication, title: str, player: Player) -> None:
    os.environ["QT_API"], flags = "pyside6", os.environ[FLAGS]
    import webview

    window = webview.create_window(title, html="<!doctype html>", width=1280, height=800, min_size=(320, 320))
    assert window

    def install() -> None:
        """pywebview's own page has a bridge to Python and none of our guards, so it is set aside."""
        os.environ[FLAGS] = flags
        native: Any = window.native
        unused = native.takeCentralWidget()
        unused.setParent(native)
        unused.settings().setAttribute(QWebEngineSettings.WebAttribute.JavascriptEnabled, False)
        unused.page().loadFinished.disconnect()
        unused.stop()
        unused.hide()
        native.setCentralWidget(player)
        player.sandbox.setFocus()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: native.close())

    def part() -> None:
        """The app's last writes are still on their way."""
        loop = QEventLoop(application)
        QTimer.singleShot(PARTING_MS, loop.quit)
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        player.sandbox.end_renderer()

    window.events.before_show += install
    window.events.closing += part
    webview.start(gui="qt", private_mode=True)
