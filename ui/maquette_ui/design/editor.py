"""Makes the designer's edits, one at a time and in order, and takes them back."""

from collections import deque
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from maquette.app import App
from maquette.design import edits
from maquette.design.inspection import Inspection
from maquette.errors import Refused
from maquette.source import classes
from maquette.source.utilities import STYLES
from maquette_ui.code.pane import Flusher
from maquette_ui.design.pointer import Pointer
from maquette_ui.tasks import Tasks


class Editor(QObject):
    refused = Signal(object)
    began = Signal()
    stacks_changed = Signal()

    def __init__(
        self, tasks: Tasks, app: App, pointer: Pointer, flush: Flusher, setting: Callable[[], classes.Setting]
    ) -> None:
        super().__init__(pointer)
        self.setting = setting
        self.done: list[int] = []
        self.undone: list[int] = []
        self._tasks = tasks
        self._app = app
        self._pointer = pointer
        self._flush = flush
        self._queue: deque[Callable[[], None]] = deque()
        self._when_idle: list[Callable[[], object]] = []

    def perform(self, edit: edits.Edit, target: Inspection | None = None) -> None:
        """With a target, the selection goes where the edit says."""
        moved = target and self._pointer.follower(target)

        def landed(result: tuple[int | None, edits.Plan]) -> None:
            revision, plan = result
            if revision is None:
                self._pointer.tint(None)
                return
            self.done, self.undone = [*self.done, revision], []
            if moved and target and target.anchor.path in plan.files:
                moved(plan.selected, revision)

        self._enqueue(lambda: self._run(partial(edits.perform, self._app, edit), landed))

    def try_style(self, style: str, value: str | None) -> None:
        """Shows it on the page, and changes nothing."""
        target = self._pointer.selected
        try:
            if target and value and not target.unstyled:
                classes.check_settable(target.element, style, self.setting(), target.outside)
                self._pointer.tint(f"!{STYLES[style].utility(value)}")
            else:
                self._pointer.tint(None)
        except Refused as error:
            self.refused.emit(error)

    def set_style(self, style: str, value: str | None) -> None:
        if target := self._pointer.selected:
            self.try_style(style, value)
            self.perform(partial(edits.style, target, style, value, self.setting()), target)

    def undo(self) -> None:
        self._enqueue(lambda: self._reverse(self.done, self.undone, "Undid a design edit"))

    def redo(self) -> None:
        self._enqueue(lambda: self._reverse(self.undone, self.done, "Redid a design edit"))

    def when_idle(self, then: Callable[[], object]) -> None:
        if self._queue:
            self._when_idle.append(then)
        else:
            then()

    def _reverse(self, source: list[int], sink: list[int], description: str) -> None:
        if source:
            self._run(
                partial(self._app.undo, [source.pop()], description), lambda head: sink.append(head.revision)
            )
        else:
            self._next()

    def _enqueue(self, job: Callable[[], None]) -> None:
        self.began.emit()
        self._queue.append(job)
        if len(self._queue) == 1:
            self._flush(job)

    def _run[T](self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        def succeeded(result: T) -> None:
            then(result)
            self._next()

        def failed(error: Exception) -> None:
            self._pointer.tint(None)
            self.refused.emit(error)
            self._next()

        self._tasks.run(self, work, succeeded, failed)

    def _next(self) -> None:
        self._queue.popleft()
        self.stacks_changed.emit()
        if self._queue:
            self._queue[0]()
        while self._when_idle and not self._queue:
            self._when_idle.pop(0)()
