"""The card that closes a turn: what it changed, what it cost, and the way back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from maquette.agent.items import Receipt
from maquette.design.comparison import Comparison
from maquette_ui.chat.slider import Pair, Slider, SliderDialog, read_pair
from maquette_ui.look.widgets import BUSY, Button, Frame, Icon, Label, Line, column, restyle, row
from maquette_ui.tasks import Tasks

GLIMPSE_WIDTH = 640


@dataclass(frozen=True)
class ReceiptActions:
    compare: Callable[[Receipt], None]
    undo: Callable[[Receipt], None]
    illustrate: Callable[[Receipt], None]
    """Blocks, as does `blob`."""
    blob: Callable[[str], bytes]


class ReceiptCard(Frame):
    def __init__(self, item: Receipt, tasks: Tasks, actions: ReceiptActions) -> None:
        super().__init__()
        self.slider: Slider | None = None
        self.warning = Label(role="small", wrap=True)
        self._item = item
        self._tasks = tasks
        self._actions = actions
        self._box = column(gap=0, margins=1)
        self.spending = Label(item.spending, "small", wrap=True)
        self.setLayout(
            column(*([Frame("outline", self._box)] if item.revisions else []), self.spending, gap=6)
        )
        if not item.revisions:
            return
        self.extent = Line("Undone" if item.undone_by else item.extent, "muted")
        words, icon = ("Redo", "redo-2") if item.undone_by else ("Undo", "undo-2")
        undo = Button(words, partial(actions.undo, item), "quiet", icon)
        undo.setAccessibleName(f"{words} this turn")
        changes = Button("Changes", partial(actions.compare, item), "quiet", "file-diff", icon_only=True)
        self._busy = Icon(BUSY)
        self._enlarge = Button("Before and after", self.illustrate, "quiet", "images", icon_only=True)
        line = row(self.extent, self._busy, 6, self._enlarge, changes, undo, gap=0, margins=(11, 3, 3, 3))
        line.setStretch(0, 1)
        self._box.addLayout(line)
        self._busy.hide()
        if comparison := item.comparison:
            tasks.run(
                self,
                partial(read_pair, self._actions.blob, comparison, GLIMPSE_WIDTH),
                partial(self._show, comparison),
            )

    def illustrate(self) -> None:
        """Make the pictures, or open them large once they are there."""
        if comparison := self._item.comparison:
            show = partial(SliderDialog, self.window(), comparison=comparison)
            self._tasks.run(self, partial(read_pair, self._actions.blob, comparison, None), show)
        elif self._item.revisions and self._busy.isHidden():
            self._busy.show()
            self._tasks.run(
                self, partial(self._actions.illustrate, self._item), None, lambda _: self._busy.hide()
            )

    def _show(self, comparison: Comparison, pictures: Pair) -> None:
        self.slider = Slider(pictures, comparison, whole=False)
        self._box.insertLayout(0, column(self.slider, margins=(5, 5, 5, 0)))
        if comparison.outside:
            self.warning.setText("Something outside the selection changed too. It is marked in amber.")
            restyle(self.warning, tone="warning")
        elif comparison.before and comparison.after and not comparison.regions:
            self.warning.setText("Nothing looks different when the app opens.")
        if self.warning.text():
            self._box.insertLayout(1, column(self.warning, margins=(11, 8, 8, 0)))
