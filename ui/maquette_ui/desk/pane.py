"""A session's place on the desk, with the header that it is dragged by."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget
from shiboken6 import isValid

from maquette.errors import Damaged, explain
from maquette.workspace import events as e
from maquette.workspace.state import Kind, Session
from maquette_ui.app.content import Content
from maquette_ui.look.widgets import BUSY, STRETCH, Button, Frame, Icon, Label, Line, column, restyle, row

KINDS: dict[Kind, tuple[str, str]] = {
    "preview": ("Preview", "eye"),
    "code": ("Code", "code"),
    "published": ("Published", "globe"),
}
Dispatch = Callable[[e.Event], object]
Then = Callable[[], object]


class Header(Frame):
    dragged = Signal(QPoint, bool)
    """Where the pointer is on the screen, and whether it has let go."""

    def __init__(self) -> None:
        super().__init__("pane-head")
        self.setFixedHeight(32)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self._pressed = QPoint()
        self._dragging = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._dragging = event.position().toPoint(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        travelled = (event.position().toPoint() - self._pressed).manhattanLength()
        self._dragging = self._dragging or travelled > QApplication.startDragDistance()
        if self._dragging:
            self.dragged.emit(event.globalPosition().toPoint(), False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self._dragging = False
            self.dragged.emit(event.globalPosition().toPoint(), True)


class Pane(Frame):
    def __init__(self, parent: QWidget, session: Session, dispatch: Dispatch, names: dict[str, str]) -> None:
        super().__init__("surface", parent=parent)
        self.session = session
        self.content: Content | None = None
        self.awake = self.loading = False
        self._dispatch = dispatch
        self._names = names
        self._waiting: list[Callable[[Content], object]] = []
        self._owed: dict[object, Then] = {}
        word, icon = KINDS[session.kind]
        self.header, self.title = Header(), Line(role="strong")
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        more = Button("Pane options", None, "quiet", "ellipsis", icon_only=True)
        more.setMenu(self.menu)
        close = Button("Close pane", partial(dispatch, e.Close(session.handle)), "quiet", "x", icon_only=True)
        parts = (Icon(icon), 4, self.title, 4, Label(word, "muted"), STRETCH, more, close)
        self.header.setLayout(row(*parts, gap=2, margins=(12, 0, 4, 0)))
        self._icon, self.note = Icon(BUSY, size=20), Label("Opening", "muted", wrap=True, centred=True)
        self.repair = Button("Repair", None, "primary")
        offer = row(STRETCH, self.repair, STRETCH)
        self._blank = Frame(
            "panel", column(STRETCH, row(self._icon), self.note, offer, STRETCH, gap=12, margins=24)
        )
        self.repair.hide()
        # With no constraint, a pane may be made smaller than what it holds.
        self._rows = column(self.header, self._blank, gap=0)
        self._rows.setSizeConstraint(self._rows.SizeConstraint.SetNoConstraint)
        self.setLayout(self._rows)
        self.hide()

    def fill(self, content: Content) -> None:
        self.content = content
        self._blank.hide()
        self._rows.addWidget(content, 1)
        if self.awake:
            content.wake()
        for then in self._waiting:
            then(content)
        self._waiting.clear()

    def fail(self, error: Exception) -> None:
        """It is tried again when it is next shown."""
        self.loading = False
        self._waiting.clear()
        self._icon.change("circle-alert", "danger")
        self.note.setText(explain(error))
        self.repair.setVisible(isinstance(error, Damaged))

    def with_content(self, then: Callable[[Content], object]) -> None:
        if self.content:
            then(self.content)
        else:
            self._waiting.append(then)

    def describe(self, *, focused: bool, alone: bool) -> None:
        self.title.setText(name := self._names.get(self.session.app, ""))
        self.setAccessibleName(f"{name}, {KINDS[self.session.kind][0]}")
        self.header.setVisible(not alone or self.session.kind != "preview")
        restyle(self.header, focused=focused and not alone)
        # A click on any of its buttons then brings the focus here.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if focused else Qt.FocusPolicy.ClickFocus)
        if self.content:
            self.content.arm(focused)

    def flush(self, then: Then) -> None:
        self._owe(then, self.content.flush if self.content else None)

    def settle(self, then: Then) -> None:
        self._owe(then, self.content.settle if self.content else None)

    def end(self) -> None:
        """Its content has settled, and will answer no one else who waits."""
        if self.content:
            self.content.release()
        self.deleteLater()
        while self._owed:
            self._pay(next(iter(self._owed)))

    def _owe(self, then: Then, work: Callable[[Then], object] | None) -> None:
        self._owed[ticket := object()] = then
        if work and isValid(self):
            work(partial(self._pay, ticket))
        else:
            self._pay(ticket)

    def _pay(self, ticket: object) -> None:
        if then := self._owed.pop(ticket, None):
            then()

    def _fill_menu(self) -> None:
        handle, app, shown = self.session.handle, self.session.app, self.session.kind

        def offer(menu: QMenu, text: str, event: e.Event) -> None:
            menu.addAction(text.replace("&", "&&"), partial(self._dispatch, event))

        self.menu.clear()
        for kind, (word, _) in KINDS.items():
            if kind != shown:
                offer(self.menu, f"Show {word.lower()}", e.Replace(handle, app, kind))
        if others := {other: name for other, name in self._names.items() if other != app}:
            apps = self.menu.addMenu("Show another app")
            for other, name in others.items():
                offer(apps, name, e.Replace(handle, other, "preview"))
        self.menu.addSeparator()
        offer(self.menu, "Move to a new tab", e.Move(handle))
