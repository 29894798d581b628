"""Lays out one app: the top bar, the chat dock, the preview and code, and the build panel."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import QSplitter

from maquette.agent.chat import Chat
from maquette.agent.items import TurnProgressed
from maquette.app import App
from maquette.build.diagnostics import Diagnostic
from maquette.events import Summary
from maquette.host.data import AppData
from maquette.studio import Studio
from maquette_ui.app.board import Board
from maquette_ui.app.build_panel import BuildPanel
from maquette_ui.app.preview import Preview
from maquette_ui.app.size_menu import SizeButton
from maquette_ui.app.stage import Stage
from maquette_ui.app.tab_bar import TabBar
from maquette_ui.app.top_bar import TopBar
from maquette_ui.chat.dock import ChatDock
from maquette_ui.code.pane import CodePane
from maquette_ui.data.pane import DataPane
from maquette_ui.files.pane import FilesPane
from maquette_ui.history.pane import HistoryPane
from maquette_ui.home.thumbnails import save_thumbnail
from maquette_ui.look.widgets import Frame, column, row
from maquette_ui.network.pane import NetworkPane
from maquette_ui.services import Services

if TYPE_CHECKING:
    from maquette_ui.design.mode import DesignMode

CHAT_WIDTH = 380
PANEL_HEIGHT = 190


@dataclass(frozen=True)
class Opened:
    """What must be read from disk before an app's screen can be made."""

    app: App
    chat: Chat
    summary: Summary
    data: AppData

    @classmethod
    def read(cls, studio: Studio, app_id: str) -> "Opened":
        app = studio.app(app_id)
        return cls(app, studio.chat(app_id), app.summary(), app.data)


class AppView(Frame):
    def __init__(self, services: Services, opened: Opened, go_home: Callable[[], None]) -> None:
        super().__init__("surface")
        self.app = app = opened.app
        self._services = services
        self._tasks = services.tasks
        self.code = CodePane(services, app)
        self.preview = Preview(services, app, self.reveal, app.network)
        self.preview.complained.connect(app.sightings.heard)
        self.files = FilesPane(services, app, self.code.flush)
        self.stage = Stage(
            self.preview,
            self.code,
            {
                "files": lambda: self.files,
                "history": lambda: HistoryPane(services, app, self.flush),
                "data": lambda: DataPane(services, app, self.preview.replace_data),
                "network": lambda: NetworkPane(services, app, self.preview.reload),
            },
        )
        self.files.setParent(self.stage)
        self.files.hide()
        self.preview.blocked.show_secrets = show_network = partial(self.stage.set_mode, "network")
        self.panel = BuildPanel(services, app, self.reveal)
        self.board = Board(services, app)
        self.preview.cover_with(self.board)
        self.sizes = SizeButton(self.preview.viewport, self.board.setVisible)
        self.board.chosen.connect(self.sizes.choose)
        self.tabs = TabBar(services, app.id, self.stage, self.panel, self.preview, self.sizes)
        self.tabs.design.toggled.connect(self._set_designing)
        self.design: DesignMode | None = None
        """Made when it is first wanted."""
        self.chat = ChatDock(services, app, opened.chat, self)
        self.preview.failure.offer_fix(self.chat.fix)
        services.bus.listen(
            self, TurnProgressed, app.id, lambda e: self.preview.failure.fix.setEnabled(not e.activity)
        )
        self.top_bar = TopBar(services, app, opened.summary, self.flush, go_home, show_network)
        self.top_bar.windowTitleChanged.connect(self.setWindowTitle)
        self.setWindowTitle(opened.summary.title)

        work = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        work.addWidget(self.stage)
        work.addWidget(self.panel)
        work.setStretchFactor(0, 1)
        work.setSizes([1000, PANEL_HEIGHT])
        body = QSplitter(handleWidth=1, childrenCollapsible=False)
        body.addWidget(self.chat)
        self._right = row(column(self.tabs, work, gap=0), gap=0)
        body.addWidget(Frame("", self._right))
        body.setStretchFactor(1, 1)
        body.setSizes([CHAT_WIDTH, 1000])
        layout = column(self.top_bar, body, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.panel.hide()
        self.board.hide()
        QShortcut(QKeySequence("Ctrl+L"), self).activated.connect(self.chat.composer.setFocus)
        # The process starts while the first build runs.
        self.preview.sandbox.start()
        self._tasks.run(self, app.watch)

    def reveal(self, place: Diagnostic) -> None:
        if place.file:
            if self.stage.mode != "split":
                self.stage.set_mode("code")
            self.code.reveal(place.file, place.line, place.column)

    def flush(self, then: Callable[[], object]) -> None:
        """Call `then` once all that was typed is stored."""
        if self.design:
            self.design.settle(lambda: self.code.flush(then))
        else:
            self.code.flush(then)

    def screenshot(self) -> QImage:
        return self.preview.sandbox.grab().toImage()

    def settle(self, then: Callable[[], object]) -> None:
        """Store what is only on screen."""
        if self.preview.state == "ready" and self.preview.isVisible():
            save = partial(save_thumbnail, self.app.directory, self.screenshot())
            self._tasks.run(self, save, lambda _: self.flush(then))
        else:
            self.flush(then)

    def refresh(self) -> None:
        self._tasks.run(self, self.app.refresh)

    def release(self) -> None:
        self.chat.keep_unsent()
        self.preview.sandbox.end_renderer()
        self._tasks.run(self, self.app.unwatch)

    def _set_designing(self, active: bool) -> None:
        if self.design is None:
            from maquette_ui.design.mode import DesignMode

            self.design = DesignMode(self._services, self.app, self.preview, self.code, self.chat.composer)
            self._right.addWidget(self.design.panel)
        if active and self.stage.mode not in ("preview", "split"):
            self.stage.set_mode("preview")
        if active and self.board.isVisible():
            self.sizes.choose(self.preview.viewport.device)
        self.design.set_active(active)
