"""The menu of what can be done with the published app."""

from functools import partial

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QMenu

from maquette import launcher
from maquette.app import App
from maquette.events import Summary
from maquette_ui.code.pane import Flusher
from maquette_ui.look.widgets import Button
from maquette_ui.publishing.versions import VersionsSheet
from maquette_ui.services import Services
lazy from maquette_ui.publishing.export import ExportSheet


class ShareButton(Button):
    def __init__(self, services: Services, app: App, flush: Flusher) -> None:
        super().__init__("Play, export and versions", None, "", "ellipsis", icon_only=True)
        self._services = services
        self._app = app
        self._name = ""
        menu = QMenu(self)
        self._when_live = [
            menu.addAction("Play the published app", self._play),
            menu.addAction("Make a desktop launcher", self._launcher),
        ]
        menu.addSeparator()
        menu.addAction("Export…", partial(flush, self.export))
        menu.addAction("Versions and rollback…", self.versions)
        self.setMenu(menu)

    def describe(self, summary: Summary) -> None:
        self._name = summary.name
        for action in self._when_live:
            action.setEnabled(summary.version is not None)

    def versions(self) -> None:
        VersionsSheet(self.window(), self._services, self._app)

    def export(self) -> None:
        ExportSheet(self.window(), self._services, self._app, self._name)

    def _play(self) -> None:
        program, *arguments = launcher.play_command(self._services.studio.home, self._app.id)
        QProcess.startDetached(program, arguments)

    def _launcher(self) -> None:
        work = partial(launcher.make_launcher, self._services.studio.home, self._app)
        self._services.tasks.run(
            self, work, lambda file: self._services.toast.say(f"Made the launcher {file}")
        )
