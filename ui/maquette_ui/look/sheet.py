"""A dialog with a title, a body and a row of buttons."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from maquette.errors import explain
from maquette_ui.look.widgets import STRETCH, Button, Frame, Label, Line, column, restyle, row


class Sheet(QDialog):
    def __init__(self, parent: QWidget, title: str, width: int, height: int = 0) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.heading, self.problem = Line(title, "title"), Label(wrap=True)
        restyle(self.problem, tone="danger")
        self._fits = not height
        self.setFixedWidth(min(width, parent.window().width() - 16))
        if height:
            self.setFixedHeight(min(height, parent.window().height() - 32))

    def present(self, body: QLayout, *buttons: Button) -> None:
        close = Button("Close", self.reject, "quiet", "x", icon_only=True)
        head = Frame("bar", row(self.heading, STRETCH, close, margins=(16, 8, 8, 8)))
        foot = row(self.problem, *buttons, margins=(16, 12, 16, 12))
        foot.setStretch(0, 1)
        layout = column(head, body, gap=0, margins=1)
        layout.setStretch(1, 1)
        if buttons:
            layout.addWidget(Frame("foot", foot))
        self.setLayout(layout)
        self.refit()
        self.open()

    def refit(self) -> None:
        if self._fits and (layout := self.layout()):
            layout.activate()
            self.resize(
                self.width(),
                max(layout.totalHeightForWidth(self.width()), layout.totalMinimumSize().height()),
            )

    def complain(self, error: Exception) -> None:
        self.problem.setText(explain(error)[:400])
        self.refit()
