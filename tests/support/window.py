"""Dropping files, and the real window outside pytest for the benchmarks."""

import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from maquette_ui.testing.driver import Driver
from maquette_ui.web import chromium


@contextmanager
def window():
    qt_api.set_qt_api("pyside6")
    chromium.application()
    with tempfile.TemporaryDirectory() as home, ExitStack() as resources:
        driver = Driver(QtBot(None), Path(home), resources)
        try:
            yield driver
        finally:
            driver.quit()


def drop(widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    rest = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(9, 9), *rest))
    QApplication.sendEvent(widget, QDropEvent(QPointF(9, 9), *rest))
