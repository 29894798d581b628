"""Every file of the draft: add, look at, rename and delete, each of which can be undone."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from maquette import events, files
from maquette.app import App
from maquette.drafts.gate import Change
from maquette.drafts.tree import Entry, Snapshot
from maquette_ui.code.files import FileList
from maquette_ui.code.pane import Flusher
from maquette_ui.files.inert import Glimpse, glimpse
from maquette_ui.files.viewer import Viewer
from maquette_ui.look.beside import Beside
from maquette_ui.look.dialogs import Question
from maquette_ui.look.drops import DropZone
from maquette_ui.look.widgets import Button, Frame, Label, Line, column, row
from maquette_ui.services import Services


class FilesPane(Frame):
    def __init__(self, services: Services, app: App, flush: Flusher) -> None:
        super().__init__("surface")
        self.path = ""
        self._services = services
        self._app = app
        self._flush = flush
        self._snapshot: Snapshot | None = None
        self._shown: tuple[str, Entry] | None = None
        self._undoings: list[Change] = []
        self.files = FileList(services.theme)
        self.files.currentTextChanged.connect(self._choose)
        add = Button("Add files", self._browse, icon="plus")
        hint = Label("Or drop them here. Pictures and fonts go under static/.", "small", wrap=True)
        side = Frame("panel", column(self.files, column(add, hint, margins=12), gap=0))
        self.viewer = Viewer(services.theme)
        self.title, self.detail = Line(role="strong"), Line(role="small")
        self._copy = Button("Copy its address", self._copy_address, "quiet", "copy", icon_only=True)
        self._undo = Button("Undo the last file change", self.undo, "quiet", "undo-2", icon_only=True)
        self._undo.setShortcut(QKeySequence(QKeySequence.StandardKey.Undo))
        self._undo.setEnabled(False)
        rename = Button("Rename the file", self._ask_for_name, "quiet", "pencil", icon_only=True)
        delete = Button("Delete the file", self._delete, "quiet", "trash-2", icon_only=True)
        head = row(
            column(self.title, self.detail, gap=1),
            self._copy,
            rename,
            delete,
            self._undo,
            gap=4,
            margins=(16, 8, 8, 8),
        )
        head.setStretch(0, 1)
        self.setLayout(
            column(Beside(Frame("", column(Frame("bar", head), self.viewer, gap=0)), side, 260, 0.4))
        )
        for keys, action in (("F2", self._ask_for_name), ("Del", self._delete)):
            QShortcut(QKeySequence(keys), self.files, action, context=Qt.ShortcutContext.WidgetShortcut)
        DropZone(self, "Drop to add to this app", self.add)
        services.bus.listen(self, events.Revised, app.id, lambda event: self._revised(event.snapshot))
        services.tasks.run(self, app.draft.history.head, self._revised)

    def add(self, sources: Sequence[Path]) -> None:
        self._perform(partial(files.add, self._app, sources))

    def undo(self) -> None:
        if self._undoings:
            change = self._undoings.pop()
            self._undo.setEnabled(bool(self._undoings))
            self._services.toast.hide()
            self._flush(lambda: self._services.tasks.run(self, lambda: files.undo(self._app, change)))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._draw()

    def _perform(self, operation: Callable[[], Change]) -> None:
        self._services.toast.hide()  # its Undo is for the change before this one
        self._flush(lambda: self._services.tasks.run(self, operation, self._performed))

    def _performed(self, undoing: Change) -> None:
        self._undoings.append(undoing)
        self._undo.setEnabled(True)
        self.path = next((path for path, content in undoing.files.items() if content is None), self.path)
        app, tasks, toast = self._app, self._services.tasks, self._services.toast

        def undo() -> None:
            if undoing in self._undoings:
                self._undoings.remove(undoing)
                tasks.run(toast, lambda: files.undo(app, undoing))

        toast.say(f"{undoing.description.removeprefix(files.UNDID)}.", undo)
        self._draw()

    def _browse(self) -> None:
        if names := QFileDialog.getOpenFileNames(self, "Add files to the app")[0]:
            self.add([Path(name) for name in names])

    def _delete(self) -> None:
        self._perform(partial(files.delete, self._app, self.path))

    def _ask_for_name(self) -> None:
        def ask() -> None:
            rename = partial(files.rename, self._app, self.path)
            question = Question(self, self._services.tasks, "Rename the file", "Rename", rename, self.path)
            question.answered.connect(self._performed)
            start = self.path.rfind("/") + 1
            question.field.setSelection(start, len(Path(self.path).stem))

        self._flush(ask)

    def _copy_address(self) -> None:
        QApplication.clipboard().setText(f"/{quote(self.path)}")
        self._services.toast.say(f"Copied /{quote(self.path)}")

    def _revised(self, snapshot: Snapshot) -> None:
        if not self._snapshot or snapshot.revision >= self._snapshot.revision:
            self._snapshot = snapshot
            self._draw()

    def _choose(self, path: str) -> None:
        if path and path != self.path:
            self.path = path
            self._draw()

    def _draw(self) -> None:
        if not ((snapshot := self._snapshot) and snapshot.tree and self.isVisible()):
            return
        self.files.blockSignals(True)
        if snapshot.tree.keys() != set(self.files.paths):
            self.files.show_paths(snapshot.tree)
        self.path = path = self.path if self.path in snapshot.tree else self.files.paths[0]
        self.files.select(path)
        self.files.blockSignals(False)
        if (shown := (path, snapshot.tree[path])) != self._shown:
            self._shown = shown
            self._services.tasks.run(self, lambda: _look_at(snapshot, path), partial(self._present, shown))

    def _present(self, shown: tuple[str, Entry], seen: Glimpse) -> None:
        if shown == self._shown:
            path, entry = shown
            size = QLocale().formattedDataSize(entry.size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
            self.title.setText(path)
            self.detail.setText(
                f"{size}  ·  {seen.detail}" if seen.detail and seen.content is not None else size
            )
            self._copy.setVisible(path.startswith("static/"))
            self.viewer.present(path, seen)


def _look_at(snapshot: Snapshot, path: str) -> Glimpse:
    content = snapshot.read(path)
    return (
        Glimpse(None, f"{path} {snapshot.tree[path].refusal}.") if content is None else glimpse(path, content)
    )
