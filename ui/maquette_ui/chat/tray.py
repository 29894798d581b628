"""The attachments of the message that is being written."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from maquette import limits
from maquette.agent import attachments
from maquette.agent.attachments import Kind, Upload
from maquette.drafts.paths import DOCUMENT_SUFFIXES, PICTURE_SUFFIXES
from maquette.errors import Refused
from maquette.source.selection import Selection
from maquette_ui.chat.chips import Chip, Chips
from maquette_ui.look.drops import local_paths
from maquette_ui.look.pictures import png
from maquette_ui.look.widgets import Button
from maquette_ui.services import Services


class Tray(Chips):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self.uploads: list[Upload] = []
        self.selection: Selection | None = None
        self._services = services
        self._reading = 0
        self._waiting: Callable[[], object] | None = None

    def takes(self, paths: Sequence[Path]) -> bool:
        """Attaches the files, if all of them can be."""
        if not paths or not all(attachments.can_attach(path.name) for path in paths):
            return False
        for path in paths[: limits.ATTACHMENTS + 1]:
            self._read(partial(attachments.from_file, path))
        return True

    def paste(self, data: QMimeData) -> bool:
        # A spreadsheet puts a picture of its cells beside their text, and the text is what is meant.
        has_words = data.hasText() and not data.text().startswith(("http", "file:", "data:"))
        if self.takes(local_paths(data)):
            return True
        if data.hasImage() and not has_words:
            self.add_image("picture", "pasted.png", QImage(data.imageData()))
        return data.hasImage() and not has_words

    def browse(self) -> None:
        kinds = " ".join(f"*{suffix}" for suffix in (*PICTURE_SUFFIXES, *DOCUMENT_SUFFIXES))
        names = QFileDialog.getOpenFileNames(self, "Attach", "", f"Pictures and documents ({kinds})")[0]
        self.takes([Path(name) for name in names])

    def add_image(self, kind: Kind, name: str, image: QImage) -> None:
        self._read(lambda: attachments.checked(Upload(kind, name, png(image))))

    def when_read(self, then: Callable[[], object]) -> None:
        """A message sent just after a drop must not leave without its file."""
        self._waiting = then if self._reading else None
        if not self._reading:
            then()

    def point(self, selection: Selection | None) -> None:
        self.selection = selection
        self.hold(self.uploads)

    def hold(self, uploads: Sequence[Upload]) -> None:
        self.uploads, chips = list(uploads), []
        if self.selection:
            chips.append(
                Chip("selection", self.selection.label, _remover("the selection", partial(self.point, None)))
            )
        for upload in uploads:
            without = partial(self.hold, [each for each in uploads if each is not upload])
            chips.append(Chip(upload.kind, upload.name, _remover(upload.name, without)))
            if upload.kind != "document":
                chips[-1].illustrate(self._services.tasks, partial(lambda each: each, upload))
        self.replace(chips)

    def _read(self, read: Callable[[], Upload]) -> None:
        self._reading += 1
        self._services.tasks.run(self, read, self._arrived, self._arrived)

    def _arrived(self, result: Upload | Exception) -> None:
        self._reading -= 1
        if len(self.uploads) >= limits.ATTACHMENTS:
            result = Refused(f"A message can have {limits.ATTACHMENTS} attachments.")
        if isinstance(result, Exception):
            self._waiting = None
            self._services.toast.complain(result)
        else:
            self.hold([*self.uploads, result])
        if self._waiting:
            self.when_read(self._waiting)


def _remover(name: str, remove: Callable[[], object]) -> Button:
    return Button(f"Remove {name}", remove, "quiet", "x", icon_only=True)
