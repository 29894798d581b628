"""Finds the system libraries and programs that are missing, and installs them on Debian and Ubuntu."""

import ctypes
import importlib.util
import os
import shutil
import subprocess
import sys

# What Qt's wheels link against and do not bring, with the Debian package that has it.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libXcomposite.so.1": "libxcomposite1",
    "libXdamage.so.1": "libxdamage1",
    "libXfixes.so.3": "libxfixes3",
    "libXrandr.so.2": "libxrandr2",
    "libXtst.so.6": "libxtst6",
    "libasound.so.2": "libasound2",
    "libbrotlidec.so.1": "libbrotli1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libgbm.so.1": "libgbm1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgomp.so.1": "libgomp1",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libnss3.so": "libnss3",
    "libudev.so.1": "libudev1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-dri3.so.0": "libxcb-dri3-0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbfile.so.1": "libxkbfile1",
}
TEST_PROGRAMS = {
    "xvfb-run": "xvfb",
    "xauth": "xauth",
    "chromium": "chromium",
    "dbus-daemon": "dbus",
    "gnome-keyring-daemon": "gnome-keyring",
}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing(for_tests: bool) -> dict[str, str]:
    """What is absent here, each with its Debian package."""
    absent = {library: package for library, package in LIBRARIES.items() if not loads(library)}
    if for_tests:
        absent |= {name: package for name, package in TEST_PROGRAMS.items() if not shutil.which(name)}
    if not importlib.util.find_spec("ensurepip"):
        absent["Python's venv module"] = f"python3.{sys.version_info.minor}-venv"
    return absent


def current_name(package: str) -> str:
    """Ubuntu 24.04 and Debian 13 renamed some libraries for 64-bit time."""
    renamed = f"{package}t64"
    known = subprocess.run(["apt-cache", "show", renamed], capture_output=True).stdout
    return renamed if known else package


def ensure(for_tests: bool) -> None:
    if sys.platform != "linux" or not (absent := missing(for_tests)):
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if not all(map(shutil.which, ["apt-get", *sudo])):
        sys.exit(f"Install these with your system's package manager, then run again: {', '.join(absent)}")
    # A machine that lacks those is no desktop, and would show each emoji in an app as a box.
    absent["an emoji font"] = "fonts-noto-color-emoji"
    print(f"Installing system packages with apt-get: {' '.join(absent.values())}", file=sys.stderr)
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # One broken third-party source fails an update that is good enough to install from.
    subprocess.run([*apt, "update"], stdin=subprocess.DEVNULL, stdout=sys.stderr)
    install = [*apt, "install", "-y", "--no-install-recommends", *map(current_name, absent.values())]
    subprocess.run(install, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)
