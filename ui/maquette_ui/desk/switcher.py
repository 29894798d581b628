"""In a narrow window, chooses the one thing that is shown: the chat, or one of the tab's panes."""

from collections.abc import Callable, Sequence

from maquette_ui.look.widgets import Frame, Segments, clear, row


class Switcher(Frame):
    def __init__(self, chosen: Callable[[int], object]) -> None:
        self._row = row(margins=8)
        super().__init__("foot", self._row)
        self.setAccessibleName("Shown")
        self.setMinimumWidth(1)
        self._chosen = chosen
        self._names: Sequence[str] = ()

    def describe(self, names: Sequence[str], current: int) -> None:
        if names != self._names:
            clear(self._row)
            self._names, self._segments = names, Segments(names, self._chosen)
            self._row.addWidget(self._segments)
        self._segments.buttons[current].setChecked(True)
