"""The only place where a workspace changes."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from maquette.home import write_atomically
from maquette.workspace.events import Event
from maquette.workspace.machine import Effect, effects, step
from maquette.workspace.state import Workspace

log = logging.getLogger(__name__)

Perform = Callable[[Workspace, list[Effect]], object]
"""Called in order, from any thread. It must not block or dispatch."""


class Executor:
    def __init__(self, file: Path | None = None) -> None:
        """With a file, the layout is kept there. One that cannot be read gives an empty workspace."""
        self.state = Workspace()
        self._file = file
        self._perform: Perform = lambda *_: None
        self._lock = threading.Lock()
        self._writer = ThreadPoolExecutor(1, "layout")
        with suppress(OSError, ValueError):
            if file and (stored := Workspace.model_validate_json(file.read_text("utf-8-sig"))).sound:
                self.state = stored
        self._saved = self.state

    def attach(self, perform: Perform) -> None:
        with self._lock:
            self._perform = perform
            perform(self.state, effects(Workspace(), self.state))

    def dispatch(self, event: Event) -> Workspace:
        with self._lock:
            state, caused = step(self.state, event)
            if state != self.state:
                self.state = state
                self._perform(state, caused)
                self._writer.submit(self._save)
            return state

    def close(self) -> None:
        self._writer.shutdown()

    def _save(self) -> None:
        if self._file and (state := self.state) is not self._saved:
            try:
                write_atomically(self._file, state.model_dump_json().encode())
                self._saved = state
            except OSError as error:
                log.warning("The layout was not saved: %s", error)
