"""The one signal bus: typed events, from any thread, to widgets on the GUI thread."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from maquette.events import Event


class Bus(QObject):
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._listeners: dict[type[Event], list[tuple[QObject, str | None, Callable[[Any], object]]]] = {}
        # Always queued, so that events arrive in the order that they were posted.
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def post(self, event: Event) -> None:
        self._posted.emit(event)

    def listen[E: Event](
        self, owner: QObject, kind: type[E], app: str | None, handler: Callable[[E], object]
    ) -> None:
        """Hear one app's events of a kind (every app's, with None) for as long as `owner` exists."""
        living = [listener for listener in self._listeners.get(kind, []) if isValid(listener[0])]
        self._listeners[kind] = [*living, (owner, app, handler)]

    def close(self) -> None:
        self._listeners.clear()

    def _deliver(self, event: Event) -> None:
        for owner, app, handler in self._listeners.get(type(event), []):
            if app in (None, event.app) and isValid(owner):
                handler(event)
