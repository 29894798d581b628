"""Every way that work gets in: dropped, pasted, picked, or named on the command line."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QFileDialog, QWidget

from maquette.drafts.library import AppRecord
from maquette.errors import MaquetteError, explain
from maquette.gallery import Exhibit
from maquette.importing.loose import looks_like_an_app
from maquette.importing.project import NotOneApp
from maquette_ui.look.drops import local_paths
from maquette_ui.services import Services


class Intake:
    def __init__(
        self,
        services: Services,
        window: QWidget,
        open_app: Callable[[str], None],
        open_gallery: Callable[[Path], None],
        go_home: Callable[[], None],
    ) -> None:
        self._services = services
        self._studio = services.studio
        self._window = window
        self._open_app = open_app
        self._open_gallery = open_gallery
        self._go_home = go_home

    def take(self, paths: Sequence[Path]) -> None:
        def failed(error: Exception) -> None:
            if isinstance(error, NotOneApp) and paths[0].is_dir():
                self._open_gallery(paths[0])
            else:
                self._services.toast.complain(error)

        if len(paths) == 1:
            self._services.tasks.run(
                self._window, lambda: self._studio.take_in(paths[0]), self._taken, failed
            )
        else:
            self._services.tasks.run(self._window, lambda: self._take_each(paths), self._told)

    def paste(self, data: QMimeData) -> bool:
        """Whether the clipboard held files or an app's code."""
        if paths := local_paths(data):
            self.take(paths)
        elif looks_like_an_app(code := data.text()):
            self._services.tasks.run(self._window, lambda: (self._studio.paste(code), ""), self._taken)
        else:
            return False
        return True

    def adopt(self, exhibit: Exhibit) -> None:
        name, studio = Path(exhibit.name).stem, self._studio
        self._services.tasks.run(
            self._window,
            lambda: (studio.adopt(exhibit.loose, studio.library.free_name(name)), ""),
            self._taken,
        )

    def browse_files(self) -> None:
        kinds = "React files and archives (*.tsx *.jsx *.ts *.js *.zip *.maquette)"
        if names := QFileDialog.getOpenFileNames(self._window, "Open as an app", "", kinds)[0]:
            self.take([Path(name) for name in names])

    def browse_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Open a folder as an app"):
            self.take([Path(name)])

    def browse_gallery(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Watch a folder of apps"):
            self._open_gallery(Path(name))

    def _taken(self, taken: tuple[AppRecord, str]) -> None:
        record, notice = taken
        self._open_app(record.id)
        if notice:
            self._services.toast.say(f"Imported “{record.name}”. {notice}", stays=True)

    def _take_each(self, paths: Sequence[Path]) -> str:
        made, remarks = 0, []
        for path in paths:
            try:
                remarks.append(self._studio.take_in(path)[1])
                made += 1
            except (MaquetteError, OSError) as error:
                remarks.append(explain(error))
        return " ".join(filter(None, [f"Imported {made} of {len(paths)}.", *remarks]))[:600]

    def _told(self, words: str) -> None:
        self._go_home()
        self._services.toast.say(words, stays=True)
