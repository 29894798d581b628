"""Shows the preview, the code, both, or the files."""

from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

Mode = Literal["preview", "code", "split", "files"]


class Stage(QWidget):
    """A hidden web view gets no animation frames, so the preview is only ever covered, never hidden."""

    mode_changed = Signal()

    def __init__(self, preview: QWidget, code: QWidget, files: QWidget) -> None:
        super().__init__()
        self.mode: Mode = "preview"
        self.setMinimumSize(320, 200)
        self._preview = preview
        self._room = QWidget()
        self._room.setMinimumWidth(200)
        self._splitter = QSplitter(self, handleWidth=1, childrenCollapsible=False)
        self._splitter.addWidget(code)
        self._splitter.addWidget(self._room)
        self._splitter.setSizes([1100, 900])
        self._splitter.splitterMoved.connect(self._arrange)
        self._splitter.hide()
        self._files = files
        preview.setParent(self)
        files.setParent(self)
        files.hide()

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self._room.setVisible(mode == "split")
        self._splitter.setVisible(mode in ("code", "split"))
        self._files.setVisible(mode == "files")
        self._splitter.refresh()
        self._preview.setEnabled(mode in ("preview", "split"))
        {"code": self._splitter, "files": self._files}.get(mode, self._preview).raise_()
        self._arrange()
        self.mode_changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        self._splitter.setGeometry(self.rect())
        self._files.setGeometry(self.rect())
        self._preview.setGeometry(self._room.geometry() if self.mode == "split" else self.rect())
