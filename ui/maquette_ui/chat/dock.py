"""An app's chat."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from PySide6.QtGui import QImage

from maquette import files
from maquette.agent.ask import Ask
from maquette.agent.attachments import Attachment, Upload
from maquette.agent.chat import Chat
from maquette.agent.items import ChatUpdated, Item, Prompt, Receipt, TurnProgressed
from maquette.app import App
from maquette.build.diagnostics import Diagnostic
from maquette.drafts.undo import diffs
from maquette.errors import Refused
from maquette.settings import ModelChoice
from maquette_ui.chat.cards import Actions
from maquette_ui.chat.composer import Composer
from maquette_ui.chat.receipt import ReceiptActions, ReceiptCard
from maquette_ui.chat.thread import Thread
from maquette_ui.look.diffs import ChangesDialog
from maquette_ui.look.widgets import STRETCH, Button, Frame, Icon, Label, column, row
from maquette_ui.services import Services

FIX = "Fix this error."


class Surroundings(Protocol):
    def flush(self, then: Callable[[], object]) -> None: ...

    def reveal(self, place: Diagnostic) -> None: ...

    def screenshot(self, then: Callable[[QImage], object]) -> None: ...


class ChatDock(Frame):
    def __init__(self, services: Services, app: App, chat: Chat, around: Surroundings) -> None:
        super().__init__("panel")
        self.setMinimumWidth(300)
        self._services = services
        self._app = app
        self._chat = chat
        self._flush = around.flush
        self._illustrated = ""
        self._early: list[Item] | None = []
        """Items that arrived before the stored ones had been read."""
        remedies: dict[str, Callable[[], object]] = {
            "retry": self._retry,
            "choose-model": lambda: services.models.choose(self._retry, self),
            "start-fresh": lambda: self._in_background(chat.start_fresh, self._offer_last_prompt),
            "go-back": lambda: self._in_background(chat.go_back),
        }
        actions = Actions(
            around.reveal,
            lambda remedy: remedies[remedy](),
            ReceiptActions(
                self._compare,
                lambda receipt: self._in_background(partial(chat.undo, receipt)),
                lambda receipt: chat.illustrate(receipt, dark=services.theme.dark),
                app.draft.history.blob,
            ),
            chat.transcript.upload,
            self._keep_picture,
        )
        self.log = Thread(services, actions)
        self.composer = Composer(services, "Describe an app, or a change")
        self.composer.submitted.connect(self._submitted)
        self.composer.stopped.connect(chat.stop)
        tray = self.composer.tray
        share = partial(around.screenshot, partial(tray.add_image, "screenshot", "Preview.png"))
        self.composer.tools.addWidget(Button("Share preview", share, "quiet", "camera", icon_only=True))
        self.fresh = Button(
            "Start fresh",
            partial(self._in_background, chat.start_fresh),
            "quiet",
            "message-square-plus",
            icon_only=True,
        )
        head = Frame("bar", row(Label("Chat", "strong"), STRETCH, self.fresh, margins=(16, 0, 8, 0)))
        head.setFixedHeight(44)
        hint = Label(
            "Say what it should do, in your own words. You will see it run as soon as it is written.",
            "muted",
            wrap=True,
            centred=True,
        )
        words = (
            row(STRETCH, Icon("sparkles", "accent", 24), STRETCH),
            Label("Start with an idea", "title", centred=True),
            hint,
        )
        self.empty = Frame("", column(STRETCH, *words, STRETCH, margins=40))
        layout = column(head, self.empty, self.log, column(self.composer, margins=(12, 4, 12, 12)), gap=0)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.empty.hide()
        services.bus.listen(self, ChatUpdated, app.id, lambda event: self._put(event.item))
        services.bus.listen(self, TurnProgressed, app.id, lambda event: self._progress(event.activity))
        services.tasks.run(self, lambda: (chat.items(), *chat.transcript.unsent()), self._load)
        self._progress(chat.activity)

    def submit(self, ask: Ask) -> None:
        """The message waits in the box until a turn has taken it."""
        self._offer(ask.text, ask.uploads)
        self._submitted(ask)

    def fix(self, error: Diagnostic) -> None:
        self._send(Ask(f"{FIX}\n{error.place} {error.message[:300]}".replace("\n ", "\n")))

    def keep_unsent(self) -> None:
        if self._early is None:
            text, uploads = self.composer.field.toPlainText(), self.composer.tray.uploads
            self._services.tasks.run(self, lambda: self._chat.transcript.keep_unsent(text, uploads))

    def _submitted(self, ask: Ask) -> None:
        self._send(ask, self.composer.clear)

    def _send(self, ask: Ask, taken: Callable[[Ask], None] | None = None) -> None:
        if choice := self._services.models.choice:
            self.composer.set_busy(True)
            self._flush(lambda: self._begin(ask, choice, taken))
        else:
            self._services.models.choose(lambda: self._send(ask, taken), self)

    def _begin(self, ask: Ask, choice: ModelChoice, taken: Callable[[Ask], None] | None) -> None:
        try:
            self._chat.send(ask, choice)
        except Refused as error:
            self.composer.set_busy(bool(self._chat.activity))
            self._services.toast.complain(error)
            return
        if taken:
            taken(ask)

    def _with_last_ask(self, then: Callable[[Ask], object]) -> None:
        if prompts := [item for item in self.log.items.values() if isinstance(item, Prompt)]:
            last, upload = prompts[-1], self._chat.transcript.upload
            self._services.tasks.run(
                self, lambda: Ask(last.text, [*map(upload, last.attachments)], last.selection), then
            )

    def _retry(self) -> None:
        self._with_last_ask(self._send)

    def _offer_last_prompt(self) -> None:
        if not self.composer.field.toPlainText():
            self._with_last_ask(lambda ask: self._offer(ask.text, ask.uploads))

    def _offer(self, text: str, uploads: Sequence[Upload]) -> None:
        self.composer.field.setPlainText(text)
        self.composer.tray.hold(uploads)

    def _in_background(self, work: Callable[[], object], then: Callable[[], object] | None = None) -> None:
        self._flush(lambda: self._services.tasks.run(self, work, lambda _: then and then()))

    def _compare(self, receipt: Receipt) -> None:
        self._services.tasks.run(
            self,
            lambda: diffs(self._app.draft.history, receipt.revisions),
            partial(ChangesDialog, self.window(), self._services.theme),
        )

    def _keep_picture(self, picture: Attachment) -> None:
        self._services.tasks.run(
            self,
            lambda: files.keep(self._app, picture.path, self._chat.transcript.upload(picture).content),
            lambda path: self._services.toast.say(f"The app can use it as /{path}"),
        )

    def _load(self, stored: tuple[list[Item], str, list[Upload]]) -> None:
        items, *_ = stored
        early, self._early = self._early or [], None
        self.log.load(items)
        for item in early:
            self.log.put(item)
        if not (self.composer.field.toPlainText() or self.composer.tray.uploads or early):
            self._offer(stored[1], stored[2])
        self._draw()

    def _put(self, item: Item) -> None:
        if self._early is None:
            self.log.put(item)
            self._draw()
        else:
            self._early.append(item)

    def _progress(self, activity: str) -> None:
        self.log.show_activity(activity)
        self.composer.set_busy(bool(activity))
        self.fresh.setEnabled(not activity)

    def _draw(self) -> None:
        self.empty.setVisible(not self.log.items)
        self.log.setVisible(bool(self.log.items))
        self.fresh.setVisible(bool(self.log.items))
        latest = next((each for each in reversed(self.log.items.values()) if isinstance(each, Receipt)), None)
        if latest and not latest.comparison and latest.id != self._illustrated:
            self._illustrated = latest.id
            if isinstance(card := self.log.cards.get(latest.id), ReceiptCard):
                card.illustrate()
