"""Lets a widget take dropped files, and shows that it will."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from maquette_ui.look.widgets import Frame, Label, column


def local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class DropZone(Frame):
    def __init__(self, target: QWidget, words: str, dropped: Callable[[list[Path]], object]) -> None:
        super().__init__("drop", column(Label(words, "heading", centred=True)), target)
        self._dropped = dropped
        self.hide()
        target.setAcceptDrops(True)
        target.installEventFilter(self)

    def eventFilter(self, target: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.DragLeave, QEvent.Type.Drop):
            self.hide()
        if not (
            isinstance(event, QDropEvent)
            and isinstance(target, QWidget)
            and (paths := local_paths(event.mimeData()))
        ):
            return False
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self._dropped(paths)
        elif self.isHidden():
            self.setGeometry(target.rect().adjusted(12, 12, -12, -12))
            self.show()
            self.raise_()
        return True
