"""Runs blocking work off the GUI thread, and brings its result back."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import SimpleQueue

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from maquette.errors import MaquetteError

log = logging.getLogger(__name__)

REMOTE_WORKERS = 8


class Tasks(QObject):
    failed = Signal(object)
    """An error that its caller did not ask to handle."""
    _finished = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        # Roomy, because work that waits for a render must not starve the reads that the render needs.
        self._pool = ThreadPoolExecutor(32, "task")
        # Slow servers must not take the threads that saving needs, nor be waited for at the end.
        self._remote: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._remote_workers = 0
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run[T](
        self,
        owner: QObject,
        work: Callable[[], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
        *,
        remote: bool = False,
    ) -> None:
        """`done` or `failed` is called on the GUI thread, if `owner` still exists."""

        def perform() -> None:
            try:
                result = work()
            except Exception as error:
                if not isinstance(error, MaquetteError | OSError):
                    log.exception("Background work failed")
                self._finished.emit(owner if failed else self, partial(failed or self.failed.emit, error))
            else:
                if done:
                    self._finished.emit(owner, partial(done, result))

        if remote:
            self._remote.put(perform)
            if self._remote_workers < REMOTE_WORKERS:
                self._remote_workers += 1
                threading.Thread(target=self._serve_remote, name="remote", daemon=True).start()
        elif not self._closed:
            self._pool.submit(perform)

    def close(self) -> None:
        """Waits for work that has begun: it may be a save."""
        self._closed = True
        for _ in range(self._remote_workers):
            self._remote.put(None)
        self._pool.shutdown()

    def _serve_remote(self) -> None:
        with suppress(RuntimeError, TypeError):  # PySide raises either once this object has gone
            while (perform := self._remote.get()) and not self._closed:
                perform()

    def _deliver(self, owner: QObject, callback: Callable[[], object]) -> None:
        if isValid(owner) and not self._closed:
            callback()
