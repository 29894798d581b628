"""A difference, file by file."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from maquette.drafts.undo import FileDiff
from maquette_ui.look.beside import Beside
from maquette_ui.look.sheet import Sheet
from maquette_ui.look.theme import Theme
from maquette_ui.look.widgets import Frame, column

MOST_LINES = 3_000
LOOKS = {"+": ("success", "success_soft"), "-": ("danger", "danger_soft"), "@": ("faint", "panel")}


class DiffView(Frame):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._diffs: list[FileDiff] = []
        self.files, self.text = QListWidget(), QPlainTextEdit(readOnly=True)
        self.files.setAccessibleName("Changed files")
        self.files.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.files.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.files.currentRowChanged.connect(self._turn_to)
        self.text.setAccessibleName("Difference")
        self.text.setProperty("role", "code")
        self.text.document().setDocumentMargin(12)
        side = Frame("panel", column(self.files, margins=4))
        self.setLayout(column(Beside(self.text, side, 200, 0.25)))
        theme.changed.connect(self._turn_to)

    def describe(self, diffs: list[FileDiff]) -> None:
        self.files.clear()
        self._diffs = diffs
        self.text.setPlainText("No file differs.")
        self.files.addItems([f"{diff.path}   +{diff.added} −{diff.removed}" for diff in diffs])
        self.files.setCurrentRow(0)

    def _turn_to(self) -> None:
        if self.files.currentRow() >= 0:
            self._show(self._diffs[self.files.currentRow()])

    def _show(self, diff: FileDiff) -> None:
        self.text.clear()
        cursor, lines = QTextCursor(self.text.document()), diff.patch.split("\n")
        cursor.beginEditBlock()
        for line in [
            *lines[:MOST_LINES],
            *([f"@@ {len(lines) - MOST_LINES:,} more lines"] if lines[MOST_LINES:] else []),
        ]:
            ink, paper = (QColor(self._theme.tokens[t]) for t in LOOKS.get(line[:1], ("text", "surface")))
            block, letters = QTextBlockFormat(), QTextCharFormat()
            block.setBackground(paper)
            letters.setForeground(ink)
            cursor.setBlockFormat(block)
            cursor.insertText(line[:2_000], letters)
            cursor.insertBlock(QTextBlockFormat())
        cursor.endEditBlock()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)


class ChangesDialog(Sheet):
    def __init__(
        self, parent: QWidget, theme: Theme, diffs: list[FileDiff], title: str = "What changed"
    ) -> None:
        super().__init__(parent, title, 980, 640)
        self.view = DiffView(theme)
        self.view.describe(diffs)
        self.present(column(self.view))
