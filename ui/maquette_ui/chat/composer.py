"""The box that a message is typed in."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QTextEdit

from maquette.agent.ask import Ask
from maquette_ui.chat.tray import Tray
from maquette_ui.look.widgets import STRETCH, Button, Frame, column, restyle, row
from maquette_ui.services import Services

LEAST_HEIGHT, MOST_HEIGHT = 44, 200
MODEL_WIDTH = 140


class Field(QTextEdit):
    def __init__(self, placeholder: str) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True, placeholderText=placeholder)
        self.takes: Callable[[QMimeData], bool] = lambda _: False
        """Has the first say on whatever is pasted."""
        self.setAcceptDrops(False)

    def canInsertFromMimeData(self, data: QMimeData) -> bool:
        return data.hasImage() or super().canInsertFromMimeData(data)

    def insertFromMimeData(self, data: QMimeData) -> None:
        if not self.takes(data):
            super().insertFromMimeData(data)


class Composer(Frame):
    """Enter sends, and Shift+Enter starts a line. The text stays until whoever listens clears it."""

    submitted = Signal(object)
    """An `Ask`."""
    stopped = Signal()

    def __init__(self, services: Services, placeholder: str) -> None:
        super().__init__("composer")
        self._models = models = services.models
        self._busy = self._composing = False
        self.field = Field(placeholder)
        self.tray = Tray(services)
        self.field.takes = self.tray.paste
        self.field.setAccessibleName("Message")
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._draw)
        self.field.textChanged.connect(models.get_ready)
        self.field.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.setFocusProxy(self.field)
        self.model = Button("", lambda: models.choose(), "quiet", "cpu")
        self.send = Button("Send", self._submit, "primary", "arrow-up", icon_only=True)
        self.stop = Button("Stop", self.stopped.emit, icon="square")
        self.tools = row(Button("Attach", self.tray.browse, "quiet", "paperclip", icon_only=True), gap=0)
        foot = row(self.model, STRETCH, self.tools, self.stop, self.send, gap=4)
        self.setLayout(column(self.tray, self.field, foot, gap=2, margins=8))
        models.chosen.connect(self._draw)
        self._fit()
        self._draw()

    def clear(self, sent: Ask) -> None:
        """Whatever was added since it was submitted stays."""
        if self.field.toPlainText().strip() == sent.text:
            self.field.clear()
        self.tray.hold([upload for upload in self.tray.uploads if upload not in sent.uploads])

    def set_busy(self, busy: bool) -> None:
        self._busy = busy
        self._draw()

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            restyle(self, focused=event.type() == QEvent.Type.FocusIn)
        if isinstance(event, QInputMethodEvent):
            self._composing = bool(event.preeditString())
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if self._composing:  # Enter and Esc are then the input method's
                return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)
            if event.key() == Qt.Key.Key_Escape and self._busy:
                self.stopped.emit()
            enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._submit()
                return True
        return False

    def _submit(self) -> None:
        if not self._busy and (text := self.field.toPlainText().strip()):
            self.tray.when_read(
                lambda: self.submitted.emit(Ask(text, self.tray.uploads, self.tray.selection))
            )

    def _fit(self) -> None:
        self.field.setFixedHeight(
            min(max(int(self.field.document().size().height()), LEAST_HEIGHT), MOST_HEIGHT)
        )

    def _draw(self) -> None:
        self.model.label(
            self.fontMetrics().elidedText(self._models.label, Qt.TextElideMode.ElideRight, MODEL_WIDTH)
        )
        self.stop.setVisible(self._busy)
        self.send.setVisible(not self._busy)
        self.send.setEnabled(bool(self.field.toPlainText().strip()))
