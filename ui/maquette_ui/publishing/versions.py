"""The published versions, and the way back to one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from maquette import publishing
from maquette.app import App
from maquette.drafts.versions import Version
from maquette_ui.home.tiles import ago
from maquette_ui.look.sheet import Sheet
from maquette_ui.look.widgets import (
    STRETCH,
    Button,
    Frame,
    Label,
    Line,
    clear,
    column,
    restyle,
    row,
    scrolling,
    tooltip,
)
from maquette_ui.services import Services

LISTED = 100


class VersionsSheet(Sheet):
    def __init__(self, parent: QWidget, services: Services, app: App) -> None:
        super().__init__(parent, "Versions", 620, 480)
        self._services = services
        self._app = app
        self._rows = column()
        self._unpublish = Button("Unpublish", partial(self._change, publishing.unpublish))
        self.present(
            column(scrolling(Frame("", column(self._rows, STRETCH, margins=16)))),
            self._unpublish,
            Button("Done", self.accept, "primary"),
        )
        self._read()

    def _read(self) -> None:
        versions = self._app.draft.versions
        self._services.tasks.run(
            self, lambda: (versions.all(), versions.published()), self._show, self.complain
        )

    def _show(self, read: tuple[list[Version], Version | None]) -> None:
        versions, live = read
        clear(self._rows)
        self._unpublish.setEnabled(live is not None)
        if not versions:
            self._rows.addWidget(Label("Nothing has been published yet.", "muted", centred=True))
        for version in versions[:LISTED]:
            detail = Line(
                " · ".join(filter(None, [ago(version.created), " ".join(version.note.split())])), "small"
            )
            detail.setToolTip(version.note and tooltip(version.note))
            line = row(
                column(Label(f"Version {version.number}", "strong"), detail, gap=1), margins=(12, 8, 8, 8)
            )
            line.setStretch(0, 1)
            if version == live:
                line.addWidget(pill := Label("Live", "pill"))
                restyle(pill, tone="success")
            else:
                if version.data_kept:
                    line.addWidget(self._button(version, with_data=True))
                line.addWidget(self._button(version, with_data=False))
            self._rows.addWidget(Frame("card", line))

    def _button(self, version: Version, *, with_data: bool) -> Button:
        roll = partial(publishing.roll_back, number=version.number, with_data=with_data)
        button = Button(
            "With its data" if with_data else "Make it live", partial(self._change, roll), "quiet" * with_data
        )
        button.setAccessibleName(f"Make version {version.number} live" + " with its data" * with_data)
        if with_data and version.data_kept:
            button.setToolTip(
                f"Also brings back the data as it was when this version was replaced,"
                f" {ago(version.data_kept)}. Today’s data is kept with the live version."
            )
        return button

    def _change(self, change: Callable[[App], Version]) -> None:
        self._services.tasks.run(self, partial(change, self._app), lambda _: self._read(), self.complain)
