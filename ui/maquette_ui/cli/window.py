"""The commands that open a window."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from maquette.control import link
from maquette.control.messages import HandOver
from maquette.errors import MaquetteError
from maquette.home import Home
from maquette.processes import own_command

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
        again = _run_window(home, target)
    finally:
        claim.release()
    if again and sys.platform == "win32":
        subprocess.Popen([sys.executable] if getattr(sys, "frozen", False) else own_command())
    elif again:
        os.execv(own_command()[0], own_command())
    return 0


def _run_window(home: Home, target: str | None) -> bool:
    """Whether to start again."""
    from PySide6.QtCore import QTimer

    from maquette_ui.recovery import Recovery
    from maquette_ui.shell import Shell
    from maquette_ui.web import chromium

    _check_display()
    recovery = Recovery(home)
    application = chromium.application(software=recovery.software)
    recovery.begin()
    with closing(recovery), closing(Shell(home)) as shell:
        shell.start(target)
        recovery.watch(shell)
        application.opened.connect(lambda name: shell.intake.take([Path(name)]))
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: shell.window.close())
        # Python runs a signal's handler only when it next has control.
        poll = QTimer(interval=SIGNAL_POLL_MS)
        poll.timeout.connect(lambda: None)
        poll.start()
        application.exec()
    return recovery.must_restart


def has_display() -> bool:
    return sys.platform != "linux" or bool(
        {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & os.environ.keys()
    )


def _check_display() -> None:
    if not has_display():
        raise MaquetteError("There is no display for the window. Only that and `play` need one.")
