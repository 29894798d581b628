"""Everything that must be settled before Chromium starts."""

import os
import sys

from PySide6.QtCore import QEvent, QLoggingCategory, Qt, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWebEngineCore import QWebEngineUrlScheme
from PySide6.QtWidgets import QApplication

from maquette.host.policy import SCHEME
from maquette_ui.web.graphics import choose_graphics

# Neither a content policy nor an interceptor sees WebRTC or a preconnect. These leave Chromium no network.
NO_NETWORK = [
    '--host-resolver-rules="MAP * ~NOTFOUND"',
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--no-proxy-server",
]
QUIET = ["--log-level=3"]
Flag = QWebEngineUrlScheme.Flag
# Without `LocalAccessAllowed`, no page can name a file.
SCHEME_FLAGS = Flag.SecureScheme | Flag.CorsEnabled | Flag.FetchApiAllowed


def prepare(*, headless: bool = False, software: bool = False) -> None:
    """Call before the QApplication exists."""
    if QWebEngineUrlScheme.schemeByName(SCHEME.encode()).name():
        return
    flags = [*NO_NETWORK, *QUIET, *choose_graphics(software=headless or software)]
    # Chromium's own sandbox cannot start as root.
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    if headless:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QLoggingCategory.setFilterRules("*.info=false\n*.warning=false")
    # Inherited settings could open a debugging port or undo a guard.
    for name in ("QTWEBENGINE_REMOTE_DEBUGGING", "QTWEBENGINE_DISABLE_SANDBOX"):
        os.environ.pop(name, None)
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = " ".join(flags)

    scheme = QWebEngineUrlScheme(SCHEME.encode())
    scheme.setSyntax(QWebEngineUrlScheme.Syntax.Host)
    scheme.setFlags(SCHEME_FLAGS)
    QWebEngineUrlScheme.registerScheme(scheme)
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    # A busy worker otherwise holds the interpreter for 5 ms each time the GUI thread wants it.
    sys.setswitchinterval(0.001)


def in_software() -> bool:
    return "--disable-gpu" in os.environ["QTWEBENGINE_CHROMIUM_FLAGS"]


class Application(QApplication):
    opened = Signal(str)
    """On macOS, a file that is double-clicked comes as an event and not as an argument."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.opened.emit(event.file())
        return super().event(event)


def application(*, headless: bool = False, software: bool = False) -> Application:
    prepare(headless=headless, software=software)
    Application.setDesktopFileName("maquette")
    return Application(["maquette"])
