"""One view of one app, as a pane sees it."""

from collections.abc import Callable

from maquette.app import App
from maquette_ui.look.widgets import Frame
from maquette_ui.services import Services


class Content(Frame):
    """It follows its draft only while it is awake."""

    def __init__(self, services: Services, app: App) -> None:
        super().__init__("surface")
        self.app = app
        self.awake = False
        self._services = services

    def wake(self) -> None:
        self.awake = True
        self._services.tasks.run(self, self.app.watch)

    def sleep(self) -> None:
        self.awake = False
        self._services.tasks.run(self, self.app.unwatch)

    def flush(self, then: Callable[[], object]) -> None:
        """Call `then` once all that was typed is stored."""
        then()

    def settle(self, then: Callable[[], object]) -> None:
        """Store what is only on screen."""
        self.flush(then)

    def arm(self, armed: bool) -> None:
        """Only the focused pane answers to shortcuts."""

    def take_keys(self) -> None:
        self.setFocus()

    def release(self) -> None:
        if self.awake:
            self.sleep()
