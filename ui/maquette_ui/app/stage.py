"""Shows the preview, the code, both, or one of the other pages."""

from collections.abc import Callable, Mapping
from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

Mode = Literal["preview", "code", "split", "files", "history", "data", "network"]


class Stage(QWidget):
    """A hidden web view gets no animation frames, so the preview is only ever covered, never hidden."""

    mode_changed = Signal()

    def __init__(self, preview: QWidget, code: QWidget, makers: Mapping[Mode, Callable[[], QWidget]]) -> None:
        super().__init__()
        self.mode: Mode = "preview"
        self.pages: dict[Mode, QWidget] = {}
        """Each is made when it is first shown."""
        self.setMinimumSize(320, 200)
        self._preview = preview
        self._makers = makers
        self._room = QWidget()
        self._room.setMinimumWidth(200)
        self._splitter = QSplitter(self, handleWidth=1, childrenCollapsible=False)
        self._splitter.addWidget(code)
        self._splitter.addWidget(self._room)
        self._splitter.setSizes([1100, 900])
        self._splitter.splitterMoved.connect(self._arrange)
        self._splitter.hide()
        preview.setParent(self)

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        if mode in self._makers and mode not in self.pages:
            self.pages[mode] = self._makers[mode]()
            self.pages[mode].setParent(self)
        self._room.setVisible(mode == "split")
        self._splitter.setVisible(mode in ("code", "split"))
        for name, page in self.pages.items():
            page.setVisible(name == mode)
        self._splitter.refresh()
        self._preview.setEnabled(mode in ("preview", "split"))
        (self._splitter if mode == "code" else self.pages.get(mode, self._preview)).raise_()
        self._arrange()
        self.mode_changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        for page in (self._splitter, *self.pages.values()):
            page.setGeometry(self.rect())
        self._preview.setGeometry(self._room.geometry() if self.mode == "split" else self.rect())
