"""Warnings and errors go to the terminal and to a rotating file, without any key or secret."""

import logging
import sys
import threading
from logging.handlers import RotatingFileHandler
from pathlib import Path

from maquette import limits
from maquette.home import Home
from maquette.keys import SEEN
lazy from maquette.source.keylike import KEY

HIDDEN = "[hidden]"


class _Scrubbed(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in sorted(SEEN, key=len, reverse=True):
            for spelling in (secret, repr(secret)[1:-1]):
                text = text.replace(spelling, HIDDEN)
        return KEY.sub(HIDDEN.encode(), text.encode(errors="backslashreplace")).decode()


def folder(home: Home) -> Path:
    return home.path / "logs"


def start(home: Home, name: str) -> None:
    """Each kind of process has a file, because two cannot rotate one."""
    folder(home).mkdir(exist_ok=True)
    handlers: list[logging.Handler] = [
        RotatingFileHandler(folder(home) / f"{name}.log", "a", limits.LOG_BYTES, 2, "utf-8", delay=True),
        *([logging.StreamHandler()] if sys.stderr else []),
    ]
    for handler in handlers:
        handler.setLevel(logging.WARNING)  # below that, HTTP libraries print addresses and headers
        handler.setFormatter(_Scrubbed("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        logging.root.addHandler(handler)
    logging.raiseExceptions = False  # on a full disk, a handler would print the record unscrubbed
    sys.excepthook = lambda kind, error, trace: logging.error("Uncaught", exc_info=(kind, error, trace))
    threading.excepthook = lambda failure: logging.error("Uncaught", exc_info=failure.exc_value)
