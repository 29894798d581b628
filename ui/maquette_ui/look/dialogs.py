"""A question with one line of answer, and a passing message."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from maquette.errors import explain
from maquette_ui.look.widgets import STRETCH, Button, Frame, Icon, Label, column, restyle, row
from maquette_ui.tasks import Tasks

TOAST_MS = 8_000


class Question(QDialog):
    """Stays open, showing the reason, when `answer` refuses what was typed."""

    answered = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        tasks: Tasks,
        title: str,
        verb: str,
        answer: Callable[[str], object],
        suggested: str = "",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFixedWidth(min(400, parent.window().width() - 16))
        self.field = QLineEdit(suggested)
        self.field.setAccessibleName(title)
        self.field.selectAll()
        self.problem = Label(wrap=True)
        restyle(self.problem, tone="danger")

        def submit() -> None:
            text = self.field.text()
            tasks.run(self, lambda: answer(text), self._accept, self._refuse)

        self.field.returnPressed.connect(submit)
        buttons = row(STRETCH, Button("Cancel", self.reject), Button(verb, submit, "primary"))
        self.setLayout(column(Label(title, "heading"), self.field, self.problem, buttons, gap=12, margins=24))
        self.problem.hide()
        self.open()

    def _accept(self, result: object) -> None:
        self.answered.emit(result)
        self.accept()

    def _refuse(self, error: Exception) -> None:
        self.problem.setText(explain(error))
        self.problem.show()
        self.adjustSize()


class Toast(Frame):
    """Floats at the foot of its parent. A failure stays until it is closed."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__("float", parent=parent)
        self.message = Label(wrap=True)
        self.action = Button("", self._act)
        self._icon = Icon("info")
        self._then: Callable[[], object] | None = None
        self._timer = QTimer(self, interval=TOAST_MS, singleShot=True)
        self._timer.timeout.connect(self.hide)
        close = Button("Dismiss", self.hide, "quiet", "x", icon_only=True)
        layout = row(self._icon, self.message, self.action, close, margins=(14, 8, 8, 8))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.hide()
        parent.installEventFilter(self)

    def say(self, text: str, undo: Callable[[], object] | None = None, *, stays: bool = False) -> None:
        self._icon.change("circle-check", "success")
        self._present(text, undo)
        self._timer.start(TOAST_MS * (3 if undo else 1))
        if stays:
            self._timer.stop()

    def complain(self, error: Exception) -> None:
        self._icon.change("circle-alert", "danger")
        self._present(explain(error)[:600], None)
        self._timer.stop()

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _present(self, text: str, undo: Callable[[], object] | None) -> None:
        self._then = undo
        self.message.setText(text)
        self.action.label("Undo")
        self.action.setVisible(undo is not None)
        self.show()
        self.raise_()
        self._place()

    def _place(self) -> None:
        if parent := self.parentWidget():
            wanted = self.message.fontMetrics().horizontalAdvance(self.message.text()) + (
                170 if self._then else 100
            )
            width = min(wanted, 600, parent.width() - 32)
            height = self.heightForWidth(width)
            self.setGeometry((parent.width() - width) // 2, parent.height() - height - 24, width, height)

    def _act(self) -> None:
        self.hide()
        if self._then:
            self._then()
