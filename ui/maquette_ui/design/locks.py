"""Shows the app's locks, and sets them."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from maquette.app import App
from maquette.drafts.paths import is_source
from maquette.drafts.tree import Snapshot
from maquette.source.anchors import Anchor
from maquette.source.locks import Lock, LockKind
from maquette.syntax.elements import declarations
from maquette_ui.design.pointer import Pointer
from maquette_ui.look.widgets import STRETCH, Button, Frame, Icon, Label, Line, clear, column, row, tooltip
from maquette_ui.tasks import Tasks

LISTED_FILES = 60


class LockList(Frame):
    changed = Signal()

    def __init__(self, tasks: Tasks, app: App, pointer: Pointer) -> None:
        super().__init__("section")
        self.locks: list[Lock] = []
        self._tasks = tasks
        self._app = app
        self._pointer = pointer
        self._snapshot: Snapshot | None = None
        self.menu, self._files = QMenu(self), QMenu(self)
        self.menu.aboutToShow.connect(self.fill_menu)
        self._files.aboutToShow.connect(self._fill_files)
        add = Button("Lock a file", None, "quiet", "plus", icon_only=True)
        add.setMenu(self._files)
        self._rows = column(gap=0)
        self._hint = Label("The model cannot change what you lock. You still can.", "small", wrap=True)
        self.setLayout(
            column(
                row(Label("Locks", "strong"), STRETCH, add),
                self._hint,
                self._rows,
                gap=2,
                margins=(12, 6, 8, 10),
            )
        )

    def follow(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._tasks.run(self, lambda: self._app.locks.at(snapshot), partial(self._show, snapshot))

    def covers_selection(self) -> bool:
        site = self._pointer.selected and self._pointer.selected.picked.site
        mine = [lock for lock in self.locks if site and lock.anchor.path == site.file]
        return any(lock.kind == "file" or (site and lock.line <= site.line <= lock.end_line) for lock in mine)

    def fill_menu(self) -> None:
        self.menu.clear()
        if not (target := self._pointer.selected):
            return
        element, anchor = target.element, target.anchor
        things: dict[LockKind, tuple[str, int]] = {"element": (f"this {element.tag}", anchor.offset)}
        if component := element.component:
            things["component"] = (
                f"the component {declarations(element.script)[component]}",
                component.start_byte,
            )
        things["file"] = (f"the file {anchor.path}", 0)
        for kind, (words, offset) in things.items():
            locked = any(
                (k.kind, k.anchor.path, k.anchor.offset) == (kind, anchor.path, offset) for k in self.locks
            )
            title = f"{'Unlock' if locked else 'Lock'} {words}".replace("&", "&&")
            self.menu.addAction(title, partial(self._switch, kind, anchor, not locked))

    def _fill_files(self) -> None:
        self._files.clear()
        tree = self._snapshot.tree if self._snapshot else {}
        for path in sorted(filter(is_source, tree), key=lambda path: ("/" in path, path))[:LISTED_FILES]:
            anchor = Anchor(path=path, digest=tree[path].digest, offset=0)
            self._files.addAction(path.replace("&", "&&"), partial(self._switch, "file", anchor, True))

    def _switch(self, kind: LockKind, anchor: Anchor, locked: bool) -> None:
        self._tasks.run(
            self,
            lambda: self._app.locks.switch(kind, anchor, locked),
            lambda _: self.follow(self._snapshot) if self._snapshot else None,
        )

    def _show(self, snapshot: Snapshot, locks: list[Lock]) -> None:
        if snapshot is not self._snapshot or locks == self.locks:
            return
        self.locks = locks
        clear(self._rows)
        for lock in locks:
            name = Line(
                lock.name if lock.kind == "file" else f"{lock.name}  ·  {lock.anchor.path}:{lock.line}",
                "small",
            )
            name.setToolTip(tooltip(lock.words))
            unlock = Button(
                f"Unlock {lock.name}",
                partial(self._switch, lock.kind, lock.anchor, False),
                "quiet",
                "x",
                icon_only=True,
            )
            line = row(Icon("lock", "accent", 14), name, unlock)
            line.setStretch(1, 1)
            self._rows.addWidget(Frame("", line))
        self._hint.setVisible(not locks)
        self.changed.emit()
