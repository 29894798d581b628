"""What works on this machine, and how to mend what does not."""

import asyncio
import os
import re
import shutil
import subprocess
import tempfile
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from maquette import limits, logs
from maquette.agent.connection import try_out
from maquette.agent.providers import label
from maquette.build.builder import Builder
from maquette.build.production import production_script
from maquette.bundle import manifest
from maquette.drafts.tree import Snapshot
from maquette.errors import explain
from maquette.processes import IN_BACKGROUND, PROBE, own_command
from maquette.schema import Message
from maquette.studio import Studio
from maquette.templates import template_files

PROBE_SECONDS, MODEL_SECONDS = 60, 120
LEAST_ROOM = 200 * limits.MB
REINSTALL = "Install Maquette again."
USER_NAMESPACES = (
    "Chromium's sandbox needs user namespaces. On Ubuntu 24.04 and later, install Maquette's .deb, or"
    " load its AppArmor profile as the installation guide says. In a container, allow them."
)


class Diagnosis(Message):
    check: str = ""
    status: Literal["ok", "warning", "failed"] = "ok"
    message: str
    remedy: str = ""


class Probed(Message):
    """What a page in the sandbox found, in a process of its own: a fault there can abort a process."""

    painted: bool
    webgl: bool
    confined: bool
    walled: bool
    """Whether its process has namespaces of its own. Where it cannot, Chromium goes on without a word."""
    software: bool
    display: bool


def examine(studio: Studio) -> Iterator[Diagnosis]:
    yield _tried(
        "data", "Free some space, or set MAQUETTE_HOME to a folder that you can write.", lambda: _data(studio)
    )
    yield _tried("toolchain", REINSTALL, lambda: _toolchain(studio))
    yield from _rendering()
    yield _tried("keyring", "Unlock the keyring.", lambda: _keyring(studio))
    yield _tried("model", "Mend it under Settings → Choose a model.", lambda: _model(studio))


def _tried(check: str, remedy: str, work: Callable[[], Diagnosis]) -> Diagnosis:
    try:
        return work().model_copy(update={"check": check})
    except Exception as error:
        return Diagnosis(check=check, status="failed", message=explain(error), remedy=remedy)


def _data(studio: Studio) -> Diagnosis:
    home = studio.home
    with tempfile.TemporaryFile(dir=home.apps):
        room = shutil.disk_usage(home.path).free
    words = f"{home.path} has {room // limits.MB:,} MB free. Logs are in {logs.folder(home)}."
    if room < LEAST_ROOM:
        return Diagnosis(status="warning", message=words, remedy="Free some space.")
    return Diagnosis(message=words)


def _toolchain(studio: Studio) -> Diagnosis:
    build = Builder(studio.esbuild).build(Snapshot(0, {}, bytes.fromhex).with_files(template_files("blank")))
    if not build.ok:
        return Diagnosis(status="failed", message=build.diagnostics[0].message, remedy=REINSTALL)
    production_script(studio.esbuild, build)
    return Diagnosis(message=f"esbuild {manifest().esbuild} compiles and bundles an app.")


def _rendering() -> Iterator[Diagnosis]:
    try:
        done = subprocess.run(own_command(PROBE), capture_output=True, timeout=PROBE_SECONDS, **IN_BACKGROUND)
        said = done.stderr.decode(errors="replace")
    except subprocess.TimeoutExpired:
        done, said = None, f"A page did not load in {PROBE_SECONDS} s."
    if not (done and done.stdout.strip().endswith(b"}")):
        yield from _not_started(said)
        return
    found = Probed.model_validate_json(done.stdout.splitlines()[-1])
    if not found.confined:
        yield Diagnosis(
            check="sandbox", status="failed", message="A page could leave its frame.", remedy=REINSTALL
        )
    elif hasattr(os, "geteuid") and os.geteuid() == 0:
        words = "Apps are confined, but Chromium's own sandbox cannot start as root."
        yield Diagnosis(
            check="sandbox", status="warning", message=words, remedy="Run Maquette as another user."
        )
    elif not found.walled:
        words = "Apps are confined, but Chromium's own sandbox has only its filter of system calls."
        yield Diagnosis(check="sandbox", status="warning", message=words, remedy=USER_NAMESPACES)
    else:
        yield Diagnosis(check="sandbox", message="Apps are confined, and Chromium's own sandbox is on.")
    yield _graphics(found).model_copy(update={"check": "graphics"})


def _graphics(found: Probed) -> Diagnosis:
    if not found.painted:
        remedy = "Turn on Settings → Software rendering. The window does so itself when it starts blank."
        return Diagnosis(status="failed", message="Pages come out blank.", remedy=remedy)
    words = f"Pages are drawn {'in software' if found.software else 'by the graphics card'}"
    if not found.display:
        return Diagnosis(status="warning", message=f"{words}. There is no display, so no window can open.")
    if not found.webgl:
        remedy = "Update the graphics driver; on Linux, install Mesa's EGL."
        return Diagnosis(status="warning", message=f"{words}, without WebGL, so 3D apps fail.", remedy=remedy)
    return Diagnosis(message=f"{words}, with WebGL.")


def _not_started(said: str) -> Iterator[Diagnosis]:
    lines = [line.strip()[:300] for line in said.splitlines() if line.strip()] or ["It ended without a word."]
    restricted = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
    is_restricted = restricted.exists() and restricted.read_text().strip() == "1"

    def line_with(pattern: str) -> str | None:
        return next((line for line in lines if re.search(pattern, line)), None)

    if cause := line_with("ImportError|platform plugin"):
        check, remedy = "graphics", "Check the display, and install any system library that is named."
    elif (cause := line_with("(?i)sandbox|namespace|zygote")) or is_restricted:
        check, remedy = "sandbox", USER_NAMESPACES
    else:
        check, remedy = "graphics", "Turn on Settings → Software rendering, or update the graphics driver."
    for each in ("sandbox", "graphics"):
        if each == check:
            yield Diagnosis(
                check=each,
                status="failed",
                message=f"Chromium did not start. {cause or lines[-1]}",
                remedy=remedy,
            )
        else:
            yield Diagnosis(
                check=each, status="warning", message=f"It cannot be tried until the {check} check passes."
            )


def _keyring(studio: Studio) -> Diagnosis:
    keys, name = studio.models.keys, f"doctor-{uuid.uuid4().hex}"
    if not keys.has_keyring():
        words = "There is no keyring, so keys and secrets last only until you quit."
        return Diagnosis(
            status="warning", message=words, remedy="Install and start GNOME Keyring or KWallet."
        )
    try:
        if keys.put(name, name) and keys.get(name) == name:
            return Diagnosis(message="It stores a value and gives it back.")
    finally:
        keys.remove(name)
    return Diagnosis(status="failed", message="The keyring is locked, or took no value.", remedy="Unlock it.")


def _model(studio: Studio) -> Diagnosis:
    if (choice := studio.settings.read().model) is None:
        return Diagnosis(
            status="warning", message="No model is chosen.", remedy="Choose one in the window's Settings."
        )
    try:
        return Diagnosis(
            message=asyncio.run(asyncio.wait_for(try_out(studio.models.endpoint(choice)), MODEL_SECONDS))
        )
    except TimeoutError:
        return Diagnosis(status="failed", message=f"{label(choice)} did not answer in {MODEL_SECONDS} s.")
