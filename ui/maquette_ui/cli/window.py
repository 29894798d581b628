"""The commands that open a window."""

import os
import signal
import sys
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QTimer

from maquette.errors import MaquetteError
from maquette.home import Home
from maquette_ui.web import chromium

SIGNAL_POLL_MS = 500


def open_player(name: str, home: Path | None) -> int:
    from maquette_ui.player import play

    _check_display()
    return play(Home(home), name)


def open_window(target: str | None) -> int:
    from maquette_ui.shell import Shell

    _check_display()
    application = chromium.application()
    with closing(Shell(Home())) as shell:
        shell.start(target)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: shell.window.close())
        # Python runs a signal's handler only when it next has control.
        poll = QTimer(interval=SIGNAL_POLL_MS)
        poll.timeout.connect(lambda: None)
        poll.start()
        return application.exec()


def _check_display() -> None:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & os.environ.keys():
        raise MaquetteError("There is no display for the window. Only that and `play` need one.")
