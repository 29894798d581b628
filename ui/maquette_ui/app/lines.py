"""A list of messages, each with its level's icon."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem

from maquette_ui.look import icons
from maquette_ui.look.theme import Theme
from maquette_ui.look.widgets import Label, column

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
