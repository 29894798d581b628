"""Turns file-system events into coalesced hints that a draft may have changed."""

import os
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

from maquette.drafts.paths import is_ignored, is_source

# Linux says when a writer closes a file. Elsewhere, a short silence has to stand for it.
BURST_SECONDS = 0.03
OPEN_WRITE_SECONDS = 1.0 if sys.platform == "linux" else BURST_SECONDS
OTHER_FILE_SECONDS = 0.1
RESCAN_SECONDS = 0.5
_EVENTS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileClosedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
    events.EventsLostEvent,
]


class Watcher(events.FileSystemEventHandler):
    """Calls `look` on its own thread: with the paths just saved, then with None once all is quiet."""

    def __init__(
        self,
        root: Path,
        look: Callable[[set[str] | None], None],
        expect: Callable[[str], None] = lambda _: None,
    ) -> None:
        """`expect` is told of a source file that is being written, and must not block."""
        self._expect = expect
        self._root = root
        self._look = look
        self._wake = threading.Condition()
        self._due: dict[str, float] = {}
        self._rescan_at: float | None = None
        self._calm_at = 0.0
        self._stopped = False
        self._observer = Observer()
        self._observer.schedule(self, str(root), recursive=True, event_filter=_EVENTS)
        self._observer.start()
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        with self._wake:
            self._stopped = True
            self._wake.notify()
        self._observer.stop()
        self._observer.join()
        self._thread.join()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        names = [os.fsdecode(name) for name in (event.src_path, event.dest_path) if name]
        paths = [name[len(str(self._root)) + 1 :].replace(os.sep, "/") for name in names]
        paths = [path for path in paths if not is_ignored(path)]
        if not paths:
            return
        if isinstance(event, events.FileClosedEvent | events.FileMovedEvent):
            delay = 0.0
        else:
            delay = OPEN_WRITE_SECONDS if isinstance(event, events.FileModifiedEvent) else BURST_SECONDS
        if isinstance(event, events.FileModifiedEvent) and is_source(paths[0]):
            self._expect(paths[0])
        with self._wake:
            now = time.monotonic()
            if event.is_directory:
                self._rescan_at = now + BURST_SECONDS
            else:
                for path in paths:
                    # Any other file may be the temporary half of an atomic save.
                    self._due[path] = now + (delay if is_source(path) else max(delay, OTHER_FILE_SECONDS))
                self._rescan_at = now + RESCAN_SECONDS
            self._wake.notify()

    def _run(self) -> None:
        while True:
            with self._wake:
                while not self._stopped and ((wait := self._time_to_next()) is None or wait > 0):
                    self._wake.wait(wait)
                if self._stopped:
                    return
                now = time.monotonic()
                ready = {path for path, due in self._due.items() if due <= now}
                for path in ready:
                    del self._due[path]
                if not ready:
                    self._rescan_at = None
            self._look(ready or None)
            # The first save of a burst shows at once; the rest of the burst is gathered up.
            self._calm_at = now + BURST_SECONDS

    def _time_to_next(self) -> float | None:
        moment = min(self._due.values(), default=self._rescan_at)
        return None if moment is None else max(moment, self._calm_at) - time.monotonic()
