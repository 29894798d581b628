"""Compile output, the app's console, and the design checks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from maquette.app import App
from maquette.build.diagnostics import Diagnostic
from maquette.events import Logged
from maquette_ui.app.findings import Findings
from maquette_ui.app.lines import Lines
from maquette_ui.app.state import Shown
from maquette_ui.look.tabstop import TabStop
from maquette_ui.look.widgets import STRETCH, Button, Frame, column, row
from maquette_ui.services import Services

CONSOLE_LINES = 500


class BuildPanel(Frame):
    wanted = Signal(bool)

    def __init__(self, services: Services, app: App, reveal: Callable[[Diagnostic], None]) -> None:
        super().__init__("surface")
        self.setMinimumHeight(100)
        self._diagnostics: list[Diagnostic] = []
        self.problems, self.console = Lines("Build output", services.theme), Lines("Console", services.theme)
        self.problems.wipe("Building")
        for signal in (self.problems.itemClicked, self.problems.itemActivated):
            signal.connect(lambda item: reveal(self._diagnostics[self.problems.row(item)]))
        self._pages = QStackedWidget()
        self.findings = Findings(services, app, reveal)
        self.findings.counted.connect(self._count)
        self._lists = {"Build": self.problems, "Console": self.console, "Design checks": self.findings}
        self._tabs = []
        for index, (name, page) in enumerate(self._lists.items()):
            self._pages.addWidget(page)
            self._tabs.append(Button(name, partial(self.turn_to, index), "quiet"))
        TabStop(self._tabs)
        self._clear = Button(
            "Clear the console", self._clear_console, "quiet", "circle-slash", icon_only=True
        )
        self.close_button = Button("Close", lambda: self.wanted.emit(False), "quiet", "x", icon_only=True)
        head = row(*self._tabs, STRETCH, self._clear, self.close_button, gap=4, margins=(8, 6, 8, 0))
        self.setLayout(column(head, self._pages, gap=0))
        self._clear_console()
        self.turn_to(0)
        services.bus.listen(self, Logged, app.id, self._logged)

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.findings.watch(visible)

    def turn_to(self, page: int) -> None:
        self._pages.setCurrentIndex(page)
        self._clear.setVisible(page == 1)
        for index, tab in enumerate(self._tabs):
            tab.setChecked(index == page)

    def describe(self, event: Shown) -> None:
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
        for tab, (name, lines) in zip(self._tabs, self._lists.items(), strict=True):
            tab.label(f"{name} ({lines.count()})" if lines.count() else name)
