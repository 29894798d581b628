"""A box for one value, which is saved when the designer leaves it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from maquette_ui.look.widgets import typed_in

LEAST_HEIGHT, MOST_HEIGHT = 28, 140


class Entry(QTextEdit):
    def __init__(self, name: str, text: str, save: Callable[[str], object]) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self.save = save
        self._saved = ""
        self.setProperty("role", "field")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(5)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.show_value(text)
        self._fit()

    def show_value(self, text: str) -> None:
        """Never over what is being typed."""
        if typed_in(self) == self._saved != text:
            self.setPlainText(text)
            self._saved = typed_in(self)

    def commit(self) -> None:
        if (typed := typed_in(self)) != self._saved:
            self._saved = typed
            self.save(typed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            self.commit()
        elif event.key() == Qt.Key.Key_Escape:
            self.setPlainText(self._saved)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()

    def _fit(self) -> None:
        self.setFixedHeight(min(max(int(self.document().size().height()) + 2, LEAST_HEIGHT), MOST_HEIGHT))
