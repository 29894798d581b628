"""How Maquette starts itself and its helpers."""

import subprocess
import sys
from pathlib import Path
from typing import Any

MODEL_SERVER, PROBE = "--serve-model", "--probe-graphics"
"""The command's ways of running that are only for Maquette's own use."""
IN_BACKGROUND: dict[str, Any] = {
    "start_new_session": True,  # Ctrl+C is for the parent, which then ends the child
    "creationflags": getattr(subprocess, "CREATE_NO_WINDOW", 0),
}


def own_command(*words: str) -> list[str]:
    if not getattr(sys, "frozen", False):
        return [sys.executable, "-P", "-m", "maquette_ui", *words]
    # On Windows the window's program has no standard streams, so it has a twin that does.
    return [str(Path(sys.executable).with_stem("maquette")), *words]
