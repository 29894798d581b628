"""Chooses what to export, and says first what will not work in it."""

import re
from functools import partial
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from maquette.app import App
from maquette.errors import explain
from maquette.exporting import export, parcel
from maquette_ui.look.sheet import Sheet
from maquette_ui.look.widgets import STRETCH, Button, Frame, Icon, Label, Segments, Switch, column, row
from maquette_ui.services import Services

# Each one's name, its file's ending, and what it is.
KINDS: dict[export.Kind, tuple[str, str, str]] = {
    "html": ("HTML file", ".html", "The published version as one file, which opens from disk."),
    "site": ("Site", "", "The published version as a folder for any web host."),
    "vite": ("Vite project", "", "The published version’s code, for a developer to carry on."),
    "maquette": (
        "Whole app",
        parcel.SUFFIX,
        "The draft and its history, for another Maquette. Secrets and approvals are never in it.",
    ),
}


class ExportSheet(Sheet):
    def __init__(self, parent: QWidget, services: Services, app: App, name: str) -> None:
        super().__init__(parent, "Export", 520, 440)
        self._services = services
        self._app = app
        self._name = re.sub(r"[^\w -]+", " ", name).strip() or "App"
        self._kind: export.Kind = "html"
        self._found: list[str] | Exception | None = None
        self.about, self.caveats = Label(wrap=True), Label(wrap=True)
        self._warning = Frame(
            "warning",
            column(
                row(Icon("triangle-alert", "warning"), Label("Without Maquette", "strong"), STRETCH),
                self.caveats,
                margins=12,
            ),
        )
        self.extras = {extra: Switch(f"Include {extra}") for extra in get_args(parcel.Extra)}
        self._extras = Frame(
            "",
            column(
                *(row(switch, Label(switch.accessibleName()), STRETCH) for switch in self.extras.values()),
                gap=12,
            ),
        )
        kinds = Segments(
            [words for words, *_ in KINDS.values()], lambda index: self._choose(list(KINDS)[index])
        )
        self.confirm = Button("Export…", self._browse, "primary")
        self.present(
            column(row(kinds, STRETCH), self.about, self._warning, self._extras, STRETCH, gap=14, margins=16),
            Button("Cancel", self.reject),
            self.confirm,
        )
        self._choose("html")
        services.tasks.run(self, partial(export.caveats, app), self._learn, self._learn)

    def export_to(self, out: Path) -> None:
        def done(_: None) -> None:
            self._services.toast.say(f"Exported to {out}")
            self.accept()

        def failed(error: Exception) -> None:
            self.confirm.setEnabled(True)
            self.complain(error)

        extras = [extra for extra, switch in self.extras.items() if switch.isChecked()]
        self.confirm.setEnabled(False)
        self._services.tasks.run(
            self, partial(export.export, self._app, out, self._kind, extras), done, failed
        )

    def _learn(self, found: list[str] | Exception) -> None:
        self._found = found
        self._choose(self._kind)

    def _choose(self, kind: export.Kind) -> None:
        self._kind, whole = kind, kind == "maquette"
        caveats = self._found if isinstance(self._found, list) else []
        self.about.setText(KINDS[kind][2])
        self.caveats.setText("\n\n".join(caveats))
        self._warning.setVisible(bool(caveats) and not whole)
        self._extras.setVisible(whole)
        self.problem.setText(explain(self._found) if isinstance(self._found, Exception) and not whole else "")
        self.confirm.setEnabled(whole or isinstance(self._found, list))

    def _browse(self) -> None:
        folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        suggested = (folder if folder.is_dir() else Path.home()) / (self._name + KINDS[self._kind][1])
        if name := QFileDialog.getSaveFileName(self, "Export as", str(suggested))[0]:
            self.export_to(Path(name))
