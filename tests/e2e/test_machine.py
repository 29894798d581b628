"""The doctor, the logs, and a start on graphics that do not work."""

import logging
import os
import subprocess
import sys
import threading
from contextlib import contextmanager

import psutil

from maquette import limits, logs
from maquette.agent.providers import choice_from
from maquette.home import Home
from maquette.keys import Keys
from maquette.settings import SettingsFile
from maquette_ui.testing.model import Answer
from tests.support.cli import objects, until

# No machine here has a card that draws nothing, so the picture is blanked where it is taken.
WITH_A_CARD = """
import sys
from PySide6.QtGui import QImage
from maquette_ui.cli.main import run
from maquette_ui.web import graphics, visit

graphics.has_card = lambda: True
if sys.argv[1] == "blank":
    visit.HiddenVisit.picture = lambda _: (image := QImage(400, 400, QImage.Format.Format_RGB32), image.fill(0))[0]
sys.exit(run([]))
"""


@contextmanager
def window(mode):
    environment = {k: v for k, v in os.environ.items() if k not in ("QT_QUICK_BACKEND", "EGL_PLATFORM")}
    with subprocess.Popen([sys.executable, "-c", WITH_A_CARD, mode], env=environment) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_a_blank_start_comes_back_with_software_rendering():
    with window("blank") as process:
        until(lambda: SettingsFile(Home()).read().software)
        assert psutil.Process(process.pid).cmdline()[-2:] == ["-m", "maquette_ui"]
        until((Home().path / "window.address").exists)
    assert "came out blank" in (logs.folder(Home()) / "window.log").read_text()


def test_a_crash_before_the_first_picture_makes_the_next_start_use_software():
    with window("as it is") as process:
        until((Home().path / "graphics.trial").exists)
        process.kill()
    with window("as it is"):
        until(lambda: SettingsFile(Home()).read().software)


def test_the_doctor_names_what_fails_and_what_to_do(server):
    server.will(Answer("No such key", status=401))
    SettingsFile(Home()).update(model=choice_from("scripted", f"{server.url}/v1"))
    found = {each["check"]: each for each in objects("doctor", status=1)}
    assert [name for name, each in found.items() if each["status"] == "failed"] == ["model"]
    assert "Choose a model" in found["model"]["remedy"]
    assert "no display" in found["graphics"]["message"]
    assert "no keyring" in found["keyring"]["message"]


def test_logs_rotate_and_hold_no_secret(monkeypatch, capsys):
    for owner, name in (
        (logging.root, "handlers"),
        (sys, "excepthook"),
        (threading, "excepthook"),
        (logging, "raiseExceptions"),
    ):
        monkeypatch.setattr(owner, name, [] if name == "handlers" else getattr(owner, name))
    monkeypatch.setattr(limits, "LOG_BYTES", 2_000)
    Keys(Home()).put("a", secret := "plain words of a secret")
    logs.start(Home(), "test")
    for _ in range(100):
        sys.excepthook(ValueError, ValueError(f"{secret} and {'sk-ant-' + 'a' * 30}"), None)
    logging.root.handlers[0].close()
    texts = [file.read_text() for file in logs.folder(Home()).iterdir()]
    assert (len(texts), max(map(len, texts)) <= 2_000) == (3, True)
    assert {
        line
        for text in [*texts, capsys.readouterr().err]
        for line in text.splitlines()
        if "ValueError" in line
    } == {"ValueError: [hidden] and [hidden]"}
