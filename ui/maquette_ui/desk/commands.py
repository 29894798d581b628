"""The workspace's actions and their shortcuts."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import get_args

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow

from maquette.workspace import events as e
from maquette.workspace.executor import Executor
from maquette.workspace.state import Direction, Node, Session, Split, leaves
from maquette_ui.desk.desk import Desk
from maquette_ui.desk.pane import KINDS
from maquette_ui.desk.strip import title_of
from maquette_ui.look.dialogs import Question
from maquette_ui.look.widgets import Button
from maquette_ui.palette import Command, Palette, commands_in
from maquette_ui.services import Services

NUDGE = 0.05
Standard = QKeySequence.StandardKey


class Commands:
    def __init__(self, window: QMainWindow, desk: Desk, executor: Executor, services: Services) -> None:
        self._window = window
        self._desk = desk
        self._executor = executor
        self._services = services
        self._on_panes: list[QAction] = []
        self._on_tabs: list[QAction] = []
        send = desk.dispatch
        self._add("Commands", ["Ctrl+Shift+P", "Ctrl+K"], self.show_palette)
        self._add("All apps", ["Ctrl+T"], partial(send, e.Activate(None)), self._on_tabs)
        self._add(
            "Next tab",
            ["Ctrl+PgDown", *QKeySequence.keyBindings(Standard.NextChild)],
            partial(self._cycle, 1),
            self._on_tabs,
        )
        self._add(
            "Previous tab",
            ["Ctrl+PgUp", *QKeySequence.keyBindings(Standard.PreviousChild)],
            partial(self._cycle, -1),
            self._on_tabs,
        )
        on_panes: list[tuple[str, str, Callable[[], object]]] = [
            ("Split right", "Ctrl+\\", lambda: send(e.Divide("right"))),
            ("Split down", "Ctrl+Shift+D", lambda: send(e.Divide("down"))),
            ("Close pane", "Ctrl+W", lambda: send(e.Close())),
            ("Close tab", "Ctrl+Shift+W", lambda: send(e.CloseTab(self._tab))),
            ("Rename tab", "Ctrl+Shift+R", lambda: self.rename(self._tab)),
            ("Move tab left", "Ctrl+Shift+PgUp", partial(self._shift, -1)),
            ("Move tab right", "Ctrl+Shift+PgDown", partial(self._shift, 1)),
            ("Move pane to a new tab", "Ctrl+Shift+T", lambda: send(e.Move(None))),
            ("Make pane larger", "Ctrl+Alt+=", partial(self._grow, NUDGE)),
            ("Make pane smaller", "Ctrl+Alt+-", partial(self._grow, -NUDGE)),
            ("Go to the message box", "Ctrl+L", desk.show_chat),
        ]
        for way in get_args(Direction):
            on_panes += [
                (f"Focus pane {way}", f"Ctrl+Alt+{way.title()}", partial(self._towards, way, move=False)),
                (f"Move pane {way}", f"Ctrl+Alt+Shift+{way.title()}", partial(self._towards, way, move=True)),
            ]
        for name, keys, action in on_panes:
            self._add(name, [keys], action, self._on_panes)
        self._add("Quit", ["Ctrl+Q"], window.close)
        self._fill_menu_bar()
        self.update()

    @property
    def _tab(self) -> int:
        return self._executor.state.active or 0

    def update(self) -> None:
        for action in self._on_panes:
            action.setEnabled(self._desk.isVisibleTo(self._window))
        for action in self._on_tabs:
            action.setEnabled(bool(self._desk.state.tabs))

    def rename(self, tab: int) -> None:
        if tab not in range(len(tabs := self._desk.state.tabs)):
            return
        held, title = tabs[tab].focus, title_of(tabs[tab], self._desk.names)

        def answer(text: str) -> None:
            # An agent may have moved the tab while the question was open.
            self._executor.dispatch(e.Rename(self._executor.state.find(held)[0], text))

        Question(self._window, self._services.tasks, "Rename the tab", "Rename", answer, title)

    def show_palette(self) -> None:
        Palette(self._window, list({each.name: each for each in self._listed()}.values()))

    def _listed(self) -> Iterator[Command]:
        desk = self._desk
        unfocused = [pane for pane in desk.area.panes.values() if pane is not desk.pane]
        for button in self._window.findChildren(Button):
            if not any(pane.isAncestorOf(button) for pane in unfocused):
                yield from commands_in(button)
        for action in self._window.actions():
            if action.isEnabled():
                yield Command(action.text(), action.shortcut(), action.trigger)
        none, session = QKeySequence(), desk.pane.session if desk.pane else None
        for kind, (word, _) in KINDS.items() if session else ():
            beside = e.Divide("right", None, None, kind)
            yield Command(f"Show {word.lower()} beside this", none, partial(desk.dispatch, beside))
        for app, name in desk.names.items():
            yield Command(f"Open {name}", none, partial(desk.dispatch, e.Open(app, reuse=True)))
            if session and app != session.app:
                yield Command(
                    f"Compare with {name}", none, partial(desk.dispatch, e.Divide("right", None, app))
                )

    def _add(
        self,
        name: str,
        keys: Sequence[str | QKeySequence],
        run: Callable[[], object],
        group: list[QAction] | None = None,
    ) -> None:
        action = QAction(name, self._window)
        action.setShortcuts([QKeySequence(each) for each in keys])
        action.triggered.connect(lambda: run())
        self._window.addAction(action)
        if group is not None:
            group.append(action)

    def _fill_menu_bar(self) -> None:
        """It shows only where the system has a menu bar of its own, as macOS does."""
        bar, placed = self._window.menuBar(), {*self._on_tabs, *self._on_panes}
        menus = {"File": [each for each in self._window.actions() if each not in placed]}
        for title, actions in (menus | {"Tabs": self._on_tabs, "Panes": self._on_panes}).items():
            bar.addMenu(title).addActions(actions)
        bar.setVisible(bar.isNativeMenuBar())

    def _cycle(self, by: int) -> None:
        if (state := self._executor.state).tabs:
            start = state.active if state.active is not None else min(0, -by)
            self._desk.dispatch(e.Activate((start + by) % len(state.tabs)))

    def _shift(self, by: int) -> None:
        if 0 <= self._tab + by < len(self._executor.state.tabs):
            self._desk.dispatch(e.Reorder(self._tab, self._tab + by))

    def _towards(self, way: Direction, *, move: bool) -> None:
        pane = self._desk.pane
        if pane and (other := self._desk.area.neighbour(pane.session.handle, way)):
            self._desk.dispatch(e.Move(pane.session.handle, other, way) if move else e.Focus(other))

    def _grow(self, by: float) -> None:
        state = self._executor.state
        if state.front and state.focused and (found := _holder(state.front.root, state.focused, ())):
            path, split = found
            self._desk.dispatch(e.Resize(path, split.ratio + (by if split.first == state.focused else -by)))


def _holder(node: Node, session: Session, path: tuple[int, ...]) -> tuple[tuple[int, ...], Split] | None:
    if isinstance(node, Session):
        return None
    if session in (node.first, node.second):
        return path, node
    half = int(session in leaves(node.second))
    return _holder((node.first, node.second)[half], session, (*path, half))
