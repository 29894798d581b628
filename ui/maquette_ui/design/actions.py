"""What can be done to the selected element, from a button or a key."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from maquette.app import App
from maquette.design import edits
from maquette.design.inspection import Inspection
from maquette.drafts.paths import PICTURE_SUFFIXES
from maquette.source import structure
from maquette.source.texts import Text
from maquette.syntax.elements import Element
from maquette_ui.design.editor import Editor
from maquette_ui.design.pointer import Pointer
from maquette_ui.look.dialogs import Question
from maquette_ui.tasks import Tasks


class ElementActions:
    def __init__(self, tasks: Tasks, app: App, pointer: Pointer, editor: Editor, parent: QWidget) -> None:
        self._tasks = tasks
        self._app = app
        self._pointer = pointer
        self._editor = editor
        self._parent = parent

    def move(self, step: int) -> None:
        self._arrange("Moved", partial(structure.move, step=step))

    def duplicate(self) -> None:
        self._arrange("Duplicated", structure.duplicate)

    def delete(self) -> None:
        self._arrange("Deleted", structure.delete)

    def unlink(self) -> None:
        self._arrange("Unlinked", structure.unwrap_link)

    def link(self) -> None:
        question = Question(self._parent, self._tasks, "Link to", "Link", structure.address)
        question.field.setPlaceholderText("https://example.com, or #pricing")
        question.answered.connect(
            lambda to: self._arrange("Linked", partial(structure.wrap_in_link, typed=to))
        )

    def browse_image(self) -> None:
        kinds = " ".join(f"*{suffix}" for suffix in PICTURE_SUFFIXES)
        if name := QFileDialog.getOpenFileName(self._parent, "Swap the picture", "", f"Pictures ({kinds})")[
            0
        ]:
            self.swap_image(Path(name))

    def swap_image(self, file: Path) -> None:
        if target := self._pointer.selected:
            self._editor.perform(partial(edits.swap_image, target, file), target)

    def set_text(self, target: Inspection, piece: Text, value: str) -> None:
        self._editor.perform(partial(edits.text, target, piece, value), target)

    def make_editable(self, target: Inspection, piece: Text) -> None:
        def tried(name: str) -> str:
            edits.make_editable(target, piece, name, self._app.draft.sync())
            return name

        def ask(suggested: str) -> None:
            Question(
                self._parent, self._tasks, "Name the field", "Make editable", tried, suggested
            ).answered.connect(
                lambda name: self._editor.perform(partial(edits.make_editable, target, piece, name), target)
            )

        self._tasks.run(
            self._parent, lambda: edits.suggested_field(target, piece, self._app.draft.sync()), ask
        )

    def _arrange(self, verb: str, change: Callable[[Element], structure.Result]) -> None:
        self._pointer.with_selected(
            lambda target: self._editor.perform(partial(edits.arrange, target, verb, change), target)
        )
