"""Runs the real command, with no display and nothing on PATH."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

from tests.support.apps import write_files


def maquette(*arguments, module="maquette_ui", typed=""):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | {"PATH": ""}
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(command, env=environment, input=typed, capture_output=True, text=True, timeout=300)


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


def published(studio, files, name="App"):
    files = {"App.tsx": files} if isinstance(files, str) else files
    contents = {path: each.encode() if isinstance(each, str) else each for path, each in files.items()}
    app = studio.app(studio.library.create(name, contents, "Created").id)
    result("publish", name)
    return app


@contextmanager
def running(*arguments):
    """A command that goes on until it is told to stop, and must then end cleanly."""
    command = [sys.executable, "-m", "maquette_ui", *map(str, arguments), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                errors = process.communicate(timeout=20)[1]
            finally:
                process.kill()
        assert (process.returncode, "Traceback" in errors) == (0, False), errors


def until(condition, seconds=40):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value
