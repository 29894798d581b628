"""`maquette doctor`, and the process in which it tries Chromium."""

import os
import re
import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psutil
lazy from PySide6.QtCore import QEvent

from maquette.doctor import Probed, examine
from maquette.home import Home
from maquette.settings import SettingsFile
from maquette_ui.cli.headless import Headless
from maquette_ui.cli.output import show
from maquette_ui.cli.window import has_display
lazy from maquette_ui.tasks import Tasks
lazy from maquette_ui.web import chromium
lazy from maquette_ui.web.probe import probe
lazy from maquette_ui.web.renderer import HiddenRenderer


def doctor(host: Headless, arguments: Namespace) -> int:
    failed = False
    for each in examine(host.studio):
        failed |= each.status == "failed"
        lines = [
            f"{each.status:8}{each.check:10}{each.message}",
            *([" " * 18 + each.remedy] if each.remedy else []),
        ]
        show(arguments.json, each, lines)
    return int(failed)


def probe_graphics() -> int:
    """Starts Chromium as the window would."""
    display = has_display()
    application = chromium.application(
        headless=not display, software=SettingsFile(Home()).for_starting().software
    )
    with (
        closing(Tasks()) as tasks,
        ThreadPoolExecutor(1) as thread,
        closing(HiddenRenderer(tasks)) as renderer,
    ):
        found = thread.submit(probe, renderer, webgl=True)
        tasks.run(application, found.exception, lambda _: application.exit())
        application.exec()
        walled = sys.platform != "linux" or any(map(_in_namespace, psutil.Process().children(recursive=True)))
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    print(
        Probed(
            **found.result(), software=chromium.in_software(), display=display, walled=walled
        ).model_dump_json()
    )
    return 0


def _in_namespace(process: psutil.Process) -> bool:
    def depth(pid: int) -> int:
        return len(re.findall(r"NSpid:.*", Path(f"/proc/{pid}/status").read_text())[0].split())

    with suppress(OSError, IndexError):
        return depth(process.pid) > depth(os.getpid())
    return False
