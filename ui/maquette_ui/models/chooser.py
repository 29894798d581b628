"""Holds the chosen model, and opens the dialog that changes it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from maquette.agent.chat import get_ready
from maquette.agent.providers import label
from maquette.settings import ModelChoice
from maquette.studio import Studio
from maquette_ui.tasks import Tasks
lazy from maquette_ui.models.dialog import ModelDialog


class ModelChooser(QObject):
    chosen = Signal()

    def __init__(self, studio: Studio, tasks: Tasks, choice: ModelChoice | None, window: QWidget) -> None:
        super().__init__(window)
        self.choice = choice
        self.dialog: ModelDialog | None = None
        """Kept once made, so that a download goes on behind it."""
        self._studio = studio
        self._tasks = tasks
        self._ready_for = ""
        self._window = window
        self._waiting: tuple[Callable[[], object], QObject] | None = None

    @property
    def label(self) -> str:
        return label(self.choice) if self.choice else "Choose a model"

    def choose(self, then: Callable[[], object] | None = None, owner: QObject | None = None) -> None:
        """`then` is called if a model is chosen before the dialog closes, and `owner` still exists."""
        self._waiting = (then, owner) if then and owner else None
        if self.dialog is None:
            self.dialog = ModelDialog(self._studio, self._tasks, self.use, self._window)
            self.dialog.rejected.connect(self._give_up)
        self.dialog.present(self.choice)

    def get_ready(self) -> None:
        """While the designer types."""
        if self.choice and self.choice.provider != self._ready_for:
            self._ready_for = self.choice.provider
            self._tasks.run(self, partial(get_ready, self.choice.provider))

    def use(self, choice: ModelChoice) -> None:
        self.choice = choice
        self._tasks.run(self, lambda: self._studio.settings.update(model=choice))
        self.chosen.emit()
        waiting, self._waiting = self._waiting, None
        if self.dialog:
            self.dialog.accept()
        if waiting and isValid(waiting[1]):
            waiting[0]()

    def close(self) -> None:
        if self.dialog:
            self.dialog.builtin.pause()

    def _give_up(self) -> None:
        self._waiting = None
