"""The scrolling list of a chat's cards. Only the latest are made until more are asked for."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from maquette.agent.items import Item, Prompt, Reply
from maquette_ui.chat.cards import Actions, NoticeCard, card_for
from maquette_ui.look.widgets import BUSY, STRETCH, Button, Frame, Icon, Label, column, row
from maquette_ui.services import Services

PAGE, AT_ONCE = 40, 5


class Thread(QScrollArea):
    def __init__(self, services: Services, actions: Actions) -> None:
        super().__init__()
        self.items: dict[str, Item] = {}
        self.cards: dict[str, QWidget] = {}
        self._services = services
        self._actions = actions
        self._from_end = 0
        self._keep_distance = False
        self.earlier = Button("Show earlier messages", self._show_earlier, "quiet")
        self._list = column(gap=10)
        self.activity = Label(role="muted")
        self._working = Frame("", row(Icon(BUSY, "accent"), self.activity, STRETCH))
        self.setWidget(
            Frame(
                "", column(self.earlier, self._list, self._working, STRETCH, gap=10, margins=(16, 8, 16, 8))
            )
        )
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Chat")
        self.earlier.hide()
        self._working.hide()
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._grew)

    def load(self, items: list[Item]) -> None:
        self.items = {item.id: item for item in items}
        self._show_earlier()

    def put(self, item: Item) -> None:
        self._keep_distance = False
        if isinstance(item, Prompt):
            self._from_end = 0
        old = self.cards.get(item.id)
        card = None
        if item.id in self.items and not old:  # it is on a page that has not been shown
            self.items[item.id] = item
            return
        if isinstance(item, Reply) and not item.text:
            self.items.pop(item.id, None)
            self.cards.pop(item.id, None)
        else:
            self.items[item.id] = item
            card = self.cards[item.id] = card_for(item, old, self._services, self._actions)
        if card is not old:
            if card:
                self._list.insertWidget(self._list.indexOf(old) if old else -1, card)
            if old:
                old.hide()
                old.deleteLater()
            self._retire_buttons()

    def show_activity(self, activity: str) -> None:
        self.activity.setText(activity)
        self._working.setVisible(bool(activity))

    def _show_earlier(self, count: int = PAGE) -> None:
        """A few at each turn of the loop, so that the window goes on drawing."""
        self._keep_distance = True
        hidden = [item for item in self.items.values() if item.id not in self.cards]
        for item in reversed(hidden[-AT_ONCE:]):
            self.cards[item.id] = card_for(item, None, self._services, self._actions)
            self._list.insertWidget(0, self.cards[item.id])
        self.earlier.setVisible(len(hidden) > count)
        if min(count, len(hidden)) > AT_ONCE:
            QTimer.singleShot(1, self, lambda: self._show_earlier(count - AT_ONCE))
        self._retire_buttons()

    def _retire_buttons(self) -> None:
        """Only the last notice can still be acted on."""
        last = next(reversed(self.items), None)
        for key, card in self.cards.items():
            if isinstance(card, NoticeCard) and key != last:
                card.buttons.hide()

    def _scrolled(self, value: int) -> None:
        self._from_end = self.verticalScrollBar().maximum() - value

    def _grew(self, _: int, most: int) -> None:
        if self._from_end < 24 or self._keep_distance:
            self.verticalScrollBar().setValue(most - self._from_end)
