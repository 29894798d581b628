"""The window's composition root, and the ways between its screens."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent

from maquette.agent.ask import Ask
from maquette.errors import NotFound
from maquette.home import Home
from maquette.studio import Studio
from maquette_ui.app.view import AppView, Opened
from maquette_ui.bus import Bus
from maquette_ui.collector import Collector
from maquette_ui.gallery.screen import GalleryScreen
from maquette_ui.home.intake import Intake
from maquette_ui.home.screen import HomeScreen
from maquette_ui.look.dialogs import Toast
from maquette_ui.look.drops import DropZone
from maquette_ui.look.theme import Theme
from maquette_ui.models.chooser import ModelChooser
from maquette_ui.services import Services
from maquette_ui.tasks import Tasks
from maquette_ui.web.renderer import HiddenRenderer
from maquette_ui.window import MainWindow

APP_SUFFIXES = (".tsx", ".jsx", ".zip", ".maquette")


class Shell:
    def __init__(self, home: Home) -> None:
        self._collector = Collector()
        self._bus, self._tasks = bus, tasks = Bus(), Tasks()
        self._renderer = HiddenRenderer(tasks)
        self.studio = Studio(home, self._renderer, bus.post)
        self._settings = self.studio.settings.read()
        theme = Theme(self._settings.appearance)
        self.window = MainWindow(self._leave)
        toast = Toast(self.window)
        models = ModelChooser(self.studio, tasks, self._settings.model, self.window)
        self.services = Services(self.studio, bus, tasks, theme, toast, models)
        self.intake = Intake(self.services, self.window, self.open, self.open_gallery, self.go_home)
        self.home = HomeScreen(self.services, self.intake, self.open)
        self.screen: AppView | GalleryScreen | None = None
        """What is in front of the home screen."""
        self._opening: object = None
        self.window.present(self.home)
        self.window.activated.connect(self._refresh)
        DropZone(self.window, "Drop to bring it in", self._dropped)
        tasks.failed.connect(toast.complain)

    @property
    def view(self) -> AppView | None:
        return self.screen if isinstance(self.screen, AppView) else None

    def start(self, target: str | None = None) -> None:
        """Show the window on an app, a file or a folder, or else on the app that was open last."""
        app_id, path = None, Path(target or "").resolve()
        with suppress(NotFound):
            if target:
                app_id = self.studio.library.find(target).id
            elif self._settings.last_app and not self.studio.library.record(self._settings.last_app).deleted:
                app_id = self._settings.last_app
        if target and not app_id and not path.exists():
            raise NotFound(f"There is no app, file or folder called “{target}”.")
        self.window.show()
        if app_id:
            self.open(app_id)
        elif target and path.is_dir() and not self.studio.owner_of(path):
            self.open_gallery(path)
        else:
            self.home.refresh()
            if target:
                self.intake.take([path])

    def open(self, app_id: str, ask: Ask | None = None) -> None:
        opening = self._opening = object()

        def opened(state: Opened) -> None:
            if opening is self._opening:
                self._leave(lambda: self._enter(state, ask))

        def failed(error: Exception) -> None:
            self.services.toast.complain(error)
            self.home.refresh()

        self._tasks.run(self.window, lambda: Opened.read(self.studio, app_id), opened, failed)

    def open_gallery(self, folder: Path) -> None:
        self._leave(
            lambda: self._present(
                GalleryScreen(self.services, self._renderer, self.intake, folder, self.go_home)
            )
        )

    def go_home(self) -> None:
        def arrive() -> None:
            self._remember(None)
            self.home.refresh()

        self._leave(arrive)

    def close(self) -> None:
        if self.screen:
            self.screen.release()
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

    def _present(self, screen: AppView | GalleryScreen) -> None:
        self.screen = screen
        self.window.present(screen)

    def _enter(self, state: Opened, ask: Ask | None) -> None:
        self._present(view := AppView(self.services, state, self.go_home))
        self._remember(state.app.id)
        view.chat.composer.setFocus()
        view.chat.sending.connect(self._renderer.warm)
        if ask:
            view.chat.submit(ask)

    def _leave(self, then: Callable[[], object]) -> None:
        """Close the screen in front once its typing is stored."""

        def leave() -> None:
            if screen := self.screen:
                self.screen = None
                screen.release()
                self.window.present(self.home)
                screen.deleteLater()
            then()

        if self.screen:
            self.screen.settle(leave)
        else:
            then()

    def _dropped(self, paths: list[Path]) -> None:
        """An app opens as a new one. Pictures and documents are attached, and all else goes to Files."""
        composer = self.view.chat.composer if self.view else None if self.screen else self.home.composer
        if composer and composer.tray.takes(paths):
            return
        if self.view and not any(path.is_dir() or path.suffix.lower() in APP_SUFFIXES for path in paths):
            self.view.stage.set_mode("files")
            self.view.files.add(paths)
        else:
            self.intake.take(paths)

    def _remember(self, app_id: str | None) -> None:
        self._tasks.run(self.window, lambda: self.studio.settings.update(last_app=app_id))

    def _refresh(self) -> None:
        """Another process may have changed things while the window was in the background."""
        (self.screen or self.home).refresh()
