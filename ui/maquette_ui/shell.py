"""The window's composition root, and the ways between its screens."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer

from maquette.agent.ask import Ask
from maquette.agent.items import ChatUpdated, Prompt
from maquette.errors import NotFound
from maquette.home import Home
from maquette.studio import Studio
from maquette.workspace import events as e
from maquette.workspace.executor import Executor
from maquette_ui.agents.reception import Reception
from maquette_ui.agents.roster import Roster
from maquette_ui.app.view import AppView
from maquette_ui.bus import Bus
from maquette_ui.collector import Collector
from maquette_ui.desk.commands import Commands
from maquette_ui.desk.desk import Desk
from maquette_ui.desk.strip import Strip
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
from maquette_ui.web.sandbox import TICK_MS, Sandbox
from maquette_ui.web.spare import Spare
from maquette_ui.window import MainWindow

APP_SUFFIXES = (".tsx", ".jsx", ".zip", ".maquette")
WARMING_MS, SPARE_MS = 300, 1_800_000
"""When the home screen gets a sandbox ready for the next app, and how long it keeps it."""


class Shell:
    def __init__(self, home: Home) -> None:
        self._collector = Collector()
        self._bus, self._tasks = bus, tasks = Bus(), Tasks()
        self._renderer = HiddenRenderer(tasks)
        self.studio = Studio(home, self._renderer, bus.post)
        settings = self.studio.settings.for_starting()
        theme = Theme(settings.appearance)
        self.window = MainWindow(self._settle)
        toast = Toast(self.window)
        models = ModelChooser(self.studio, tasks, settings.model, self.window)
        previews = Spare(lambda: Sandbox(tasks, TICK_MS, "asks"), SPARE_MS, self.window)
        self._warming = QTimer(self.window, interval=WARMING_MS, singleShot=True)
        self._warming.timeout.connect(previews.warm)
        self.services = Services(
            self.studio, bus, tasks, theme, toast, models, Roster(self.window), previews, self._renderer
        )
        self.intake = Intake(self.services, self.window, self.open, self.open_gallery, self.go_home)
        self.home = HomeScreen(self.services, self.intake, self.open)
        self.gallery: GalleryScreen | None = None
        """It stands in for the home screen."""
        self.executor = Executor(home.path / "workspace.json")
        self.desk, self.strip = Desk(self.services, self.executor), Strip(self._from_strip)
        self.window.lay_out(self.strip, self.home, self.desk)
        self.commands = Commands(self.window, self.desk, self.executor, self.services)
        self.reception = Reception(self.services, self.executor, self.desk, self.go_to)
        self.strip.renaming.connect(self.commands.rename)
        self.strip.listing.connect(self.commands.show_palette)
        self.desk.drawn.connect(self._draw)
        self.desk.settled.connect(self._refresh_home)
        self.home.relisted.connect(self.desk.read_names)
        self.window.activated.connect(self._refresh)
        bus.listen(self.window, ChatUpdated, None, self._chatted)
        DropZone(self.window, "Drop to bring it in", self._dropped)
        tasks.failed.connect(toast.complain)

    @property
    def view(self) -> AppView | None:
        """The focused pane's, if that is a preview."""
        content = self.desk.pane.content if self.desk.pane else None
        return content if isinstance(content, AppView) else None

    def start(self, target: str | None = None) -> None:
        """Show the window as it was left, and in it an app, a file or a folder if one is named."""
        self.go_to(target, Path.cwd())
        self.desk.start()
        self._tasks.run(self.window, self.studio.settings.read)  # says so if the file is damaged

    def go_to(self, target: str | None, folder: Path) -> None:
        app_id, path = None, (folder / (target or "")).resolve()
        with suppress(NotFound):
            app_id = self.studio.library.find(target).id if target else None
        if target and not app_id and not path.exists():
            raise NotFound(f"There is no app, file or folder called “{target}”.")
        self.window.setWindowState(self.window.windowState() & ~Qt.WindowState.WindowMinimized)
        self.window.show()
        self.window.raise_()
        self.window.activateWindow()
        if app_id:
            self.open(app_id)
        elif target and path.is_dir() and not self.studio.owner_of(path):
            self.open_gallery(path)
        elif target:
            self.intake.take([path])
        if self.executor.state.active is None:
            self.home.refresh()
            self.home.composer.setFocus()

    def open(self, app_id: str, ask: Ask | None = None) -> None:
        if not self.desk.with_view(app_id, lambda view: view.chat.submit(ask) if ask else None):
            self.home.refresh()
            if ask:  # it waits in that app's message box
                self._tasks.run(
                    self.window,
                    lambda: self.studio.chat(app_id).transcript.keep_unsent(ask.text, ask.uploads),
                )

    def open_gallery(self, folder: Path) -> None:
        self.go_home()
        self.gallery = GalleryScreen(self.services, self.intake, folder, self.go_home)
        self.window.present(self.gallery)

    def go_home(self) -> None:
        self._close_gallery()
        self.desk.dispatch(e.Activate(None))
        self._refresh_home()  # on arriving, `_draw` does it
        self._draw()

    def close(self) -> None:
        self.reception.door.close()
        self.desk.release()
        self._warming.stop()
        self.services.previews.drop()
        if self.gallery:
            self.gallery.release()
        self.services.models.close()
        self._bus.close()
        self._renderer.close()
        self._tasks.close()
        self.executor.close()
        self.studio.close()
        self.window.deleteLater()
        self._collector.close()
        for each in (self.services.theme, self._bus, self._tasks, self._collector):
            each.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _chatted(self, event: ChatUpdated) -> None:
        if isinstance(event.item, Prompt):
            self._renderer.warm()

    def _from_strip(self, event: e.Event) -> None:
        if event == e.Activate(None):
            self.go_home()
        else:
            self.desk.dispatch(event)

    def _draw(self) -> None:
        state = self.desk.state
        if state.front and state is self.executor.state:
            self._close_gallery()
        arrives_home = not (state.front or self.gallery or self.home.isVisible())
        self.window.present(self.gallery or (self.desk if state.front else self.home))
        if state is self.executor.state:  # else a tab that is being dragged would jump back
            self.strip.describe(state, self.desk.names)
        self.commands.update()
        (self._warming.stop if state.front else self._warming.start)()
        if arrives_home:
            self.home.composer.setFocus()
            self.home.refresh()

    def _close_gallery(self) -> None:
        if gallery := self.gallery:
            self.gallery = None
            gallery.release()
            gallery.deleteLater()

    def _settle(self, then: Callable[[], object]) -> None:
        self.desk.settle(then)

    def _dropped(self, paths: list[Path]) -> None:
        """An app opens as a new one. Pictures and documents are attached, and all else goes to Files."""
        side = self.desk.side
        composer = side.chat.composer if side else None if self.gallery else self.home.composer
        if composer and composer.tray.takes(paths):
            return

        def add(view: AppView) -> None:
            view.stage.set_mode("files")
            view.files.add(paths)

        if side and not any(path.is_dir() or path.suffix.lower() in APP_SUFFIXES for path in paths):
            self.desk.with_view(side.app.id, add)
        else:
            self.intake.take(paths)

    def _refresh_home(self) -> None:
        if self.home.isVisible():
            self.home.refresh()

    def _refresh(self) -> None:
        """Another process may have changed things while the window was in the background."""
        (self.gallery or (self.desk if self.desk.state.front else self.home)).refresh()
