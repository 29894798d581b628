"""The menu of settings, on every screen."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QActionGroup, QDesktopServices
from PySide6.QtWidgets import QMenu

from maquette import logs
from maquette.settings import Appearance
from maquette_ui.agents.sheet import AgentsSheet
from maquette_ui.look.widgets import Button
from maquette_ui.services import Services

APPEARANCES: dict[Appearance, str] = {"system": "Match the system", "light": "Light", "dark": "Dark"}


class SettingsButton(Button):
    def __init__(self, services: Services, draft: Path | None = None) -> None:
        super().__init__("Settings", None, "quiet", "settings", icon_only=True)
        self._services = services
        menu = QMenu(self)
        menu.addAction("Choose a model…", lambda: services.models.choose())
        menu.addAction("Agents…", lambda: AgentsSheet(self.window(), services))
        if draft:
            menu.addAction(
                "Open the draft’s folder", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(draft))
            )
        menu.addSeparator()
        group = QActionGroup(menu)
        self._choices = {
            name: menu.addAction(text, partial(self._choose, name)) for name, text in APPEARANCES.items()
        }
        for action in self._choices.values():
            group.addAction(action).setCheckable(True)
        menu.addSeparator()
        self._software = menu.addAction("Software rendering")
        self._software.setCheckable(True)
        self._software.triggered.connect(self._draw_in_software)
        menu.addAction(
            "Open the logs",
            lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(logs.folder(services.studio.home))),
        )
        menu.aboutToShow.connect(self._tick)
        self.setMenu(menu)

    def _tick(self) -> None:
        services = self._services
        self._choices[services.theme.appearance].setChecked(True)
        services.tasks.run(
            self, services.studio.settings.read, lambda now: self._software.setChecked(now.software)
        )

    def _draw_in_software(self, on: bool) -> None:
        services = self._services
        services.tasks.run(
            self,
            lambda: services.studio.settings.update(software=on),
            lambda _: services.toast.say("That takes effect when Maquette next starts."),
        )

    def _choose(self, appearance: Appearance) -> None:
        self._services.theme.choose(appearance)
        self._services.tasks.run(self, lambda: self._services.studio.settings.update(appearance=appearance))
