"""The real window outside pytest, for the benchmark and the evaluation."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from maquette_ui.testing import Driver
from maquette_ui.web import chromium


@contextmanager
def window():
    qt_api.set_qt_api("pyside6")
    chromium.application()
    with tempfile.TemporaryDirectory() as home:
        driver = Driver(QtBot(None), Path(home))
        try:
            yield driver
        finally:
            driver.quit()
