"""Lays out a preview pane: the running draft, the pages that can cover it, and the build panel."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QSplitter

from maquette.agent.items import TurnProgressed
from maquette.app import App
from maquette.build.diagnostics import Diagnostic
from maquette_ui.app.board import Board
from maquette_ui.app.build_panel import BuildPanel
from maquette_ui.app.content import Content
from maquette_ui.app.preview import Preview
from maquette_ui.app.size_menu import SizeButton
from maquette_ui.app.sketch import SketchLayer
from maquette_ui.app.stage import Stage
from maquette_ui.app.tab_bar import TabBar
from maquette_ui.chat.dock import ChatDock
from maquette_ui.code.pane import CodePane
from maquette_ui.data.pane import DataPane
from maquette_ui.files.pane import FilesPane
from maquette_ui.history.pane import HistoryPane
from maquette_ui.home.thumbnails import save_thumbnail
from maquette_ui.look.beside import Beside
from maquette_ui.look.widgets import Frame, column
from maquette_ui.network.pane import NetworkPane
from maquette_ui.services import Services
lazy from maquette_ui.design.mode import DesignMode

PAINT_MS = 150
PANEL_HEIGHT, DESIGN_WIDTH = 190, 288


class AppView(Content):
    def __init__(self, services: Services, app: App, chat: ChatDock) -> None:
        super().__init__(services, app)
        self.chat = chat
        self._tasks = services.tasks
        self.code = CodePane(services, app)
        self.preview = Preview(services, app, self.reveal, app.network)
        self.preview.complained.connect(app.sightings.heard)
        self.sketch = SketchLayer(services, app, self.preview)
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
        self.preview.blocked.show_secrets = partial(self.stage.set_mode, "network")
        self.panel = BuildPanel(services, app, self.reveal)
        self.preview.shown.connect(self.panel.describe)
        self.board = Board(services, app)
        self.preview.cover_with(self.board)
        self.sizes = SizeButton(self.preview.viewport, self.board.setVisible)
        self.board.chosen.connect(self.sizes.choose)
        self.tabs = TabBar(self.stage, self.panel, self.preview, self.sizes)
        self.sketch.drawn.connect(lambda: self.tabs.show_state(False))
        self.sketch.cleared.connect(lambda: self.tabs.show_state(True))
        self.tabs.design.toggled.connect(self._set_designing)
        self.design: DesignMode | None = None
        """Made when it is first wanted."""
        self.preview.failure.offer_fix(self.chat.fix)
        services.bus.listen(
            self, TurnProgressed, app.id, lambda e: self.preview.failure.fix.setEnabled(not e.activity)
        )

        work = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        work.addWidget(self.stage)
        work.addWidget(self.panel)
        work.setStretchFactor(0, 1)
        work.setSizes([1000, PANEL_HEIGHT])
        self._design_rows = column()
        self._designing = Frame("", self._design_rows)
        main = Frame("", column(self.tabs, work, gap=0))
        self.setLayout(column(Beside(main, self._designing, DESIGN_WIDTH, 0.45, after=True)))
        self._designing.hide()
        self.panel.hide()
        self.board.hide()

    @cached_property
    def files(self) -> FilesPane:
        return FilesPane(self._services, self.app, self.code.flush)

    def wake(self) -> None:
        self.preview.sandbox.set_asleep(False)
        super().wake()

    def sleep(self) -> None:
        super().sleep()
        self.sketch.clear()
        self.preview.sandbox.set_asleep(True)

    def arm(self, armed: bool) -> None:
        self.tabs.arm(armed)

    def take_keys(self) -> None:
        in_front = self.code.surface if self.stage.mode == "code" else self.preview.sandbox
        (in_front if in_front and in_front.isEnabled() else self).setFocus()

    def reveal(self, place: Diagnostic) -> None:
        if place.file:
            if self.stage.mode != "split":
                self.stage.set_mode("code")
            self.code.reveal(place.file, place.line, place.column)

    def flush(self, then: Callable[[], object]) -> None:
        if self.design:
            self.design.settle(lambda: self.code.flush(then))
        else:
            self.code.flush(then)

    def screenshot(self) -> QImage:
        return self.preview.sandbox.grab().toImage()

    def when_drawn(self, then: Callable[[], object]) -> None:
        """A preview that has just been woken or opened has nothing to show yet."""
        if self.preview.state == "compiling" or not self.preview.isVisible():
            QTimer.singleShot(PAINT_MS, self, partial(self.when_drawn, then))
        else:
            then()

    def settle(self, then: Callable[[], object]) -> None:
        if self.preview.state == "ready" and self.preview.isVisible():
            save = partial(save_thumbnail, self.app.directory, self.screenshot())
            self._tasks.run(self, save, lambda _: self.flush(then))
        else:
            self.flush(then)

    def release(self) -> None:
        super().release()
        self.preview.sandbox.end_renderer()

    def _make_design(self, kind: type[DesignMode]) -> None:
        if self.design is None:
            self.design = kind(self._services, self.app, self.preview, self.code, self.chat.composer)
            self._design_rows.addWidget(self.design.panel)
            self._set_designing(self.tabs.design.isChecked())

    def _set_designing(self, active: bool) -> None:
        if self.design is None:
            self._tasks.run(self, lambda: DesignMode, self._make_design)  # naming it loads it
            return
        if active and self.stage.mode not in ("preview", "split"):
            self.stage.set_mode("preview")
        if active and self.board.isVisible():
            self.sizes.choose(self.preview.viewport.device)
        self._designing.setVisible(active)
        self.design.set_active(active)
