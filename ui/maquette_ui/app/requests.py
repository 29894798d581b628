"""Answers what a running app asks of the designer. It may have one question open at a time."""

import re
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWebEngineCore import QWebEngineDownloadRequest
from PySide6.QtWidgets import QApplication, QFileDialog

from maquette.errors import MaquetteError
from maquette.host.messages import Copy, OpenLink, Request
from maquette_ui.app.app_dialog import AppDialog
from maquette_ui.look.dialogs import Toast
from maquette_ui.web.sandbox import Sandbox


class Requests(QObject):
    def __init__(self, sandbox: Sandbox, toast: Toast) -> None:
        super().__init__(sandbox)
        self._sandbox = sandbox
        self._toast = toast
        sandbox.dialog = self._ask
        sandbox.asked.connect(self._asked)
        sandbox.profile.downloadRequested.connect(self._download)

    @contextmanager
    def _waiting(self) -> Generator[None]:
        self._sandbox.paused = True
        try:
            yield
        finally:
            self._sandbox.paused = False

    def _ask(self, kind: str, message: str, suggested: str) -> str | None:
        if self._sandbox.paused:
            return None
        with self._waiting():
            dialog = AppDialog(self._sandbox.window(), kind, message, suggested)
            answer = dialog.ask()
        if dialog.stop_wanted:
            QTimer.singleShot(0, self, self._sandbox.run.stop)
        return answer

    def _asked(self, request: Request) -> None:
        if isinstance(request, Copy):
            QApplication.clipboard().setText(request.text)
        elif isinstance(request, OpenLink):
            QTimer.singleShot(0, self, lambda: self._open(QUrl(request.url)))

    def _open(self, url: QUrl) -> None:
        # Shown as it will be used, so that neither a user name nor look-alike letters can disguise the host.
        if url.userInfo():
            url.setAuthority(url.authority().rpartition("@")[2])
        if url.isValid() and self._ask("link", bytes(url.toEncoded().data()).decode(), "") is not None:
            QDesktopServices.openUrl(url)

    def _download(self, download: QWebEngineDownloadRequest) -> None:
        if self._sandbox.paused or download.url().scheme() not in ("blob", "data"):
            return
        folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DownloadLocation))
        name = re.sub(r"[/\\]", "_", download.suggestedFileName()).lstrip(".") or "download"
        with self._waiting():
            suggested = (folder if folder.is_dir() else Path.home()) / name
            chosen, _ = QFileDialog.getSaveFileName(
                self._sandbox.window(), "Save a file from the app", str(suggested)
            )
        if chosen:
            download.setDownloadDirectory(str(Path(chosen).parent))
            download.setDownloadFileName(Path(chosen).name)
            download.isFinishedChanged.connect(lambda: self._downloaded(download))
            download.accept()

    def _downloaded(self, download: QWebEngineDownloadRequest) -> None:
        if download.state() == QWebEngineDownloadRequest.DownloadState.DownloadCompleted:
            self._toast.say(f"Saved {download.downloadFileName()}.")
        else:
            self._toast.complain(MaquetteError(f"The file was not saved. {download.interruptReasonString()}"))
