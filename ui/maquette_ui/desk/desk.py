"""The panes of every tab, beside the top bar and the chat of the focused pane's app."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from maquette.drafts.library import AppRecord
from maquette.errors import Refused
from maquette.workspace import events as e
from maquette.workspace.executor import Executor
from maquette.workspace.machine import Effect
from maquette.workspace.state import Workspace
from maquette_ui.app.content import Content
from maquette_ui.app.view import AppView
from maquette_ui.desk.area import Area
from maquette_ui.desk.contents import CodeView, PublishedView
from maquette_ui.desk.pane import KINDS, Pane, Then
from maquette_ui.desk.side import Opened, Side
from maquette_ui.desk.switcher import Switcher
from maquette_ui.look.widgets import NARROW, Frame, column
from maquette_ui.services import Services

CHAT_WIDTH = 380


class Desk(Frame):
    drawn = Signal()
    settled = Signal()
    """A pane has stored what was only on screen."""
    _changed = Signal(object, object)

    def __init__(self, services: Services, executor: Executor) -> None:
        super().__init__("surface")
        self.state = Workspace()
        """What is drawn, which can be a moment behind the executor's."""
        self._narrow = False
        self.names: dict[str, str] = {}
        self.sides: dict[str, Side] = {}
        self._services = services
        self._executor = executor
        self._ending: list[Pane] = []
        self._wanted: list[tuple[str, Callable[[Content], object]]] = []
        self._drawing = False
        self.area, self._bars, self._chats = Area(self.dispatch), column(gap=0), column(gap=0)
        self._dock = Frame("panel", self._chats)
        body = QSplitter(handleWidth=1, childrenCollapsible=False)
        body.addWidget(self._dock)
        body.addWidget(self.area)
        body.setStretchFactor(1, 1)
        body.setSizes([CHAT_WIDTH, 1000])
        self.switcher, self._chatting = Switcher(self._switch), False
        layout = column(self._bars, body, self.switcher, gap=0)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setMinimumSize(1, 1)
        self.switcher.hide()
        self._changed.connect(self._perform, Qt.ConnectionType.QueuedConnection)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    @property
    def pane(self) -> Pane | None:
        return self.area.panes[self.state.front.focus] if self.state.front else None

    @property
    def side(self) -> Side | None:
        return self.sides.get(self.pane.session.app) if self.pane else None

    def resizeEvent(self, _: QResizeEvent) -> None:
        if self._narrow != (self.window().width() < NARROW):
            self._draw()

    def show_chat(self) -> None:
        self._switch(0)
        if self.side:
            self.side.chat.composer.setFocus()

    def start(self) -> None:
        self._executor.attach(self._changed.emit)

    def dispatch(self, event: e.Event) -> Workspace | None:
        try:
            return self._executor.dispatch(event)
        except Refused as error:
            self._services.toast.complain(error)
            return None

    def with_view(self, app: str, then: Callable[[AppView], object]) -> bool:
        """Calls `then` with a preview of the app, brought into sight or opened. False if there is no room."""
        if self._chatting:
            self._chatting = False
            self._draw()
        focused = self._executor.state.focused
        at_hand = focused and (focused.app, focused.kind) == (app, "preview")
        state = self._executor.state if at_hand else self.dispatch(e.Open(app, reuse=True))
        if state and state.front:
            self._wanted.append((state.front.focus, lambda view: isinstance(view, AppView) and then(view)))
            if state is self.state:
                self._grant()
        return state is not None

    def flush(self, app: str, then: Then) -> None:
        _after_all([pane.flush for pane in self._all() if pane.session.app == app], then)

    def settle(self, then: Then) -> None:
        _after_all([pane.settle for pane in self._all()], then)

    def refresh(self) -> None:
        for app in {session.app for session in self.state.shown.values()} & self.sides.keys():
            self._services.tasks.run(self, self.sides[app].app.refresh)

    def read_names(self) -> None:
        """Also closes the panes of apps that have been deleted."""
        in_use = {session.app for session in self._executor.state.sessions.values()}

        def read() -> dict[str, str]:
            names = {record.id: record.name for record in self._services.studio.library.records()}
            for gone in in_use - names.keys():
                self._executor.dispatch(e.Forget(gone))
            return names

        def done(names: dict[str, str]) -> None:
            kept = {s.app: self.names[s.app] for s in self.state.sessions.values() if s.app in self.names}
            self.names.clear()
            self.names |= kept | names
            self._draw()

        self._services.tasks.run(self, read, done)

    def release(self) -> None:
        self._executor.attach(lambda *_: None)
        self._drawing = True
        for pane in self._all():
            if pane.content:
                pane.content.release()
        for side in self.sides.values():
            side.chat.keep_unsent()

    def _all(self) -> list[Pane]:
        return [*self.area.panes.values(), *self._ending]

    def _perform(self, state: Workspace, effects: list[Effect]) -> None:
        had_keys = QApplication.focusWidget()
        self.state, self._drawing = state, True
        panes = self.area.panes
        for effect in effects:
            handle = effect.session.handle
            if effect.action == "start":
                self.area.add(pane := Pane(self.area, effect.session, self.dispatch, self.names))
                pane.repair.clicked.connect(partial(self._repair, pane))
            elif effect.action == "wake":
                self._wake(panes[handle])
            elif effect.action == "sleep":
                self._sleep(panes[handle])
            else:
                self._ending.append(pane := panes.pop(handle))
                pane.settle(partial(self._end, pane))
        self._draw(had_keys)
        if any(effect.session.app not in self.names for effect in effects if effect.action == "start"):
            self.read_names()
        self._grant()

    def _grant(self) -> None:
        wanted, self._wanted = self._wanted, []
        for handle, then in wanted:
            if handle in self.state.shown:
                self.area.panes[handle].with_content(then)
            elif self.state is not self._executor.state:
                self._wanted.append((handle, then))

    def _draw(self, had_keys: QWidget | None = None) -> None:
        self._drawing, had_keys = True, had_keys or QApplication.focusWidget()
        front, side = self.state.front, self.side
        self._narrow = narrow = self.window().width() < NARROW
        self.area.arrange(self.state.focused if narrow or not front else front.root)
        for handle in self.state.shown:
            pane = self.area.panes[handle]
            pane.describe(focused=pane is self.pane, alone=len(self.state.shown) == 1)
            pane.setVisible(pane is self.pane or not narrow)
        chatting = self._chatting and side is not None
        self._dock.setVisible(chatting or not narrow)
        self.area.setVisible(not (narrow and chatting))
        self.switcher.setVisible(narrow)
        if narrow and front:
            kinds = [KINDS[session.kind][0] for session in self.state.shown.values()]
            self.switcher.describe(
                ["Chat", *kinds], 0 if chatting else 1 + [*self.state.shown].index(front.focus)
            )
        for other in self.sides.values():
            if other is not side:
                other.hide()
        if side:
            side.show()
        self.setWindowTitle(side.top_bar.windowTitle() if side else "")
        self.drawn.emit()
        if self.pane and self.state is self._executor.state:
            self._pass_keys(had_keys, self.pane)
        self._drawing = False

    def _switch(self, index: int) -> None:
        self._chatting = index == 0
        if index:
            self.dispatch(e.Focus([*self.state.shown][index - 1]))
        self._draw()

    def _pass_keys(self, old: QWidget | None, pane: Pane) -> None:
        """The keyboard goes with the focus: from chat to chat, or from pane to pane."""
        if old and self._dock.isAncestorOf(old) and not old.isVisible() and self.side:
            self.side.chat.composer.setFocus()
        elif {self._pane_of(old), self._pane_of(QApplication.focusWidget())} - {None, pane}:
            (pane.content.take_keys if pane.content else pane.setFocus)()

    def _wake(self, pane: Pane) -> None:
        pane.awake = True
        if pane.content:
            pane.content.wake()
        elif not pane.loading:
            pane.loading = True
            read = partial(Opened.read, self._services.studio, pane.session.app)
            self._services.tasks.run(pane, read, partial(self._fill, pane), pane.fail)

    def _repair(self, pane: Pane) -> None:
        def repaired(done: tuple[AppRecord, str]) -> None:
            self._services.toast.say(done[1], stays=True)
            for each in [
                p for p in self.area.panes.values() if p.awake and p.session.app == pane.session.app
            ]:
                if done[0].id != each.session.app:
                    self.dispatch(e.Replace(each.session.handle, done[0].id, each.session.kind))
                elif not each.content:
                    self._wake(each)

        pane.repair.hide()
        self._services.tasks.run(
            pane, partial(self._services.studio.repair, pane.session.app), repaired, pane.fail
        )

    def _sleep(self, pane: Pane) -> None:
        pane.awake = False
        pane.settle(self.settled.emit)
        pane.hide()
        if pane.content:
            pane.content.sleep()

    def _fill(self, pane: Pane, opened: Opened, *, is_new: bool = False) -> None:
        if pane.session.handle not in self.area.panes:
            return
        app, services = opened.app, self._services
        if app.id not in self.sides:
            side = Side(services, opened, partial(self.flush, app.id), partial(self.with_view, app.id))
            self.sides[app.id] = side
            self._bars.addWidget(side.top_bar)
            self._chats.addWidget(side.chat)
            side.top_bar.windowTitleChanged.connect(lambda: self._draw())
            self._draw()
            # Made together, the chat and the pane would hold the window for a noticeable moment.
            QTimer.singleShot(1, pane, partial(self._fill, pane, opened, is_new=True))
            return
        if pane.session.kind == "preview":
            pane.fill(AppView(services, app, self.sides[app.id].chat))
        else:
            pane.fill((CodeView if pane.session.kind == "code" else PublishedView)(services, app))
        self._draw()
        if is_new and pane is self.pane:
            self.sides[app.id].chat.composer.setFocus()
        elif pane.hasFocus() and pane.content:
            pane.content.take_keys()

    def _end(self, pane: Pane) -> None:
        self._ending.remove(pane)
        pane.end()
        app = pane.session.app
        left = [*self.state.sessions.values(), *(other.session for other in self._ending)]
        if all(other.app != app for other in left) and (side := self.sides.pop(app, None)):
            side.chat.keep_unsent()
            side.hide()
            side.chat.deleteLater()
            side.top_bar.deleteLater()

    def _pane_of(self, widget: QWidget | None) -> Pane | None:
        return next((p for p in self.area.panes.values() if widget and p.isAncestorOf(widget)), None)

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        """Only a person moves the focus this way. Qt also moves it, off what is hidden or disabled."""
        pushed = old is not None and not (old.isEnabled() and old.isVisible())
        pane = None if self._drawing or pushed else self._pane_of(new)
        if pane and pane.awake and pane is not self.pane and self.state is self._executor.state:
            self.dispatch(e.Focus(pane.session.handle))


def _after_all(steps: Sequence[Callable[[Then], object]], then: Then) -> None:
    left = len(steps) + 1

    def one_done() -> None:
        nonlocal left
        if not (left := left - 1):
            then()

    for each in steps:
        each(one_done)
    one_done()
