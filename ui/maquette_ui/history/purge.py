"""Chooses a deleted file to take out of the history."""

from functools import partial

from PySide6.QtWidgets import QListWidget, QWidget

from maquette.app import App
from maquette.drafts.purge import versions_with
from maquette_ui.look.sheet import Sheet
from maquette_ui.look.widgets import Button, Label, column, restyle
from maquette_ui.services import Services

ABOUT = (
    "Every copy of the file is erased from the history. This cannot be undone. Only deleted files are listed."
)


class PurgeSheet(Sheet):
    def __init__(self, parent: QWidget, services: Services, app: App) -> None:
        super().__init__(parent, "Purge a file", 480, 400)
        self._services = services
        self._app = app
        self.files, self.warning = QListWidget(), Label(wrap=True)
        self.files.setAccessibleName("Deleted files")
        self.files.setProperty("role", "card")
        self.files.currentTextChanged.connect(self._chosen)
        restyle(self.warning, tone="warning")
        self._purge = Button("Purge for good", self._perform, "danger")
        self._purge.setEnabled(False)
        self.present(
            column(Label(ABOUT, "muted", wrap=True), self.files, self.warning, margins=16),
            Button("Cancel", self.reject),
            self._purge,
        )
        services.tasks.run(self, app.draft.history.deleted_files, self.files.addItems)

    def _chosen(self, path: str) -> None:
        def warn(numbers: list[int]) -> None:
            if path == self.files.currentItem().text():
                listed = ", ".join(map(str, numbers))
                self.warning.setText(
                    f"These published versions have it, and go too: {listed}." * bool(numbers)
                )
                self._purge.setEnabled(True)

        self._purge.setEnabled(False)
        self._services.tasks.run(self, partial(versions_with, self._app.draft, path), warn)

    def _perform(self) -> None:
        path = self.files.currentItem().text()

        def purged(_: list[int]) -> None:
            self._services.toast.say(f"{path} is gone from the history.")
            self.accept()

        self._services.tasks.run(self, partial(self._app.purge, path), purged, self.complain)
