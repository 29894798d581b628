"""One widget for each kind of chat item."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from maquette.agent.items import Edit, Item, Notice, Prompt, Reply
from maquette.build.diagnostics import Diagnostic
from maquette_ui.chat.prose import Prose
from maquette_ui.look.theme import Theme
from maquette_ui.look.widgets import BUSY, STRETCH, Button, Frame, Icon, Label, Line, column, restyle, row

EDIT_LOOKS = {
    "writing": (BUSY, "muted", "Writing"),
    "checking": (BUSY, "muted", "Checking"),
    "ready": ("circle-check", "success", "Runs"),
    "compile-failed": ("circle-alert", "danger", "Did not compile"),
    "runtime-failed": ("circle-alert", "danger", "Hit an error"),
    "saved": ("check", "muted", "Saved, not checked"),
    "refused": ("circle-slash", "warning", "Not applied"),
    "stopped": ("circle-slash", "muted", "Not applied"),
}
LONGEST_PROBLEM = 300


@dataclass(frozen=True)
class Actions:
    reveal: Callable[[Diagnostic], None]
    retry: Callable[[], None]
    choose_model: Callable[[], None]


class PromptCard(Frame):
    def __init__(self, item: Prompt, theme: Theme) -> None:
        self.prose = Prose(theme)
        self.prose.setPlainText(item.text)
        self.prose.setAccessibleName("Your message")
        bubble = Frame("bubble", column(self.prose, margins=(12, 9, 12, 9)))
        super().__init__("", column(bubble, margins=(32, 8, 0, 0)))


class EditCard(Frame):
    def __init__(self, reveal: Callable[[Diagnostic], None]) -> None:
        super().__init__("card")
        self._place = Diagnostic(message="")
        self._icon, self.title, self.result = Icon(BUSY), Line(role="strong"), Line(role="small")
        self.problem = Label(role="code", wrap=True)
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._open = Button("Show the code", lambda: reveal(self._place), "quiet", "code", icon_only=True)
        head = row(self._icon, column(self.title, self.result, gap=1), self._open, gap=10)
        head.setStretch(1, 1)
        self.setLayout(column(head, self.problem, margins=(12, 9, 8, 9)))

    def describe(self, item: Edit) -> None:
        icon, tone, words = EDIT_LOOKS[item.state]
        self._icon.change(icon, tone)
        self.title.setText(" ".join((item.description or item.path or "An edit").split()))
        sizes = f"+{item.added} −{item.removed}" if item.removed else f"+{item.added}" if item.added else ""
        file = "" if item.path in self.title.text() else item.path
        self.result.setText("  ·  ".join(filter(None, [words, file, sizes])))
        problem = item.problem
        self.problem.setText(
            f"{problem.place} {problem.message[:LONGEST_PROBLEM]}".strip() if problem else ""
        )
        self.problem.setVisible(bool(problem))
        restyle(self.problem, tone=tone)
        self._place = problem if problem and problem.file else Diagnostic(file=item.path, message="")
        self._open.setVisible(item.revision is not None)
        self.setAccessibleName(f"{self.title.text()}: {words}")


class NoticeCard(Frame):
    def __init__(self, item: Notice, actions: Actions) -> None:
        failed = item.tone == "error"
        super().__init__("failure" if failed else "")
        self.message = Label(item.text, "" if failed else "muted", wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        icon = Icon("circle-alert", "danger") if failed else Icon("info")
        line = row(icon, self.message)
        line.setAlignment(icon, Qt.AlignmentFlag.AlignTop)
        layout = column(line, margins=12 if failed else 0)
        self.setLayout(layout)
        self.buttons = Frame(parent=self)
        self.buttons.setVisible(bool(item.action))
        if item.action:
            choose = [Button("Choose a model", actions.choose_model)] if item.action == "choose-model" else []
            self.buttons.setLayout(row(24, *choose, Button("Try again", actions.retry), STRETCH))
            layout.addWidget(self.buttons)


def card_for(item: Item, existing: QWidget | None, theme: Theme, actions: Actions) -> QWidget:
    """`existing` brought up to date, where it can be; otherwise a new card."""
    if isinstance(item, Reply):
        prose = existing if isinstance(existing, Prose) else Prose(theme)
        prose.setAccessibleName("The model’s reply")
        prose.show_markdown(item.text)
        return prose
    if isinstance(item, Edit):
        card = existing if isinstance(existing, EditCard) else EditCard(actions.reveal)
        card.describe(item)
        return card
    return existing or (PromptCard(item, theme) if isinstance(item, Prompt) else NoticeCard(item, actions))
