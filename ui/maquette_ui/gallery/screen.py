"""The tiles of a folder's apps, and one of them running."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QStackedWidget

from maquette.gallery import Exhibit, Rescanned
from maquette.host.outcome import Outcome
from maquette.host.program import Program
from maquette.host.verdict import Verdict
from maquette_ui.app.preview import Preview
from maquette_ui.home.intake import Intake
from maquette_ui.home.thumbnails import shrunk
from maquette_ui.home.tiles import Tile, TileGrid
from maquette_ui.look.widgets import (
    NARROW,
    STRETCH,
    Button,
    Frame,
    Label,
    Line,
    column,
    restyle,
    row,
    tooltip,
)
from maquette_ui.services import Services
from maquette_ui.settings_menu import SettingsButton

NOTHING_YET = "There is no .tsx or .jsx app in this folder yet. Save one there, and it appears here."


class GalleryScreen(Frame):
    def __init__(
        self,
        services: Services,
        intake: Intake,
        folder: Path,
        go_home: Callable[[], None],
    ) -> None:
        super().__init__("surface")
        self.gallery = services.studio.gallery(folder)
        self.tiles: dict[Exhibit, Tile] = {}
        self.viewing: tuple[Exhibit, Preview] | None = None
        self._services = services
        self._pictured: dict[Exhibit, int] = {}
        self._busy = False
        root = self.gallery.folder.root
        self.setWindowTitle(root.name)
        self.title = Line(root.name, "title")
        self.title.setToolTip(tooltip(str(root)))
        self._back = Button("Back to the folder", self._close_preview, "quiet", "arrow-left", icon_only=True)
        self._home = Button("All apps", go_home, "quiet", "house", icon_only=True)
        live = self._live = Label("Watching this folder", "pill")
        restyle(live, tone="success")
        self._switch = Button("Switch folder", intake.browse_gallery, icon="folder-open")
        self._reload = Button(
            "Reload",
            lambda: self.viewing[1].reload() if self.viewing else None,
            "quiet",
            "rotate-cw",
            icon_only=True,
        )
        self._adopt = Button(
            "Edit a copy", lambda: intake.adopt(self.viewing[0]) if self.viewing else None, "primary"
        )
        items = (
            self._home,
            self._back,
            self.title,
            4,
            live,
            STRETCH,
            SettingsButton(services),
            self._reload,
            self._switch,
            self._adopt,
        )
        bar = Frame("bar", row(*items, margins=(10, 0, 12, 0)))
        bar.setFixedHeight(48)
        bar.setMinimumWidth(1)
        self.grid = TileGrid()
        self.message = Label("Looking for apps", "muted", wrap=True, centred=True)
        self.message.setMinimumHeight(320)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(Frame("", column(self.message, self.grid, STRETCH, margins=32)))
        self._pages = QStackedWidget()
        self._pages.addWidget(scroll)
        self.setLayout(column(bar, self._pages, gap=0))
        self._draw_bar()
        services.bus.listen(self, Rescanned, self.gallery.id, self._rescanned)
        services.tasks.run(self, self.gallery.watch)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._live.setVisible(self.width() >= NARROW)

    def release(self) -> None:
        self._close_preview()
        self._services.tasks.run(self, self.gallery.close)

    def refresh(self) -> None:
        self._services.tasks.run(self, self.gallery.scan)

    def _rescanned(self, event: Rescanned) -> None:
        self.message.setText(event.problem or NOTHING_YET)
        self.message.setVisible(not event.exhibits)
        if event.exhibits != list(self.tiles):
            self.tiles = {
                each: self.tiles.get(each)
                or Tile(each.name, "Waiting", QImage(), partial(self._view, each), {})
                for each in event.exhibits
            }
            self.grid.show_tiles(list(self.tiles.values()))
        if self.viewing and self.viewing[0] not in self.tiles:
            self._close_preview()
        self._picture_next()

    def _picture_next(self) -> None:
        """One at a time, and not while an app is on show: that one should have the machine."""
        stale = (each for each in self.tiles if self._pictured.get(each) != each.loose.snapshot.revision)
        if self._busy or self.viewing or not (exhibit := next(stale, None)):
            return
        self._busy, self._pictured[exhibit] = True, exhibit.loose.snapshot.revision
        pictures, renderer = [QImage()], self._services.renderer

        def render(program: Program, watch: float) -> Verdict:
            verdict, picture = renderer.photograph(program, watch)
            pictures.append(shrunk(picture) if verdict.status == "ready" else QImage())
            return verdict

        def pictured(outcome: Outcome | Exception) -> None:
            self._busy = False
            if tile := self.tiles.get(exhibit):
                errors = (
                    [str(outcome)] if isinstance(outcome, Exception) else [e.message for e in outcome.errors]
                )
                tile.describe(errors[0] if errors else "Ready", pictures[-1], "danger" if errors else "muted")
            self._picture_next()

        self._services.tasks.run(self, lambda: exhibit.check(render), pictured, pictured)

    def _view(self, exhibit: Exhibit) -> None:
        exhibit.viewed = True
        self.viewing = (exhibit, preview := Preview(self._services, exhibit, None))
        self._pages.setCurrentIndex(self._pages.addWidget(preview))
        self._services.tasks.run(preview, exhibit.refresh)
        self._draw_bar()

    def _close_preview(self) -> None:
        if self.viewing:
            (exhibit, preview), self.viewing = self.viewing, None
            exhibit.viewed = False
            preview.sandbox.end_renderer()
            self._pages.setCurrentIndex(0)
            preview.deleteLater()
            self._draw_bar()
            self._picture_next()

    def _draw_bar(self) -> None:
        self.title.setText(self.viewing[0].name if self.viewing else self.windowTitle())
        for widget in (self._back, self._reload, self._adopt):
            widget.setVisible(bool(self.viewing))
        for widget in (self._home, self._switch):
            widget.setVisible(not self.viewing)
