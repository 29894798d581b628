"""Debian's Chromium, as a visitor's browser. It can reach nothing but loopback."""

import functools
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter

from maquette_ui.testing.model import Loopback

FLAGS = [
    "--headless",
    "--no-sandbox",
    "--hide-scrollbars",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--enable-unsafe-swiftshader",
]


@contextmanager
def _command(*arguments):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        yield [shutil.which("chromium"), *FLAGS, f"--user-data-dir={profile}", *arguments]


def screenshot(url, *, dark=False):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "page.png"
        with _command(
            f"--blink-settings=preferredColorScheme={int(not dark)}",
            "--window-size=1280,800",
            "--virtual-time-budget=3000",
            f"--screenshot={file}",
            url,
        ) as command:
            subprocess.run(command, capture_output=True, timeout=90, check=True)
        with Image.open(file) as picture:
            return picture.convert("RGB")


@contextmanager
def visiting(url):
    with (
        _command("--remote-debugging-port=0", url) as command,
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process,
    ):
        try:
            yield
        finally:
            process.terminate()


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def hosting(folder):
    return Loopback(functools.partial(Files, directory=folder))


def difference(one, other):
    """The share of the picture that differs. Two browsers smooth letters differently, which the blur hides."""
    blurred = (each.convert("RGB").filter(ImageFilter.GaussianBlur(3)) for each in (one, other))
    return sum(ImageChops.difference(*blurred).convert("L").histogram()[24:]) / (one.width * one.height)
