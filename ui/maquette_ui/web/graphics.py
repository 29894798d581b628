"""WebGL on Linux where there is no graphics card, or no display. Mesa can draw it in software."""

import ctypes
import os
import sys
from pathlib import Path

# Software GL is slower than Chromium's own drawing at everything but WebGL, and its frames come out blank.
WEBGL_ONLY = [
    "--ignore-gpu-blocklist",
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    "--disable-accelerated-2d-canvas",
]
_SURFACELESS_MESA = 0x31DD


def graphics_flags(*, headless: bool) -> list[str]:
    if not headless:
        cards = [*Path("/dev").glob("dri/render*"), *Path("/dev").glob("nvidia*"), *Path("/dev").glob("dxg")]
        return WEBGL_ONLY if sys.platform == "linux" and not cards else []
    # Chromium aborts when it is told to use an EGL that cannot start.
    if sys.platform != "linux" or not _egl_needs_no_display():
        return ["--disable-gpu"]
    os.environ["EGL_PLATFORM"] = "surfaceless"
    return [*WEBGL_ONLY, "--use-gl=angle", "--use-angle=gl-egl"]


def _egl_needs_no_display() -> bool:
    try:
        egl = ctypes.CDLL("libEGL.so.1")
        egl.eglGetPlatformDisplay.restype = ctypes.c_void_p
    except (OSError, AttributeError):
        return False
    os.environ.setdefault("EGL_LOG_LEVEL", "fatal")
    display = egl.eglGetPlatformDisplay(_SURFACELESS_MESA, None, None)
    return bool(display and egl.eglInitialize(ctypes.c_void_p(display), None, None))
