"""Sends an agent's call to the window if one is running, and otherwise carries it out here."""

import threading
import uuid
from collections.abc import Callable
from contextlib import closing, suppress

from maquette import limits
from maquette.control import link
from maquette.control.messages import Answer, Attend, Call, Caller
from maquette.errors import MaquetteError
from maquette.home import Home

UNNAMED = "An MCP client"


class Relay:
    def __init__(self, home: Home, headless: Callable[[Call], Answer]) -> None:
        self._home = home
        self._headless = headless
        self._id = uuid.uuid4().hex
        self._lock = threading.Lock()
        self._presence: link.Wire | None = None

    def caller(self, name: str) -> Caller:
        plain = "".join(filter(str.isprintable, name)).strip()[: limits.NAME_CHARACTERS]
        return Caller(id=self._id, name=plain or UNNAMED)

    def greet(self, caller: Caller) -> None:
        """Lets the window list an agent before its first call."""
        with self._lock, suppress(MaquetteError):
            self._attend(caller)

    def perform(self, call: Call) -> Answer:
        try:
            with self._lock:
                if self._presence and _has_ended(self._presence):
                    self._presence.close()
                    self._presence = None
                    raise link.WindowGone(
                        "Maquette’s window has closed, so nothing was done."
                        " Later calls work without it, or with the next one."
                    )
                self._attend(call.caller)
            if not (self._presence and (wire := link.dial(self._home))):
                return self._headless(call)
            with closing(wire):
                return link.ask(wire, call, limits.AGENT_CALL_SECONDS)
        except MaquetteError as error:
            return Answer.of_error(error)

    def _attend(self, caller: Caller) -> None:
        if not self._presence and (wire := link.dial(self._home)):
            link.ask(wire, Attend(caller=caller), limits.WINDOW_SECONDS)
            self._presence = wire


def _has_ended(wire: link.Wire) -> bool:
    try:
        return wire.poll()
    except OSError:
        return True
