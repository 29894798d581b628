"""The window's composition root, and the way between the home screen and an app."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent

from maquette.errors import NotFound
from maquette.home import Home
from maquette.studio import Studio
from maquette_ui.app.view import AppView, Opened
from maquette_ui.bus import Bus
from maquette_ui.collector import Collector
from maquette_ui.home.screen import HomeScreen
from maquette_ui.look.dialogs import Toast
from maquette_ui.look.theme import Theme
from maquette_ui.models.chooser import ModelChooser
from maquette_ui.services import Services
from maquette_ui.tasks import Tasks
from maquette_ui.web.renderer import HiddenRenderer
from maquette_ui.window import MainWindow


class Shell:
    def __init__(self, home: Home) -> None:
        self._collector = Collector()
        self._bus, self._tasks = bus, tasks = Bus(), Tasks()
        self._renderer = HiddenRenderer(tasks)
        self.studio = Studio(home, self._renderer.render, bus.post)
        self._settings = self.studio.settings.read()
        theme = Theme(self._settings.appearance)
        self.window = MainWindow(self._leave)
        toast = Toast(self.window)
        models = ModelChooser(self.studio, tasks, self._settings.model, self.window)
        self.services = Services(self.studio, bus, tasks, theme, toast, models)
        self.home = HomeScreen(self.services, self.open)
        self.view: AppView | None = None
        self._opening: object = None
        self.window.present(self.home)
        self.window.activated.connect(self._refresh)
        tasks.failed.connect(toast.complain)

    def start(self, app_id: str | None = None) -> None:
        """Show the window, on this app or else on the one that was open last."""
        try:
            last = self._settings.last_app
            app_id = app_id or (last if last and not self.studio.library.record(last).deleted else None)
        except NotFound:
            app_id = None
        self.window.show()
        if app_id:
            self.open(app_id)
        else:
            self.home.refresh()

    def open(self, app_id: str, prompt: str = "") -> None:
        opening = self._opening = object()

        def opened(state: Opened) -> None:
            if opening is self._opening:
                self._leave(lambda: self._enter(state, prompt))

        def failed(error: Exception) -> None:
            self.services.toast.complain(error)
            self.home.refresh()

        self._tasks.run(self.window, lambda: Opened.read(self.studio, app_id), opened, failed)

    def go_home(self) -> None:
        def arrive() -> None:
            self._remember(None)
            self.home.refresh()

        self._leave(arrive)

    def close(self) -> None:
        if self.view:
            self.view.release()
        self.services.models.close()
        self._bus.close()
        self._renderer.close()
        self._tasks.close()
        self.studio.close()
        self.window.deleteLater()
        self._collector.close()
        for each in (self.services.theme, self._renderer, self._bus, self._tasks, self._collector):
            each.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _enter(self, state: Opened, prompt: str) -> None:
        self.view = AppView(self.services, state, self.go_home)
        self.window.present(self.view)
        self._remember(state.app.id)
        self.view.chat.composer.setFocus()
        self.view.chat.sending.connect(self._renderer.warm)
        if prompt:
            self.view.chat.submit(prompt)

    def _leave(self, then: Callable[[], object]) -> None:
        """Close the open app once its typing is stored."""

        def leave() -> None:
            if view := self.view:
                self.view = None
                view.release()
                self.window.present(self.home)
                view.deleteLater()
            then()

        if self.view:
            self.view.settle(leave)
        else:
            then()

    def _remember(self, app_id: str | None) -> None:
        self._tasks.run(self.window, lambda: self.studio.settings.update(last_app=app_id))

    def _refresh(self) -> None:
        """Another process may have changed things while the window was in the background."""
        if self.view:
            self._tasks.run(self.window, self.view.app.refresh)
        else:
            self.home.refresh()
