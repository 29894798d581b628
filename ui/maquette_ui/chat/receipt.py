"""The card that closes a turn: what it changed, what it cost, and the way back."""

from collections.abc import Callable

from maquette.agent.items import Receipt
from maquette_ui.look.widgets import Button, Frame, Label, Line, column, row


class ReceiptCard(Frame):
    def __init__(
        self, item: Receipt, compare: Callable[[Receipt], None], undo: Callable[[Receipt], None]
    ) -> None:
        super().__init__()
        self.spending = Label(item.spending, "small", wrap=True)
        layout = column(gap=6)
        if item.revisions:
            self.extent = Line("Undone" if item.undone_by else item.extent, "muted")
            words, icon = ("Redo", "redo-2") if item.undone_by else ("Undo", "undo-2")
            self.undo = Button(words, lambda: undo(item), "quiet", icon)
            self.undo.setAccessibleName(f"{words} this turn")
            line = row(
                self.extent,
                Button("Changes", lambda: compare(item), "quiet", "file-diff"),
                self.undo,
                gap=0,
                margins=(12, 4, 4, 4),
            )
            line.setStretch(0, 1)
            layout.addWidget(Frame("outline", line))
        layout.addWidget(self.spending)
        self.setLayout(layout)
