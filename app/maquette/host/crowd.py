"""Lets a few checks run at once, and blames no app for the time that the others took."""

import threading
from collections.abc import Callable

from maquette.host.verdict import Verdict


class Crowd:
    def __init__(self, most: int) -> None:
        self._most = most
        self._changed = threading.Condition()
        self._running = self._begun = self._wanting_quiet = 0

    def run[T](self, check: Callable[[], tuple[Verdict, T]]) -> tuple[Verdict, T]:
        """One that misses a deadline in company is run again alone."""
        with self._changed:
            self._changed.wait_for(lambda: self._running < self._most and not self._wanting_quiet)
            self._running, self._begun = self._running + 1, self._begun + 1
            first, begun = self._running == 1, self._begun
        try:
            result = check()
        finally:
            with self._changed:
                self._running -= 1
                was_alone = first and begun == self._begun
                self._changed.notify_all()
        if was_alone or not result[0].late:
            return result
        with self._changed:
            self._wanting_quiet += 1
            try:
                self._changed.wait_for(lambda: not self._running)
                return check()  # under the lock, so that none begins
            finally:
                self._wanting_quiet -= 1
                self._changed.notify_all()
