"""What the draft and the published app have stored, which are kept apart."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFileDialog, QListWidget, QPlainTextEdit, QStackedWidget

from maquette import limits, nested
from maquette.app import App
from maquette.errors import Refused
from maquette.home import write_atomically
from maquette.host import data
from maquette.host.data import Areas
from maquette.host.messages import Area
from maquette_ui.look.beside import Beside
from maquette_ui.look.dialogs import Question
from maquette_ui.look.widgets import STRETCH, Button, Frame, Label, Line, Segments, column, row, typed_in
from maquette_ui.services import Services

POLL_MS = 1_000
LISTED = 2_000
STORES: dict[Area, str] = {"local": "localStorage", "session": "sessionStorage", "window": "window.storage"}
Change = Callable[[Areas], Areas]


class DataPane(Frame):
    def __init__(self, services: Services, app: App, replace_draft: Callable[[Areas], object]) -> None:
        super().__init__("surface")
        self.areas: Areas = {}
        self._services = services
        self._app = app
        self._replace_draft = replace_draft
        self._published = False
        self._keys: list[tuple[Area, str]] = []
        self._editing: tuple[bool, Area, str] | None = None
        self._was_json = False
        tools: dict[str, tuple[str, Callable[[], object]]] = {
            "Add a value": ("plus", self._add),
            "Import data": ("upload", self._browse_import),
            "Export data": ("download", self._browse_export),
            "Clear the data": ("trash-2", partial(self._change, lambda _: {}, "The data was cleared.")),
        }
        buttons = [
            Button(name, action, "quiet", icon, icon_only=True) for name, (icon, action) in tools.items()
        ]
        head = Frame(
            "bar", row(Segments(["Draft", "Published"], self._turn_to), STRETCH, *buttons, gap=4, margins=8)
        )
        self.list, self.value, self._title = QListWidget(), QPlainTextEdit(), Line(role="strong")
        self.list.setAccessibleName("Stored keys")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(lambda _: self._open())
        self.value.setAccessibleName("The stored value")
        self.value.setProperty("role", "code")
        self.value.setTabChangesFocus(True)
        self.value.document().setDocumentMargin(12)
        self.save = Button("Save", self._save, "primary")
        self.value.modificationChanged.connect(self.save.setEnabled)
        top = row(self._title, Button("Delete", self._delete), self.save, margins=(12, 8, 12, 8))
        top.setStretch(0, 1)
        side = Frame("panel", column(self.list, margins=4))
        self.empty, self._pages = Label(role="muted", wrap=True, centred=True), QStackedWidget()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(Beside(Frame("", column(Frame("bar", top), self.value, gap=0)), side, 240))
        self.setLayout(column(head, self._pages, gap=0))
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self._read)

    def showEvent(self, _: QShowEvent) -> None:
        self._poll.start()
        self._read()

    def hideEvent(self, _: QHideEvent) -> None:
        self._poll.stop()

    def import_from(self, file: Path) -> None:
        def read() -> Areas:
            if file.stat().st_size > limits.FILE_BYTES:
                raise Refused(f"{file.name} is larger than the limit of {limits.FILE_BYTES // limits.MB} MB.")
            return data.from_json(file.read_bytes())

        self._services.tasks.run(
            self, read, lambda areas: self._change(lambda _: areas, f"Imported {file.name}.")
        )

    def export_to(self, file: Path) -> None:
        work = partial(self._current, self._published)
        self._services.tasks.run(
            self,
            lambda: write_atomically(file, data.to_json(work())),
            lambda _: self._services.toast.say(f"Exported to {file}"),
        )

    def _current(self, published: bool) -> Areas:
        return self._app.published_store.read() if published else dict(self._app.data.areas)

    def _turn_to(self, page: int) -> None:
        self._published = bool(page)
        self._read()

    def _read(self) -> None:
        self._services.tasks.run(
            self, partial(self._current, self._published), partial(self._show, self._published)
        )

    def _show(self, published: bool, areas: Areas) -> None:
        if published != self._published:
            return
        self.areas = areas
        keys = [(area, key) for area, items in areas.items() for key in sorted(items)][:LISTED]
        self.empty.setText(f"The {'published app' if published else 'draft'} has stored nothing yet.")
        self._pages.setCurrentIndex(bool(keys))
        if keys != self._keys:
            chosen, self._keys = self._editing and self._editing[1:], keys
            self.list.blockSignals(True)
            self.list.clear()
            self.list.addItems(
                [_readable(key)[:200] + f"  ({STORES[area]})" * (area != "local") for area, key in keys]
            )
            self.list.setCurrentRow(keys.index(chosen) if chosen and chosen in keys else 0)
            self.list.blockSignals(False)
        self._open()

    def _open(self) -> None:
        if not self._keys:
            return
        area, key = self._keys[max(self.list.currentRow(), 0)]
        same = self._editing == (self._published, area, key)
        text, self._was_json = _readable(self.areas[area][key]), False
        with suppress(ValueError):
            parsed, self._was_json = nested.loads(text), True
            # Laid out only if that loses nothing, as it would of a very long number.
            if json.dumps(parsed, separators=(",", ":"), ensure_ascii=False) == text:
                text = json.dumps(parsed, indent=2, ensure_ascii=False)
        if not (same and (self.value.document().isModified() or text == self.value.toPlainText())):
            self._editing = (self._published, area, key)
            self._title.setText(_readable(key)[:200])
            self.value.setPlainText(text)
            self.save.setEnabled(False)

    def _save(self) -> None:
        if self._editing:
            text = typed_in(self.value)
            try:
                nested.loads(text if self._was_json else "0")
            except ValueError as error:
                self._services.toast.complain(Refused(f"The app stored JSON here, and this is not: {error}."))
                return
            self.value.document().setModified(False)
            self._change(partial(_with, *self._editing[1:], data.pack(text)), "Saved.")

    def _delete(self) -> None:
        if self._editing:
            self._change(partial(_with, *self._editing[1:], None), "Deleted.")

    def _add(self) -> None:
        def added(key: str) -> None:
            self._editing = (self._published, "local", key)
            self._change(lambda areas: _with("local", key, areas["local"].get(key, data.pack("")), areas), "")

        Question(self, self._services.tasks, "Add a value under the key", "Add", data.pack).answered.connect(
            added
        )

    def _change(self, change: Change, words: str, published: bool | None = None) -> None:
        """Only the keys that differ are written, so a player that is running loses none of its own."""
        published = self._published if published is None else published

        def write() -> tuple[Areas, Areas]:
            before = self._current(published)
            after = data.checked(change(before))
            if published:
                self._app.published_store.write(*data.differences(before, after))
            return before, after

        def written(result: tuple[Areas, Areas]) -> None:
            if not published:
                self._replace_draft(result[1])
            self._read()
            if words:
                self._services.toast.say(
                    words, partial(self._change, partial(_undone, *result), "", published)
                )

        self._services.tasks.run(self, write, written)

    def _browse_import(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Import data", "", "JSON (*.json)")[0]:
            self.import_from(Path(name))

    def _browse_export(self) -> None:
        if name := QFileDialog.getSaveFileName(self, "Export data", str(Path.home() / "data.json"))[0]:
            self.export_to(Path(name))


def _readable(packed: str) -> str:
    return data.unpack(packed).encode(errors="replace").decode()


def _with(area: Area, key: str, value: str | None, areas: Areas) -> Areas:
    items = {**areas[area], key: value}
    return {**areas, area: {name: text for name, text in items.items() if text is not None}}


def _undone(before: Areas, after: Areas, now: Areas) -> Areas:
    return now | {
        change.area: data.changed(now[change.area], change) for change in data.differences(after, before)
    }
