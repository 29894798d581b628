"""What a pane can hold."""

from collections.abc import Callable
from contextlib import ExitStack

from maquette.app import App
from maquette.host.data import AppData
from maquette_ui.app.content import Content
from maquette_ui.code.pane import CodePane
from maquette_ui.look.widgets import column
from maquette_ui.player import Player
from maquette_ui.services import Services


class CodeView(Content):
    def __init__(self, services: Services, app: App) -> None:
        super().__init__(services, app)
        self.code = CodePane(services, app)
        self.setLayout(column(self.code))

    def flush(self, then: Callable[[], object]) -> None:
        self.code.flush(then)

    def take_keys(self) -> None:
        (self.code.surface or self).setFocus()


class PublishedView(Content):
    def __init__(self, services: Services, app: App) -> None:
        super().__init__(services, app)
        self.player: Player | None = None
        self._held = ExitStack()
        self._rows = column()
        self.setLayout(self._rows)
        services.tasks.run(self, lambda: self._held.enter_context(app.published_data()), self._play)

    def wake(self) -> None:
        super().wake()
        if self.player:
            self.player.set_asleep(False)

    def sleep(self) -> None:
        super().sleep()
        if self.player:
            self.player.set_asleep(True)

    def take_keys(self) -> None:
        (self.player.sandbox if self.player else self).setFocus()

    def release(self) -> None:
        super().release()
        if self.player:
            self.player.sandbox.end_renderer()
        self._services.tasks.run(self, self._held.close)

    def _play(self, data: AppData) -> None:
        self.player = Player(self.app, data, self._services.tasks, self._services.theme)
        self._rows.addWidget(self.player)
        self.player.set_asleep(not self.awake)
