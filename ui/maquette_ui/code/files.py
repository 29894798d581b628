"""The list of a draft's files."""

from collections.abc import Collection

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget

from maquette.drafts.paths import ENTRIES, is_source
from maquette_ui.files.inert import PICTURES
from maquette_ui.look import icons
from maquette_ui.look.theme import Theme
from maquette_ui.look.widgets import tooltip


class FileList(QListWidget):
    chosen = Signal(str)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.paths: list[str] = []
        self._theme = theme
        self._marks: dict[str, str] = {}
        self.setAccessibleName("Files")
        self.setUniformItemSizes(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: self.chosen.emit(item.text()))
        theme.changed.connect(self._tint_all)

    def show_paths(self, paths: Collection[str]) -> None:
        self.paths = sorted(paths, key=lambda path: (path not in ENTRIES, "/" in path, path.casefold()))
        self.clear()
        self.addItems(self.paths)
        self._tint_all()

    def select(self, path: str) -> None:
        if path in self.paths:
            self.setCurrentRow(self.paths.index(path))

    def mark(self, marks: dict[str, str]) -> None:
        """By path, the tone of a file that needs attention."""
        differing, self._marks = {path for path, _ in marks.items() ^ self._marks.items()}, marks
        for path in differing.intersection(self.paths):
            self._tint(self.paths.index(path))

    def _tint_all(self) -> None:
        for index in range(len(self.paths)):
            self._tint(index)

    def _tint(self, index: int) -> None:
        path, item = self.paths[index], self.item(index)
        name = "circle-alert" if path in self._marks else "file-code" if is_source(path) else _kind(path)
        item.setIcon(icons.icon(name, self._theme.tokens[self._marks.get(path, "faint")]))
        item.setToolTip(tooltip(path))


def _kind(path: str) -> str:
    return "image" if path.lower().endswith((*PICTURES, ".svg")) else "file"
