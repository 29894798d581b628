"""An app's chat."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from maquette.agent.chat import Chat
from maquette.agent.items import ChatUpdated, Item, Prompt, TurnProgressed
from maquette.build.diagnostics import Diagnostic
from maquette.errors import Refused
from maquette.settings import ModelChoice
from maquette_ui.chat.cards import Actions
from maquette_ui.chat.composer import Composer
from maquette_ui.chat.thread import Thread
from maquette_ui.code.pane import Flusher
from maquette_ui.look.widgets import STRETCH, Frame, Icon, Label, column, row
from maquette_ui.services import Services


class ChatDock(Frame):
    sending = Signal()

    def __init__(
        self,
        services: Services,
        app_id: str,
        chat: Chat,
        flush: Flusher,
        reveal: Callable[[Diagnostic], None],
    ) -> None:
        super().__init__("panel")
        self.setMinimumWidth(300)
        self._services = services
        self._chat = chat
        self._flush = flush
        self._early: list[Item] | None = []
        """Items that arrived before the stored ones had been read."""
        self.log = Thread(
            services.theme, Actions(reveal, self._retry, lambda: services.models.choose(self._retry, self))
        )
        self.composer = Composer(services.models, "Describe an app, or a change")
        self.composer.submitted.connect(self.submit)
        self.composer.stopped.connect(chat.stop)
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
        layout = column(self.empty, self.log, column(self.composer, margins=(12, 4, 12, 12)), gap=0)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.empty.hide()
        services.bus.listen(self, ChatUpdated, app_id, lambda event: self._put(event.item))
        services.bus.listen(self, TurnProgressed, app_id, lambda event: self._progress(event.activity))
        services.tasks.run(self, lambda: (chat.items(), chat.unsent()), self._load)
        self._progress(chat.activity)

    def submit(self, text: str) -> None:
        """The text waits in the box until a turn has taken it."""
        self.composer.field.setPlainText(text)
        self._send(text)

    def keep_unsent(self) -> None:
        if self._early is None:
            text = self.composer.field.toPlainText()
            self._services.tasks.run(self, lambda: self._chat.keep_unsent(text))

    def _send(self, text: str) -> None:
        if choice := self._services.models.choice:
            self.composer.set_busy(True)
            self._flush(lambda: self._begin(text, choice))
        else:
            self._services.models.choose(lambda: self._send(text), self)

    def _begin(self, text: str, choice: ModelChoice) -> None:
        try:
            self._chat.send(text, choice)
        except Refused as error:
            self.composer.set_busy(bool(self._chat.activity))
            self._services.toast.complain(error)
            return
        if self.composer.field.toPlainText().strip() == text:
            self.composer.field.clear()
        self.sending.emit()

    def _retry(self) -> None:
        if prompts := [item for item in self.log.items.values() if isinstance(item, Prompt)]:
            self._send(prompts[-1].text)

    def _load(self, stored: tuple[list[Item], str]) -> None:
        items, unsent = stored
        early, self._early = self._early or [], None
        self.log.load(items)
        for item in early:
            self.log.put(item)
        if not self.composer.field.toPlainText() and not early:
            self.composer.field.setPlainText(unsent)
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

    def _draw(self) -> None:
        self.empty.setVisible(not self.log.items)
        self.log.setVisible(bool(self.log.items))
