"""The dialog that lists the providers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from maquette.agent.providers import SERVICES
from maquette.settings import ModelChoice, Provider
from maquette.studio import Studio
from maquette_ui.look.beside import Beside
from maquette_ui.look.tabstop import TabStop
from maquette_ui.look.widgets import STRETCH, Button, Frame, Label, column, row, scrolling
from maquette_ui.models.builtin_page import BuiltinPage
from maquette_ui.models.service_page import ServicePage
from maquette_ui.tasks import Tasks


class ModelDialog(QDialog):
    def __init__(
        self, studio: Studio, tasks: Tasks, use: Callable[[ModelChoice], None], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose a model")
        names: dict[Provider, str] = {provider: service.label for provider, service in SERVICES.items()}
        names |= {"compatible": "Another server", "contract": "HTTP endpoint", "mcp": "MCP server"}
        self.builtin = BuiltinPage(studio.home, tasks, use, self.reject)
        self.services = {
            provider: ServicePage(provider, name, studio.models, tasks, use, self.reject)
            for provider, name in names.items()
        }
        self.tabs: dict[Provider, Button] = {}
        self._pages = QStackedWidget()
        everything: dict[Provider, str] = {"builtin": "On this computer", **names}
        for provider, name in everything.items():
            self.tabs[provider] = Button(name, partial(self.turn_to, provider), "choice")
            self._pages.addWidget(self.services.get(provider, self.builtin))
        TabStop(self.tabs.values())
        heading = row(Label("Model", "small"), margins=(10, 8, 0, 6))
        side = Frame(
            "panel",
            column(scrolling(Frame("", column(heading, *self.tabs.values(), STRETCH, gap=2, margins=12)))),
        )
        self.setLayout(column(Beside(self._pages, side, 184, 0.25), margins=1))
        self._window = parent

    def present(self, current: ModelChoice | None) -> None:
        if current and current.provider in self.services:
            self.services[current.provider].fill(current)
        room = self._window.size() - QSize(16, 32)
        self.setFixedSize(QSize(720, 560 if room.width() >= 720 else 800).boundedTo(room))
        self.turn_to(current.provider if current else "builtin")
        self.open()

    def turn_to(self, provider: Provider) -> None:
        self._pages.setCurrentWidget(self.services.get(provider, self.builtin))
        for name, tab in self.tabs.items():
            tab.setChecked(name == provider)
