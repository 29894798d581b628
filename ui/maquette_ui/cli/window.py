"""The commands that open a window."""

import os
import signal
import sys
import time
from contextlib import closing
from pathlib import Path

from maquette.control import link
from maquette.control.messages import HandOver
from maquette.errors import MaquetteError
from maquette.home import Home

SIGNAL_POLL_MS = 500
STARTING_SECONDS = 20


def open_player(name: str, home: Path | None) -> int:
    from maquette_ui.player import play

    _check_display()
    return play(Home(home), name)


def open_window(target: str | None) -> int:
    home, deadline = Home(), time.monotonic() + STARTING_SECONDS
    # The window that holds the claim may be starting, or on its way out.
    while not (claim := link.claim(home)):
        if wire := link.dial(home):
            with closing(wire):
                answer = link.ask(wire, HandOver(target=target, folder=str(Path.cwd())), STARTING_SECONDS)
            if answer.failed and answer.data:
                raise MaquetteError(answer.data["error"])
            return 0
        if time.monotonic() > deadline:
            raise link.WindowGone("Another Maquette window has this data folder, but it does not answer.")
        time.sleep(0.1)
    try:
        return _run_window(home, target)
    finally:
        claim.release()


def _run_window(home: Home, target: str | None) -> int:
    from PySide6.QtCore import QTimer

    from maquette_ui.shell import Shell
    from maquette_ui.web import chromium

    _check_display()
    application = chromium.application()
    with closing(Shell(home)) as shell:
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
