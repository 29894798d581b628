"""Where apps are made, opened, renamed, duplicated, deleted and recovered."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QBoxLayout, QMenu, QScrollArea

from maquette.agent.ask import Ask
from maquette.drafts.library import AppRecord, name_from
from maquette.events import Summary
from maquette.studio import Studio, Unreadable
from maquette.templates import FOLDER, TEMPLATES
from maquette_ui.chat.composer import Composer
from maquette_ui.home.intake import Intake
from maquette_ui.home.thumbnails import load_thumbnail
from maquette_ui.home.tiles import Tile, TileGrid, ago
from maquette_ui.look.dialogs import Question
from maquette_ui.look.widgets import NARROW, STRETCH, Button, Frame, Icon, Label, Line, clear, column, row
from maquette_ui.services import Services
from maquette_ui.settings_menu import SettingsButton

IDEAS = ["A habit tracker with streaks", "A pricing page with three plans", "A tip calculator"]
STATES = {"unpublished": "Draft", "published": "Published", "changed": "Changed"}
WIDTH = 1160
TEMPLATE_WIDTH = 140


@dataclass(frozen=True)
class _Shelf:
    apps: list[Summary | Unreadable]
    deleted: list[AppRecord]

    @classmethod
    def read(cls, studio: Studio) -> _Shelf:
        apps = sorted(
            studio.listing(), key=lambda app: -app.changed.timestamp() if isinstance(app, Summary) else 0
        )
        return cls(apps, studio.library.records(deleted=True))


class HomeScreen(Frame):
    relisted = Signal()

    def __init__(
        self, services: Services, intake: Intake, open_app: Callable[[str, Ask | None], None]
    ) -> None:
        super().__init__("surface")
        self._services = services
        self._studio = services.studio
        self._open = open_app
        self.shelf: _Shelf | None = None
        self._readings = 0
        self.composer = Composer(services, "A counter with a reset button")
        self.composer.setMaximumWidth(640)
        self.composer.field.takes = lambda data: self.composer.tray.paste(data) or intake.paste(data)
        QShortcut(
            QKeySequence.StandardKey.Paste, self, lambda: intake.paste(QApplication.clipboard().mimeData())
        )
        self.composer.submitted.connect(self._create)
        ideas = [Button(idea, partial(self._suggest, idea), "idea") for idea in IDEAS]
        self._ideas = row(STRETCH, *ideas, STRETCH)
        hero = column(
            Label("What would you like to make?", "hero", wrap=True, centred=True),
            Label(
                "Describe an app and watch it run. Or drop in a React file, a folder or a zip.",
                "muted",
                wrap=True,
                centred=True,
            ),
            16,
            middle := row(STRETCH, self.composer, STRETCH),
            4,
            self._ideas,
            margins=(0, 48, 0, 24),
        )
        middle.setStretch(1, 100)
        self.blank = Button("Blank app", lambda: self._create(None), icon="plus")
        opener = Button("Open", icon="folder-open")
        opener.setMenu(menu := QMenu(opener))
        menu.addAction("A file or zip…", QKeySequence.StandardKey.Open, intake.browse_files)
        menu.addAction("A project’s folder…", intake.browse_folder)
        menu.addAction("Watch a folder of apps…", intake.browse_gallery)
        self.grid, templates = TileGrid(), TileGrid(TEMPLATE_WIDTH, (2, 3, 6))
        templates.show_tiles(
            [
                Tile(title, about, QImage(str(FOLDER / f"{name}.png")), partial(self._create, None, name), {})
                for name, (title, about) in TEMPLATES.items()
            ]
        )
        starts = column(Label("Start from a template", "heading"), templates, gap=16, margins=(0, 0, 0, 16))
        self._none = Frame(
            "card",
            column(Label("The apps that you make will appear here.", "muted", centred=True), margins=40),
        )
        self.bin = Button("", None, "quiet", "trash-2")
        self.bin.setCheckable(True)
        self._deleted_rows = column(gap=4, margins=(16, 8, 8, 8))
        self.deleted = Frame("card", self._deleted_rows)
        self.bin.toggled.connect(self.deleted.setVisible)
        head = self._head = row(Label("Your apps", "heading"), row(STRETCH, self.bin, opener, self.blank))
        page = Frame(
            "",
            rows := column(
                hero,
                starts,
                head,
                self.deleted,
                self._none,
                self.grid,
                STRETCH,
                gap=16,
                margins=(32, 0, 32, 40),
            ),
        )
        self._rows = rows
        page.setMaximumWidth(WIDTH)
        centred = row(page)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(Frame("", centred))
        brand = row(
            Icon("sparkles", "accent", 18),
            Label("Maquette", "title"),
            STRETCH,
            SettingsButton(services),
            margins=(16, 0, 12, 0),
        )
        bar = Frame("bar", brand)
        bar.setFixedHeight(48)
        self.setLayout(column(bar, scroll, gap=0))
        for widget in (self.deleted, self._none, self.bin):
            widget.hide()

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        narrow, Direction = self.width() < NARROW, QBoxLayout.Direction
        self._ideas.setDirection(Direction.TopToBottom if narrow else Direction.LeftToRight)
        self._head.setDirection(
            Direction.TopToBottom if narrow and self.bin.isVisibleTo(self) else Direction.LeftToRight
        )
        self._rows.setContentsMargins(side := 16 if narrow else 32, 0, side, 40)

    def refresh(self) -> None:
        reading = self._readings = self._readings + 1
        self._services.tasks.run(self, lambda: _Shelf.read(self._studio), partial(self._draw, reading))

    def _draw(self, reading: int, shelf: _Shelf) -> None:
        if reading != self._readings:
            return
        if shelf == self.shelf:
            self._illustrate(zip(self.grid.tiles, shelf.apps, strict=False))
            return
        self.shelf = shelf
        self.relisted.emit()
        self.grid.show_some(len(shelf.apps), lambda index: self._tile(shelf.apps[index]))
        self._none.setVisible(not shelf.apps)
        self.bin.label(f"Deleted ({len(shelf.deleted)})")
        self.bin.setVisible(bool(shelf.deleted))
        self.bin.setChecked(self.bin.isChecked() and bool(shelf.deleted))
        self._fit()
        clear(self._deleted_rows)
        for record in shelf.deleted:
            when = Label(f"Deleted {ago(record.deleted)}" if record.deleted else "", "small")
            recover = Button(
                "Recover", partial(self._change, self._studio.library.recover, record.id), icon="undo-2"
            )
            self._deleted_rows.addWidget(Frame("", row(Line(record.name, "strong"), when, STRETCH, recover)))

    def _tile(self, app: Summary | Unreadable) -> Tile:
        detail = f"{STATES[app.state]} · {ago(app.changed)}" if isinstance(app, Summary) else app.error
        actions = {
            "Rename…": partial(self._rename, app),
            "Duplicate": partial(self._change, self._studio.duplicate, app.id),
            "Delete": partial(self._delete, app.id),
        }
        tile = Tile(app.name, detail, QImage(), partial(self._open, app.id, None), actions)
        self._illustrate([(tile, app)])
        return tile

    def _illustrate(self, tiles: Iterable[tuple[Tile, Summary | Unreadable]]) -> None:
        for tile, app in tiles:
            load = partial(load_thumbnail, self._studio.library.directory(app.id))
            self._services.tasks.run(tile, load, tile.picture.change)

    def _suggest(self, idea: str) -> None:
        self.composer.field.clear()
        self.composer.field.insertPlainText(idea)
        self.composer.setFocus()

    def _create(self, ask: Ask | None, template: str = "blank") -> None:
        def ended(result: AppRecord | Exception) -> None:
            self.setEnabled(True)
            if isinstance(result, Exception):
                self._services.toast.complain(result)
                return
            if ask:
                self.composer.clear(ask)
            self._open(result.id, ask)

        self.setEnabled(False)
        studio, name = (
            self._studio,
            TEMPLATES[template][0] if template in TEMPLATES else name_from(ask.text if ask else ""),
        )
        self._services.tasks.run(
            self, lambda: studio.create(studio.library.free_name(name), template), ended, ended
        )

    def _rename(self, app: Summary | Unreadable) -> None:
        rename = partial(self._studio.library.rename, app.id)
        Question(self, self._services.tasks, "Rename the app", "Rename", rename, app.name).accepted.connect(
            self.refresh
        )

    def _delete(self, app_id: str) -> None:
        def deleted(record: AppRecord) -> None:
            self.refresh()
            self._services.toast.say(
                f"Deleted “{record.name}”.", partial(self._change, self._studio.library.recover, app_id)
            )

        self._services.tasks.run(self, lambda: self._studio.delete(app_id), deleted)

    def _change(self, operation: Callable[[str], AppRecord], app_id: str) -> None:
        self._services.tasks.run(self, lambda: operation(app_id), lambda _: self.refresh())
