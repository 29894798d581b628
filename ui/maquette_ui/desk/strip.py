"""The tabs, along the top of the window."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTabBar, QToolButton

from maquette.workspace import events as e
from maquette.workspace.state import Tab, Workspace, leaves
from maquette_ui.desk.pane import Dispatch
from maquette_ui.look.tabstop import stepped
from maquette_ui.look.widgets import STRETCH, Button, Frame, restyle, row, tooltip


def title_of(tab: Tab, names: Mapping[str, str]) -> str:
    apps = dict.fromkeys(names.get(session.app, "…") for session in leaves(tab.root))
    return tab.title or " + ".join(apps)


class _Tabs(QTabBar):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (index := stepped(event, self.currentIndex(), self.count())) is not None:
            self.setCurrentIndex(index)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.tabBarClicked.emit(self.currentIndex())
        else:
            event.ignore()


class Strip(Frame):
    renaming = Signal(int)
    listing = Signal()

    def __init__(self, dispatch: Dispatch) -> None:
        super().__init__("strip")
        self.setFixedHeight(38)
        self._dispatch = dispatch
        self.tabs = _Tabs(movable=True, expanding=False, drawBase=False)
        self.tabs.setAccessibleName("Tabs")
        for scroller in self.tabs.findChildren(QToolButton):
            scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.currentChanged.connect(self._activate)
        self.tabs.tabBarClicked.connect(self._activate)
        self.tabs.tabBarDoubleClicked.connect(self.renaming)
        self.tabs.tabMoved.connect(lambda tab, to: dispatch(e.Reorder(tab, to)))
        self.home = Button("All apps", partial(dispatch, e.Activate(None)), "quiet", "house", icon_only=True)
        self.home.setCheckable(True)
        self.home.clicked.connect(lambda: self.home.setChecked(True))
        self._splits = [
            Button("Split right", lambda: dispatch(e.Divide("right")), "quiet", "columns-2", icon_only=True),
            Button("Split down", lambda: dispatch(e.Divide("down")), "quiet", "rows-2", icon_only=True),
        ]
        commands = Button("Commands", self.listing.emit, "quiet", "command", icon_only=True)
        self.setLayout(
            row(self.home, self.tabs, STRETCH, *self._splits, commands, gap=4, margins=(10, 0, 12, 1))
        )

    def describe(self, state: Workspace, names: Mapping[str, str]) -> None:
        with QSignalBlocker(self.tabs):
            while self.tabs.count() > len(state.tabs):
                self.tabs.removeTab(self.tabs.count() - 1)
            while self.tabs.count() < len(state.tabs):
                close = Button("Close tab", None, "tab-close", "x", icon_only=True)
                close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                close.clicked.connect(partial(self._close, close))
                self.tabs.setTabButton(self.tabs.addTab(""), QTabBar.ButtonPosition.RightSide, close)
            for index, tab in enumerate(state.tabs):
                title = title_of(tab, names)
                if self.tabs.tabText(index) != (text := title.replace("&", "&&")):
                    self.tabs.setTabText(index, text)
                    self.tabs.setTabToolTip(index, tooltip(title))
            if state.active is not None:
                self.tabs.setCurrentIndex(state.active)
        restyle(self.tabs, away=state.active is None)
        self.home.setChecked(state.active is None)
        for button in self._splits:
            button.setVisible(state.active is not None)
        self.setVisible(bool(state.tabs))

    def _activate(self, index: int) -> None:
        if index >= 0:
            self._dispatch(e.Activate(index))

    def _close(self, button: Button) -> None:
        self._dispatch(e.CloseTab(self.tabs.tabAt(button.geometry().center())))
