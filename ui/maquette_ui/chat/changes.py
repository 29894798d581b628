"""A turn's difference, file by file."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QDialog, QListWidget, QPlainTextEdit, QWidget

from maquette.drafts.undo import FileDiff
from maquette_ui.look.theme import Theme
from maquette_ui.look.widgets import STRETCH, Button, Frame, Label, column, row

MOST_LINES = 3_000
LOOKS = {"+": ("success", "success_soft"), "-": ("danger", "danger_soft"), "@": ("faint", "panel")}


class ChangesDialog(QDialog):
    def __init__(self, parent: QWidget, theme: Theme, diffs: list[FileDiff]) -> None:
        super().__init__(parent)
        self.setWindowTitle("What changed")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(min(980, parent.width() - 48), min(640, parent.height() - 48))
        self._theme = theme
        self.files, self.text = QListWidget(), QPlainTextEdit(readOnly=True)
        self.files.setAccessibleName("Changed files")
        self.files.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.files.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.files.addItems([f"{diff.path}   +{diff.added} −{diff.removed}" for diff in diffs])
        self.files.currentRowChanged.connect(lambda index: self._show(diffs[index]))
        self.text.setAccessibleName("Difference")
        self.text.setProperty("role", "code")
        self.text.document().setDocumentMargin(12)
        side = Frame("panel", column(self.files, margins=4))
        side.setFixedWidth(240)
        close = Button("Close", self.accept, "quiet", "x", icon_only=True)
        head = Frame("bar", row(Label("What changed", "title"), STRETCH, close, margins=(16, 8, 8, 8)))
        self.setLayout(column(head, row(side, self.text, gap=0), gap=0, margins=1))
        self.files.setCurrentRow(0)
        self.open()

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
