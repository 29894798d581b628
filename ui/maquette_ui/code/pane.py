"""The Code tab. Monaco loads when it is first shown."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QColor, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from maquette import events, files
from maquette.app import App
from maquette.drafts.buffers import Buffer, Saving
from maquette.drafts.tree import Snapshot
from maquette.errors import explain
from maquette.host import policy
from maquette.schema import tagged
from maquette_ui.app.state import Shown
from maquette_ui.code import messages as m
from maquette_ui.code.feed import Feed
from maquette_ui.code.files import FileList
from maquette_ui.look.beside import Beside
from maquette_ui.look.dialogs import Question
from maquette_ui.look.widgets import STRETCH, Button, Frame, Label, column, row
from maquette_ui.services import Services
from maquette_ui.web.surface import Surface

FLUSH_MS = 5_000
NARROW = 640

Flusher = Callable[[Callable[[], object]], None]
"""Calls its argument once all typing has been stored."""


_from_editor: Callable[[str], m.FromEditor] = tagged(m.FromEditor)


class CodePane(Frame):
    cursor_moved = Signal(object)

    def __init__(self, services: Services, app: App) -> None:
        super().__init__("surface")
        self.surface: Surface | None = None
        self.path = ""
        """The file in front."""
        self._services = services
        self._app = app
        self._feed = Feed(app.draft)
        self._snapshot: Snapshot | None = None
        self._feeding = False
        self._wanted: m.Reveal | None = None
        self._markers = m.Markers(diagnostics=[])
        self._troubled: list[str] = []
        self._after_flush: list[Callable[[], object]] = []
        self._flush_limit = QTimer(self, interval=FLUSH_MS, singleShot=True)
        self._flush_limit.timeout.connect(self._flushed)

        self.files = FileList(services.theme)
        self.files.chosen.connect(self.reveal)
        self.add = Button("New file", self._ask_for_file, "quiet", "file-plus", icon_only=True)
        head = row(Label("Files", "small"), STRETCH, self.add, margins=(14, 4, 4, 0))
        side = self._side = Frame("panel", column(head, self.files, gap=0))
        self._unreadable = Label(role="muted", wrap=True, centred=True)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._unreadable)
        self.setLayout(column(Beside(self._pages, side, 184, 0.22)))
        services.bus.listen(self, events.Revised, app.id, self._revised)
        services.bus.listen(self, Shown, app.id, self._shown)
        services.theme.changed.connect(self._paint)

    def reveal(self, path: str, line: int | None = None, column: int | None = None) -> None:
        self._wanted = m.Reveal(path=path, line=line, column=column)
        self._catch_up()

    def show_element(self, path: str, line: int, column: int, end_line: int, end_column: int) -> None:
        self._wanted = m.Reveal(path=path, line=line, column=column, end=(end_line, end_column))
        self._catch_up()

    def flush(self, then: Callable[[], object]) -> None:
        if not (self.surface and self.path):
            then()
            return
        self._after_flush.append(then)
        self._flush_limit.start()
        self.surface.send(m.Flush())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.surface is None:
            self.surface = Surface(policy.EDITOR_URL, {"editor"}, self._services.tasks)
            self.surface.setAccessibleName("Code editor")
            self.surface.allow_clipboard()
            self.surface.received.connect(self._received)
            self.surface.died.connect(self._start)
            self._pages.addWidget(self.surface)
            self._pages.setCurrentWidget(self.surface)
            self._start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._make_room()

    def _make_room(self) -> None:
        self._side.setVisible(self.width() >= NARROW or len(self.files.paths) > 1)

    def _start(self) -> None:
        assert self.surface
        self.surface.background = QColor(self._services.theme.tokens["surface"])
        self.surface.start()
        self._feed = Feed(self._app.draft)
        self._wanted = self._wanted or (m.Reveal(path=self.path) if self.path else None)
        self._paint()
        self._catch_up()

    def _paint(self) -> None:
        if self.surface:
            self.surface.send(m.Paint(dark=self._services.theme.dark, tokens=self._services.theme.tokens))

    def _revised(self, event: events.Revised) -> None:
        self._snapshot = event.snapshot
        self._catch_up()

    def _catch_up(self) -> None:
        """Bring the page to the newest revision, one step at a time, and then to the wanted file."""
        snapshot, feed = self._snapshot, self._feed
        if self._feeding or not (self.surface and snapshot):
            return
        if feed.revision != snapshot.revision:
            self._feeding = True
            self._services.tasks.run(
                self, lambda: feed.advance(snapshot), functools.partial(self._fed, feed), self._starved
            )
            return
        if snapshot.tree.keys() != set(self.files.paths):
            self.files.show_paths(snapshot.tree)
            self.files.select(self.path)
            self._make_room()
        if self._wanted and self._wanted.path in snapshot.tree:
            self._open(self._wanted)
        elif self.path not in snapshot.tree and self.path not in self._troubled and self.files.paths:
            self._open(m.Reveal(path=self.files.paths[0]))

    def _fed(self, feed: Feed, changed: m.Files) -> None:
        self._feeding = False
        if self.surface and feed is self._feed:
            self.surface.send(changed)
            self.surface.send(self._markers)
            if changed.unsaved and not self._wanted:
                self._wanted = m.Reveal(path=changed.unsaved[0].path)
        self._catch_up()

    def _starved(self, error: Exception) -> None:
        self._feeding = False
        self._services.toast.complain(error)

    def _open(self, place: m.Reveal) -> None:
        assert self.surface
        self.path, self._wanted = place.path, None
        self.files.select(place.path)
        reason = self._feed.unreadable.get(place.path)
        self._unreadable.setText(reason or "")
        self._pages.setCurrentWidget(self._unreadable if reason else self.surface)
        self.surface.send(place)
        if self.isVisible() and not place.end and not _among_tabs(QApplication.focusWidget()):
            self.surface.setFocus()

    def _shown(self, event: Shown) -> None:
        if event.state != "compiling" and event.diagnostics != self._markers.diagnostics:
            self._markers = m.Markers(diagnostics=event.diagnostics)
            self._mark_files()
            if self.surface:
                self.surface.send(self._markers)

    def _mark_files(self) -> None:
        errors = {d.file: "danger" for d in self._markers.diagnostics if d.file and d.severity == "error"}
        self.files.mark(errors | dict.fromkeys(self._troubled, "warning"))

    def _received(self, text: str) -> None:
        match message := _from_editor(text):
            case m.Save():
                self._save(message.buffer)
            case m.Trouble():
                self._troubled = message.paths
                self._mark_files()
            case m.Cursor():
                self.cursor_moved.emit(message.site)
            case m.Flushed():
                self._flushed()

    def _save(self, buffer: Buffer) -> None:
        def answer(result: Saving | Exception) -> None:
            assert self.surface
            if isinstance(result, Exception):
                self.surface.send(m.Saved(path=buffer.path, error=explain(result)))
            else:
                self.surface.send(m.Saved(path=buffer.path, **result._asdict()))

        self._services.tasks.run(self, lambda: self._app.save(buffer), answer, answer)

    def _flushed(self) -> None:
        self._flush_limit.stop()
        waiting, self._after_flush = self._after_flush, []
        for then in waiting:
            then()

    def _ask_for_file(self) -> None:
        question = Question(
            self, self._services.tasks, "New file", "Create", functools.partial(files.create, self._app)
        )
        question.field.setPlaceholderText("components/Card.tsx")
        question.accepted.connect(lambda: self.reveal(question.field.text().strip()))


def _among_tabs(focused: QWidget | None) -> bool:
    """Someone who is passing through the tabs by keyboard has not asked for the editor."""
    return focused is not None and focused.property("role") == "segment"
