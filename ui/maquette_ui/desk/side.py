"""What all of one app's panes share: its top bar and its chat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage

from maquette.agent.chat import Chat
from maquette.app import App
from maquette.build.diagnostics import Diagnostic
from maquette.events import Summary
from maquette.host.data import AppData
from maquette.studio import Studio
from maquette_ui.app.top_bar import TopBar
from maquette_ui.chat.dock import ChatDock
from maquette_ui.code.pane import Flusher
from maquette_ui.services import Services

if TYPE_CHECKING:
    from maquette_ui.app.view import AppView


@dataclass(frozen=True)
class Opened:
    """What must be read from disk before an app's panes can be made."""

    app: App
    chat: Chat
    summary: Summary
    data: AppData

    @classmethod
    def read(cls, studio: Studio, app_id: str) -> Opened:
        app = studio.app(app_id)
        return cls(app, studio.chat(app_id), app.summary(), app.data)


WithView = Callable[[Callable[["AppView"], object]], object]
"""Brings a preview of the app into sight, and calls its argument with it."""


class Side(QObject):
    def __init__(self, services: Services, opened: Opened, flush: Flusher, with_view: WithView) -> None:
        super().__init__()
        self.app = opened.app
        self.flush = flush
        self._with_view = with_view
        self.chat = ChatDock(services, opened.app, opened.chat, self)
        self.top_bar = TopBar(services, opened.app, opened.summary, flush, self.show_network)
        self.setParent(self.chat)

    def reveal(self, place: Diagnostic) -> None:
        self._with_view(lambda view: view.reveal(place))

    def screenshot(self, then: Callable[[QImage], object]) -> None:
        self._with_view(lambda view: view.when_drawn(lambda: then(view.screenshot())))

    def show_network(self) -> None:
        self._with_view(lambda view: view.stage.set_mode("network"))

    def hide(self) -> None:
        self.top_bar.hide()
        self.chat.hide()

    def show(self) -> None:
        self.top_bar.show()
        self.chat.show()
