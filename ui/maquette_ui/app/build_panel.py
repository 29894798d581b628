"""Compile output and the app's console."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QStackedWidget

from maquette.build.diagnostics import Diagnostic
from maquette.events import Logged
from maquette_ui.app.state import Shown
from maquette_ui.look import icons
from maquette_ui.look.theme import Theme
from maquette_ui.look.widgets import STRETCH, Button, Frame, Label, column, row
from maquette_ui.services import Services

CONSOLE_LINES = 500
LEVEL = Qt.ItemDataRole.UserRole
LOOKS = {
    "error": ("circle-alert", "danger"),
    "warning": ("triangle-alert", "warning"),
    "warn": ("triangle-alert", "warning"),
    "info": ("info", "faint"),
    "log": ("chevron-right", "faint"),
}


class Lines(QListWidget):
    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.setAccessibleName(name)
        self.setProperty("role", "log")
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.empty = Label(role="muted", centred=True)
        self.viewport().setLayout(column(self.empty))
        theme.changed.connect(self._tint_all)

    def add(self, level: str, text: str) -> None:
        item = QListWidgetItem(text)
        item.setData(LEVEL, level)
        self._tint(item)
        self.addItem(item)
        self.empty.hide()

    def wipe(self, words: str) -> None:
        self.clear()
        self.empty.setText(words)
        self.empty.show()

    def texts(self) -> list[str]:
        return [self.item(index).text() for index in range(self.count())]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and (item := self.currentItem()):
            QApplication.clipboard().setText(item.text())
        else:
            super().keyPressEvent(event)

    def _tint(self, item: QListWidgetItem) -> None:
        name, token = LOOKS[item.data(LEVEL)]
        item.setIcon(icons.icon(name, self._theme.tokens[token]))

    def _tint_all(self) -> None:
        for index in range(self.count()):
            self._tint(self.item(index))


class BuildPanel(Frame):
    wanted = Signal(bool)

    def __init__(self, services: Services, app_id: str, reveal: Callable[[Diagnostic], None]) -> None:
        super().__init__("surface")
        self.setMinimumHeight(100)
        self._diagnostics: list[Diagnostic] = []
        self.problems, self.console = Lines("Build output", services.theme), Lines("Console", services.theme)
        self.problems.wipe("Building")
        for signal in (self.problems.itemClicked, self.problems.itemActivated):
            signal.connect(lambda item: reveal(self._diagnostics[self.problems.row(item)]))
        self._pages = QStackedWidget()
        self._tabs = []
        for index, (name, page) in enumerate([("Build", self.problems), ("Console", self.console)]):
            self._pages.addWidget(page)
            self._tabs.append(Button(name, partial(self.turn_to, index), "quiet"))
            self._tabs[-1].setCheckable(True)
        self._clear = Button(
            "Clear the console", self._clear_console, "quiet", "circle-slash", icon_only=True
        )
        self.close_button = Button("Close", lambda: self.wanted.emit(False), "quiet", "x", icon_only=True)
        head = row(*self._tabs, STRETCH, self._clear, self.close_button, gap=4, margins=(8, 6, 8, 0))
        self.setLayout(column(head, self._pages, gap=0))
        self._clear_console()
        self.turn_to(0)
        services.bus.listen(self, Shown, app_id, self._shown)
        services.bus.listen(self, Logged, app_id, self._logged)

    def turn_to(self, page: int) -> None:
        self._pages.setCurrentIndex(page)
        self._clear.setVisible(page == 1)
        for index, tab in enumerate(self._tabs):
            tab.setChecked(index == page)

    def _shown(self, event: Shown) -> None:
        if event.state == "compiling":
            return
        self._diagnostics = event.diagnostics
        self.problems.wipe(f"Revision {event.revision} built and rendered, with no problems.")
        for each in event.diagnostics:
            self.problems.add(each.severity, f"{each.place}  {each.message}".strip())
        self._count()

    def _logged(self, event: Logged) -> None:
        bar = self.console.verticalScrollBar()
        following = bar.value() == bar.maximum()
        self.console.add(event.level, event.text)
        if self.console.count() > CONSOLE_LINES:
            self.console.takeItem(0)
        if following and self.console.isVisible():
            self.console.scrollToBottom()
        self._count()

    def _clear_console(self) -> None:
        self.console.wipe("What the app prints appears here.")
        self._count()

    def _count(self) -> None:
        for tab, name, lines in zip(
            self._tabs, ("Build", "Console"), (self.problems, self.console), strict=True
        ):
            tab.label(f"{name} ({lines.count()})" if lines.count() else name)
