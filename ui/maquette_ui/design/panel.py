"""The design panel: its four pages, and why an edit was refused."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from maquette.errors import explain
from maquette.source.splices import Computed
from maquette_ui.design.editor import Editor
from maquette_ui.look.tabstop import TabStop
from maquette_ui.look.widgets import STRETCH, Button, Frame, Label, column, row


class DesignPanel(Frame):
    def __init__(self, pages: dict[str, QWidget], editor: Editor, ask_chat: Callable[[], None]) -> None:
        super().__init__("side")
        self._pages = QStackedWidget()
        self.tabs = [Button(name, partial(self.turn_to, index), "quiet") for index, name in enumerate(pages)]
        TabStop(self.tabs)
        for page in pages.values():
            self._pages.addWidget(page)
        head = Frame("bar", row(*self.tabs, STRETCH, gap=2, margins=(8, 0, 8, 0)))
        head.setFixedHeight(44)
        self.reason = Label(wrap=True)
        self._ask = Button("Ask the chat", ask_chat, icon="sparkles")
        words = row(
            self.reason,
            dismiss := Button("Dismiss", lambda: self.notice.hide(), "quiet", "x", icon_only=True),
        )
        words.setAlignment(dismiss, Qt.AlignmentFlag.AlignTop)
        self.notice = Frame("caution", column(words, row(self._ask, STRETCH), gap=6, margins=(12, 8, 6, 10)))
        self.setLayout(column(head, self.notice, self._pages, gap=0, margins=(1, 0, 0, 0)))
        self.notice.hide()
        self.turn_to(0)
        editor.refused.connect(self.explain)
        editor.began.connect(self.notice.hide)

    def turn_to(self, page: int) -> None:
        self._pages.setCurrentIndex(page)
        for index, tab in enumerate(self.tabs):
            tab.setChecked(index == page)

    def explain(self, error: Exception) -> None:
        self.reason.setText(explain(error)[:400])
        self._ask.setVisible(isinstance(error, Computed))
        self.notice.show()
