"""Falls back to software rendering when the graphics card draws nothing, or takes the process down."""

import logging
from contextlib import suppress

from PySide6.QtCore import QTimer

from maquette.errors import MaquetteError
from maquette.home import Home
from maquette.settings import SettingsFile
from maquette_ui.shell import Shell
from maquette_ui.web import chromium
from maquette_ui.web.probe import probe

log = logging.getLogger(__name__)
AFTER_MS = 1_500
"""The first preview goes first."""
NEWS = "The graphics card did not draw a page, so software rendering is on. Settings can turn it off."


class Recovery:
    """A mark on disk stands from the start until a page has been seen, so a crash in between is noticed."""

    def __init__(self, home: Home) -> None:
        self.must_restart = False
        self._mark, settings = home.path / "graphics.trial", SettingsFile(home)
        self._failed = self._mark.exists()
        self.software = self._failed or settings.for_starting().software
        if self._failed:
            with suppress(MaquetteError):
                settings.update(software=True)
        self._mark.unlink(missing_ok=True)

    def begin(self) -> None:
        if not chromium.in_software():
            with suppress(OSError):  # a full disk must not keep the window shut
                self._mark.touch()

    def watch(self, shell: Shell) -> None:
        def seen(found: dict[str, bool]) -> None:
            if found["painted"]:
                self._mark.unlink(missing_ok=True)
                renderer.rest()
            else:
                blank("A page came out blank.")

        def blank(reason: object) -> None:
            log.warning("Starting again with software rendering. %s", reason)
            self.must_restart = True
            shell.window.close()

        renderer, tasks = shell.services.renderer, shell.services.tasks
        if self._failed:
            shell.services.toast.say(NEWS, stays=True)
        if self._mark.exists():
            QTimer.singleShot(
                AFTER_MS,
                shell.window,
                lambda: tasks.run(shell.window, lambda: probe(renderer, webgl=False), seen, blank),
            )

    def close(self) -> None:
        if not self.must_restart:
            self._mark.unlink(missing_ok=True)
