"""The card over the preview that says why the app is not running."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from maquette.build.diagnostics import Diagnostic
from maquette_ui.app.state import State
from maquette_ui.look.widgets import STRETCH, Button, Frame, Icon, Label, column, row

HEADINGS = {"compile-failed": "The code does not compile", "runtime-failed": "The app hit an error"}
WIDTH = 560
SPARE = 250
"""What the card needs beside the name of the place."""
LONGEST = 400


class FailureCard(Frame):
    def __init__(
        self, parent: QWidget, retry: Callable[[], None], reveal: Callable[[Diagnostic], None] | None
    ) -> None:
        super().__init__("failure", parent=parent)
        self._error = Diagnostic(message="")
        self.heading = Label(role="title")
        self.message = Label(role="code", wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.source = Button("", lambda: reveal and reveal(self._error), icon="code")
        self.source.setEnabled(reveal is not None)
        self.retry = Button("Retry", retry, icon="rotate-cw")
        self.fix = Button("Fix", None, "primary", "sparkles")
        self._more = Label(role="small")
        close = Button("Dismiss", self.hide, "quiet", "x", icon_only=True)
        top = row(Icon("circle-alert", "danger"), self.heading, STRETCH, close)
        actions = row(self.fix, self.retry, self.source, self._more, STRETCH)
        self.setLayout(column(top, self.message, 4, actions, gap=6, margins=(16, 10, 10, 14)))
        self.fix.hide()
        self.hide()

    def offer_fix(self, fix: Callable[[Diagnostic], None]) -> None:
        self.fix.clicked.connect(lambda: fix(self._error))
        self.fix.show()

    def describe(self, state: State, errors: list[Diagnostic]) -> None:
        self.setVisible(bool(errors))
        if errors:
            self._error = error = errors[0]
            shown = "\n".join(error.message[:LONGEST].splitlines()[:6])
            self.heading.setText(HEADINGS[state])
            self.message.setText(shown if shown == error.message else f"{shown}…")
            self.source.label(f"{(error.file or '').rpartition('/')[2]}, line {error.line or 1}")
            self.source.setVisible(bool(error.file))
            self._more.setText(f"and {len(errors) - 1} more" if len(errors) > 1 else "")
            self.setAccessibleName(f"{HEADINGS[state]}: {error.message}")

    def place(self) -> None:
        if (parent := self.parentWidget()) and not self.isHidden():
            width = min(WIDTH, parent.width() - 32)
            place = self.source.accessibleName().replace("&", "&&")
            self.source.setText(
                place if width > SPARE + self.fontMetrics().horizontalAdvance(place) else "Code"
            )
            self._more.setVisible(width == WIDTH)
            height = self.heightForWidth(width)
            self.setGeometry((parent.width() - width) // 2, parent.height() - height - 16, width, height)
