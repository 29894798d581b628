"""Every action, by name, with its shortcut."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from maquette_ui.look.widgets import Button, Frame, Label, column

WIDTH, HEIGHT, TOP = 560, 420, 72
MOVING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
CONTENT_ROLES = ("tile", "idea", "link", "crumb", "field", "switch", "tab-close")
"""Buttons that stand for a thing, and not for an action."""


@dataclass(frozen=True)
class Command:
    name: str
    keys: QKeySequence
    run: Callable[[], object]


def commands_in(button: Button) -> Iterator[Command]:
    """A button's own action, or those of its menu."""
    if not (button.isVisible() and button.isEnabled()) or button.property("role") in CONTENT_ROLES:
        return
    if (holder := button.parentWidget()) and holder.property("role") == "tile":
        return
    if not (menu := button.menu()):
        yield Command(button.accessibleName(), button.shortcut(), button.click)
        return
    menu.aboutToShow.emit()
    for action in menu.actions():
        if action.text() and action.isEnabled() and action.isVisible() and not action.menu():
            name = f"{button.accessibleName()}: {action.text().replace('&&', '&')}"
            yield Command(name, action.shortcut(), action.trigger)


class Palette(QDialog):
    def __init__(self, parent: QWidget, commands: Sequence[Command]) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Commands")
        self._window = parent
        self._commands = sorted(commands, key=lambda each: (each.keys.isEmpty(), each.name.casefold()))
        self.found: list[Command] = []
        self.field = QLineEdit(placeholderText="Type a command, or an app’s name")
        self.field.setAccessibleName("Command")
        self.rows = QTreeWidget(columnCount=2)
        self.rows.setAccessibleName("Commands")
        self.rows.setProperty("role", "commands")
        self.rows.setHeaderHidden(True)
        self.rows.setRootIsDecorated(False)
        self.rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.rows.header().setStretchLastSection(False)
        self.rows.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.rows.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.rows.itemClicked.connect(self._run)
        self._none = Label("No command has those words.", "muted", centred=True)
        head = Frame("bar", column(self.field, margins=8))
        head.setFixedHeight(48)
        self.setLayout(column(head, self.rows, self._none, gap=0, margins=1))
        self.field.textChanged.connect(self._filter)
        self.setFixedSize(min(WIDTH, parent.width() - 32), min(HEIGHT, parent.height() - TOP))
        corner = parent.mapToGlobal(parent.rect().topLeft())
        self.move(corner.x() + (parent.width() - self.width()) // 2, corner.y() + TOP)
        self._filter("")
        self.show()
        self.field.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in MOVING:
            QApplication.sendEvent(self.rows, event)
            event.accept()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._run()
        else:
            super().keyPressEvent(event)

    def _filter(self, text: str) -> None:
        words = text.casefold().split()
        found = [each for each in self._commands if all(word in each.name.casefold() for word in words)]
        self.found = sorted(found, key=lambda each: not each.name.casefold().startswith(" ".join(words)))
        self.rows.clear()
        for each in self.found:
            item = QTreeWidgetItem(
                self.rows, [each.name, each.keys.toString(QKeySequence.SequenceFormat.NativeText)]
            )
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setForeground(1, self.palette().placeholderText())
        self.rows.setCurrentIndex(self.rows.model().index(0, 0))
        self.rows.setVisible(bool(found))
        self._none.setVisible(not found)

    def _run(self) -> None:
        if self.found:
            QTimer.singleShot(0, self._window, self.found[self.rows.currentIndex().row()].run)
            self.accept()
