"""One widget for each kind of chat item."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from maquette.agent.attachments import Attachment, Upload
from maquette.agent.items import Edit, Fresh, Item, Notice, Prompt, Receipt, Remedy, Reply, Sources, Trial
from maquette.build.diagnostics import Diagnostic
from maquette_ui.chat.chips import Chip, Chips
from maquette_ui.chat.prose import Prose
from maquette_ui.chat.receipt import ReceiptActions, ReceiptCard
from maquette_ui.look.widgets import (
    BUSY,
    STRETCH,
    Button,
    Frame,
    Icon,
    Label,
    Line,
    column,
    restyle,
    row,
    tooltip,
)
from maquette_ui.services import Services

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
REMEDIES: dict[Remedy, str] = {
    "retry": "Try again",
    "choose-model": "Choose a model",
    "start-fresh": "Start fresh",
    "go-back": "Last working version",
}
AFTERWARDS: dict[Remedy, list[Remedy]] = {
    "choose-model": ["retry"],
    "start-fresh": ["choose-model"],
    "go-back": ["retry"],
}
TRIAL_ICONS = {"look": "eye", "interact": "mouse-pointer-click", "read_file": "file-text"}
LONGEST_PROBLEM = 300
LINK_WIDTH = 300


@dataclass(frozen=True)
class Actions:
    reveal: Callable[[Diagnostic], None]
    remedy: Callable[[Remedy], object]
    receipts: ReceiptActions
    read: Callable[[Attachment], Upload]
    """Blocks."""
    keep: Callable[[Attachment], None]


class PromptCard(Frame):
    def __init__(self, item: Prompt, services: Services, actions: Actions) -> None:
        self.prose, self.chips = Prose(services.theme), Chips()
        self.prose.setPlainText(item.text)
        self.prose.setAccessibleName("Your message")
        chips = [Chip("selection", item.selection.label)] if item.selection else []
        for each in item.attachments:
            keep = None
            if each.kind == "picture":
                keep = Button(
                    f"Add {each.name} to the app’s files",
                    partial(actions.keep, each),
                    "quiet",
                    "plus",
                    icon_only=True,
                )
            chips.append(Chip(each.kind, each.name, keep))
            if each.kind != "document":
                chips[-1].illustrate(services.tasks, partial(actions.read, each))
        self.chips.replace(chips)
        bubble = Frame("bubble", column(self.chips, self.prose, gap=0, margins=(12, 9, 12, 9)))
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
        said = f"{problem.place} {problem.message[:LONGEST_PROBLEM]}".strip() if problem else ""
        refused = item.state == "refused"
        # After its first sentence, a refusal is advice for the model.
        self.problem.setText(re.split(r"(?<=\w\.) (?=[A-Z])|\n", said)[0] if refused else said)
        self.problem.setVisible(bool(problem))
        restyle(self.problem, tone=tone, role="small" if refused else "code")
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
            offered = [item.action, *AFTERWARDS.get(item.action, ())]
            buttons = (Button(REMEDIES[each], partial(actions.remedy, each)) for each in offered)
            self.buttons.setLayout(row(24, *buttons, STRETCH))
            layout.addWidget(self.buttons)


class SourcesCard(Frame):
    def __init__(self, item: Sources) -> None:
        super().__init__("outline")
        layout = column(
            row(Icon("globe"), Label("Sources", "small"), STRETCH, margins=(8, 4, 0, 2)), gap=0, margins=4
        )
        for link in item.links:
            url = QUrl(link.url)
            words = "  ·  ".join(
                filter(None, [url.host().removeprefix("www."), " ".join(link.title.split())])
            )
            shown = self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, LINK_WIDTH)
            button = Button(shown, partial(QDesktopServices.openUrl, url), "link")
            button.setToolTip(tooltip(link.url))
            button.setMinimumWidth(1)
            layout.addWidget(button)
        self.setLayout(layout)


def _remark(icon: Icon, text: str) -> Frame:
    line = row(icon, Label(text, "muted", wrap=True))
    line.setAlignment(icon, Qt.AlignmentFlag.AlignTop)
    return Frame("", line)


def card_for(item: Item, existing: QWidget | None, services: Services, actions: Actions) -> QWidget:
    """`existing` brought up to date, where it can be; otherwise a new card."""
    match item:
        case Reply():
            prose = existing if isinstance(existing, Prose) else Prose(services.theme)
            prose.setAccessibleName("The model’s reply")
            prose.show_markdown(item.text)
            return prose
        case Edit():
            card = existing if isinstance(existing, EditCard) else EditCard(actions.reveal)
            card.describe(item)
            return card
        case Prompt():
            return existing or PromptCard(item, services, actions)
        case Notice():
            return existing or NoticeCard(item, actions)
        case Trial():
            return _remark(Icon(TRIAL_ICONS[item.tool], "danger" if item.failed else "muted"), item.text)
        case Sources():
            return SourcesCard(item)
        case Receipt():
            return ReceiptCard(item, services.tasks, actions.receipts)
        case Fresh():
            words = Label(
                "New chat. The model sees nothing above this line.",
                "small",
                wrap=True,
                centred=True,
            )
            return Frame(
                "", column(Frame("divider", column(words, margins=(0, 12, 0, 0))), margins=(0, 12, 0, 0))
            )
