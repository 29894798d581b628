"""Keeps Python's cycle collector on the GUI thread."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

INTERVAL_MS = 1_000
LIBRARY_MODULES = 50


class Collector(QObject):
    """Left alone, it runs on whichever thread next allocates, and may destroy a Qt object there."""

    def __init__(self) -> None:
        super().__init__()
        gc.disable()
        self._modules = 0
        self._timer = QTimer(self, interval=INTERVAL_MS)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        gc.unfreeze()
        gc.enable()

    def _collect(self) -> None:
        if len(sys.modules) > self._modules + LIBRARY_MODULES:
            # What a library makes as it loads is never garbage, and one look through it takes 200 ms.
            self._modules = len(sys.modules)
            gc.freeze()
        due = [count > most for count, most in zip(gc.get_count(), gc.get_threshold(), strict=True)]
        if due[0]:
            gc.collect(2 if due[2] else int(due[1]))
