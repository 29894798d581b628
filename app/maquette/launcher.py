"""A desktop launcher that plays one app."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import platformdirs

from maquette.app import App
from maquette.home import Home, write_atomically
from maquette.processes import own_command


def play_command(home: Home, app_id: str) -> list[str]:
    """By id, so that renaming the app does not break it."""
    return own_command("play", app_id, "--home", str(home.path))


def make_launcher(home: Home, app: App) -> Path:
    app.draft.versions.live()
    command, name = play_command(home, app.id), app.summary().name
    on_desktop = Path(platformdirs.user_desktop_dir()) / re.sub(r"[^\w -]+", " ", name).strip()
    if sys.platform == "win32":
        file, text = (
            on_desktop.with_suffix(".cmd"),
            f'@chcp 65001 >nul\r\n@start "" {subprocess.list2cmdline(command).replace("%", "%%")}\r\n',
        )
    elif sys.platform == "darwin":
        file, text = on_desktop.with_suffix(".command"), f"#!/bin/sh\nexec {shlex.join(command)}\n"
    else:
        quoted = ('"' + re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%") + '"' for word in command)
        entries = {
            "Type": "Application",
            "Name": name,
            "Exec": " ".join(quoted),
            "Icon": "applications-internet",
        }
        file = Path(platformdirs.user_data_dir()) / "applications" / f"maquette-{app.id}.desktop"
        text = "[Desktop Entry]\n" + "".join(
            key + "=" + value.replace("\\", "\\\\") + "\n" for key, value in entries.items()
        )
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, text.encode())
    file.chmod(0o755)
    return file
