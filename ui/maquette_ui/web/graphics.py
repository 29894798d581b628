"""How Chromium and Qt draw where there is no graphics card, or no display."""

import ctypes
import os
import sys
from pathlib import Path

# Mesa's software GL gives apps WebGL. At everything else it is slower than Chromium's own drawing.
WEBGL_ONLY = [
    "--ignore-gpu-blocklist",
    "--use-gl=angle",
    "--use-angle=gl-egl",
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    "--disable-accelerated-2d-canvas",
]
_SURFACELESS_MESA = 0x31DD


def has_card() -> bool:
    patterns = ("dri/render*", "nvidia*", "dxg")
    return sys.platform != "linux" or any(any(Path("/dev").glob(pattern)) for pattern in patterns)


def choose_graphics(*, software: bool) -> list[str]:
    """Sets Qt's part in the environment, and returns Chromium's flags."""
    if not software and has_card():
        return []
    # Through software GL, each turn of a spinner would redraw the whole window.
    os.environ["QT_QUICK_BACKEND"] = "software"
    # Chromium aborts when it is told to use an EGL that cannot start.
    if sys.platform != "linux" or not _egl_needs_no_display():
        return ["--disable-gpu"]
    os.environ["EGL_PLATFORM"] = "surfaceless"
    return WEBGL_ONLY


def _egl_needs_no_display() -> bool:
    try:
        egl = ctypes.CDLL("libEGL.so.1")
        egl.eglGetPlatformDisplay.restype = ctypes.c_void_p
    except OSError, AttributeError:
        return False
    os.environ.setdefault("EGL_LOG_LEVEL", "fatal")
    display = egl.eglGetPlatformDisplay(_SURFACELESS_MESA, None, None)
    return bool(display and egl.eglInitialize(ctypes.c_void_p(display), None, None))
