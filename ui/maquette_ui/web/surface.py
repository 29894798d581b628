"""A web view with a page and a profile of its own, locked to one trusted address."""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import psutil
from PySide6.QtCore import QObject, Qt, QTimer, QUrl, Signal, Slot
from PySide6.QtGui import QColor, QDragEnterEvent
from PySide6.QtWebChannel import QWebChannel
from PySide6.QtWebEngineCore import QWebEnginePage, QWebEngineProfile, QWebEngineSettings
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QWidget

from maquette.host import policy
from maquette.schema import Message
from maquette_ui.tasks import Tasks
from maquette_ui.web.site import Gatekeeper, Site

log = logging.getLogger(__name__)

PIECE = 400_000

Dialog = Callable[[str, str, str], str | None]
"""From a dialog's kind, message and suggested answer to the answer; None is Cancel."""


class Bridge(QObject):
    """All that a page can reach of Python."""

    sent = Signal(str)

    def __init__(
        self, received: Callable[[str], None], connected: Callable[[], None], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._received = received
        self._connected = connected

    @Slot(str)
    def receive(self, text: str) -> None:
        self._received(text)

    @Slot()
    def connected(self) -> None:
        self._connected()


class LockedPage(QWebEnginePage):
    def __init__(self, profile: QWebEngineProfile, home: str, dialog: Dialog, parent: QObject) -> None:
        super().__init__(profile, parent)
        self._home = home
        self._dialog = dialog

    def acceptNavigationRequest(self, url: QUrl | str, _: QWebEnginePage.NavigationType, main: bool) -> bool:
        # The web channel checks no origin, so the top frame must never hold another page.
        address = QUrl(url).toString()
        return address == self._home if main else address.startswith(policy.FRAME_URL)

    def javaScriptAlert(self, _: QUrl | str, message: str) -> None:
        self._dialog("alert", message, "")

    def javaScriptConfirm(self, _: QUrl | str, message: str) -> bool:
        return self._dialog("confirm", message, "") is not None

    def javaScriptPrompt(self, _: QUrl | str, message: str, default: str) -> tuple[bool, str]:
        answer = self._dialog("prompt", message, default)
        return answer is not None, answer or ""

    def javaScriptConsoleMessage(
        self, level: QWebEnginePage.JavaScriptConsoleMessageLevel, message: str, line: int, source: str
    ) -> None:
        ours = source.startswith((f"{policy.SCHEME}://host", f"{policy.SCHEME}://editor"))
        if ours and message.startswith("Uncaught") and "Canceled" not in message:
            log.error("%s:%s: %s", source, line, message)


class Surface(QWebEngineView):
    received = Signal(str)
    died = Signal()

    def __init__(self, home: str, hosts: set[str], tasks: Tasks, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.dialog: Dialog = lambda _kind, _message, suggested: suggested
        self.background = QColor(Qt.GlobalColor.white)
        self._home = home
        self._page: LockedPage | None = None
        self._bridge: Bridge | None = None
        self._outbox: deque[str] = deque()
        self._connected = False
        self._pouring = QTimer(self, interval=0, singleShot=True)
        self._pouring.timeout.connect(self._pour)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        # Children are destroyed in order, and a profile must outlive its pages.
        self._pages = QObject(self)
        self.profile = QWebEngineProfile(self)
        self.site = Site(hosts, tasks, self.profile)
        self.profile.installUrlSchemeHandler(policy.SCHEME.encode(), self.site)
        # Without a reference from Python, it would silently stop being called.
        self._gatekeeper = Gatekeeper(self.profile)
        self.profile.setUrlRequestInterceptor(self._gatekeeper)
        for name in (
            "ErrorPageEnabled",
            "JavascriptCanOpenWindows",
            "NavigateOnDropEnabled",
            "PdfViewerEnabled",
            "PlaybackRequiresUserGesture",
        ):
            self.profile.settings().setAttribute(getattr(QWebEngineSettings.WebAttribute, name), False)
        self.profile.settings().setUnknownUrlSchemePolicy(
            QWebEngineSettings.UnknownUrlSchemePolicy.DisallowUnknownUrlSchemes
        )

    @property
    def running(self) -> bool:
        return self._bridge is not None

    @property
    def canvas(self) -> QWidget:
        """The inner widget that takes the mouse and the keyboard."""
        return self.focusProxy() or self

    def allow_clipboard(self) -> None:
        for name in ("JavascriptCanAccessClipboard", "JavascriptCanPaste"):
            self.profile.settings().setAttribute(getattr(QWebEngineSettings.WebAttribute, name), True)

    def show_scroll_bars(self, shown: bool) -> None:
        self.profile.settings().setAttribute(QWebEngineSettings.WebAttribute.ShowScrollBars, shown)

    def start(self) -> None:
        """Load the page in a new process, unless it is running."""
        if self.running:
            return
        old, self._outbox, self._connected = self._page, deque(), False
        page = self._page = LockedPage(self.profile, self._home, lambda *a: self.dialog(*a), self._pages)
        page.setBackgroundColor(self.background)
        page.setAudioMuted(self.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen))
        page.permissionRequested.connect(lambda permission: permission.deny())
        page.renderProcessTerminated.connect(lambda: self._terminated(page))
        self._bridge = Bridge(lambda text: self._receive(page, text), self._release, page)
        channel = QWebChannel(page)
        channel.registerObject("bridge", self._bridge)
        page.setWebChannel(channel)
        self.setPage(page)
        page.load(QUrl(self._home))
        if old:
            old.deleteLater()

    def send(self, message: Message) -> None:
        """Dropped when the page is not running, and held while it loads."""
        if self._bridge:
            text = message.model_dump_json()
            self._outbox += [f"+{text[start : start + PIECE]}" for start in range(0, len(text), PIECE)]
            self._outbox[-1] = f"={self._outbox[-1][1:]}"
            self._pour()

    def usage(self) -> tuple[int, float]:
        """Its process's bytes of memory and seconds of processor time."""
        with suppress(psutil.Error):
            if process := self._process():
                return process.memory_info().rss, sum(process.cpu_times()[:2])
        return 0, 0

    def end_renderer(self) -> None:
        with suppress(psutil.NoSuchProcess):
            if process := self._process():
                process.kill()
        self._bridge = None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # A React file is meant for the window, not for a drop zone in the page.
        if any(url.path().endswith((".tsx", ".jsx")) for url in event.mimeData().urls()):
            event.ignore()
        else:
            super().dragEnterEvent(event)

    def _process(self) -> psutil.Process | None:
        pid = self._page.renderProcessPid() if self._page and self.running else 0
        return psutil.Process(pid) if pid else None

    def _receive(self, page: LockedPage, text: str) -> None:
        if page is self._page and self.running:
            self.received.emit(text)

    def _release(self) -> None:
        self._connected = True
        self._pour()

    def _pour(self) -> None:
        """Qt takes 15 ms to pass on a megabyte, so a long message goes a piece at each turn of the loop."""
        while self._bridge and self._connected and self._outbox and not self._pouring.isActive():
            self._bridge.sent.emit(piece := self._outbox.popleft())
            if piece[0] == "+":
                self._pouring.start()

    def _terminated(self, page: LockedPage) -> None:
        if page is self._page and self.running:
            self._bridge = None
            self.died.emit()
