"""The main window. It shows one screen at a time, and holds no logic."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtQuickWidgets import QQuickWidget
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from maquette.bundle import BUNDLED
from maquette_ui.look.widgets import Frame, column

SIZE = QSize(1440, 900)


class MainWindow(QMainWindow):
    activated = Signal()

    def __init__(self, before_closing: Callable[[Callable[[], object]], None]) -> None:
        super().__init__()
        self._before_closing = before_closing
        self._may_close = False
        self._screens = QStackedWidget()
        self.setWindowIcon(QIcon(str(BUNDLED / "assets" / "icon.svg")))
        self.setMinimumSize(360, 520)
        self.resize(SIZE.boundedTo(self.screen().availableSize()))
        # Qt 6.12 destroys and remakes a window when its first web view arrives, unless one of these is there.
        QQuickWidget(self).hide()

    def lay_out(self, strip: QWidget, *screens: QWidget) -> None:
        """The first screen is in front."""
        self.setCentralWidget(page := Frame("", column(strip, self._screens, gap=0)))
        page.lower()
        strip.hide()
        for screen in reversed(screens):
            self.present(screen)

    def present(self, screen: QWidget) -> None:
        if self._screens.indexOf(screen) < 0:
            self._screens.addWidget(screen)
            screen.windowTitleChanged.connect(self._retitle)
        self._screens.setCurrentWidget(screen)
        self._retitle()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._may_close)
        if not self._may_close:
            self._before_closing(self._close_now)

    def _close_now(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)

    def _retitle(self) -> None:
        title = (self._screens.currentWidget() or self).windowTitle().replace("[*]", "[*][*]")
        self.setWindowTitle(f"{title} – Maquette" if title else "Maquette")
