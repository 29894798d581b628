"""Runs the real command, with no display and nothing on PATH."""

import json
import os
import subprocess
import sys

from tests.support.apps import write_files


def maquette(*arguments, module="maquette_ui"):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | {"PATH": ""}
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)


def objects(*arguments, status=0, **options):
    done = maquette(*arguments, "--json", **options)
    assert status is None or done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def result(*arguments, **options):
    [only] = objects(*arguments, **options)
    return only


def check_all(folder, sources, *arguments, before=(), **options):
    """Check several apps in one process. A source is App.tsx's text, or a folder's files."""
    targets = [
        write_files(folder / name, {"App.tsx": source} if isinstance(source, str) else source)
        for name, source in sources.items()
    ]
    return dict(
        zip(sources, objects(*before, "check", *targets, *arguments, status=None, **options), strict=True)
    )
