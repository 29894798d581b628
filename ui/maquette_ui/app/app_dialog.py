"""An app's `alert`, `confirm`, `prompt` or link, marked so that it cannot pass for Maquette's."""

import textwrap

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from maquette_ui.look.widgets import STRETCH, Button, Icon, Label, column, row

LONGEST = 1_500
MOST_LINES = 24


class AppDialog(QDialog):
    def __init__(self, parent: QWidget, kind: str, message: str, suggested: str) -> None:
        super().__init__(parent)
        self.stop_wanted = False
        self.setWindowTitle("A message from the app")
        self.setFixedWidth(min(440, parent.window().width() - 16))
        if kind == "link":  # it has no spaces to wrap at
            message = "\n".join(textwrap.wrap(message, 48, max_lines=6, placeholder="…"))
        self.message = Label("\n".join(message[:LONGEST].splitlines()[:MOST_LINES]), wrap=True)
        self.field = QLineEdit(suggested)
        self.field.setAccessibleName("Your answer to the app")
        self.field.returnPressed.connect(self.accept)
        cancel, ok = (
            Button("Cancel", self.reject),
            Button("Open in the browser" if kind == "link" else "OK", self.accept, "primary"),
        )
        verb = "wants to open this link" if kind == "link" else "says"
        heading = row(Icon("eye"), Label(f"The app {verb}", "muted"), STRETCH)
        buttons = row(Button("Stop the app", self._stop, "quiet"), STRETCH, cancel, ok)
        self.setLayout(column(heading, self.message, self.field, buttons, gap=16, margins=24))
        self.field.setVisible(kind == "prompt")
        cancel.setVisible(kind != "alert")
        (self.field if kind == "prompt" else cancel if kind == "link" else ok).setFocus()

    def ask(self) -> str | None:
        answer = self.field.text() if self.exec() else None
        self.deleteLater()
        return answer

    def _stop(self) -> None:
        self.stop_wanted = True
        self.reject()
