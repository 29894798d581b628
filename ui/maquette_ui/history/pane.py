"""The timeline, and beside it one revision: running, or as a difference."""

from functools import partial
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QListView, QStackedLayout, QStackedWidget

from maquette import events
from maquette.app import App
from maquette.drafts.tree import Snapshot
from maquette.drafts.undo import Conflict, FileDiff, diffs
from maquette.host.data import AppData
from maquette.host.program import Program
from maquette.host.verdict import Verdict
from maquette.timeline import Moment
from maquette_ui.code.pane import Flusher
from maquette_ui.history.entries import Entries, EntryPainter, detail_of, title_of
from maquette_ui.history.purge import PurgeSheet
from maquette_ui.look.beside import Beside
from maquette_ui.look.dialogs import Question
from maquette_ui.look.diffs import ChangesDialog, DiffView
from maquette_ui.look.widgets import STRETCH, Button, Frame, Label, Line, Segments, column, row
from maquette_ui.services import Services
from maquette_ui.web.sandbox import TICK_MS, Sandbox

CONFLICT = "This cannot be undone alone. The red lines are later work, which the green ones would replace."


class HistoryPane(Frame):
    def __init__(self, services: Services, app: App, flush: Flusher) -> None:
        super().__init__("surface")
        self.moment: Moment | None = None
        self._services = services
        self._app = app
        self._flush = flush
        self.list = QListView()
        self.entries = Entries(services, app, self.list)
        self.list.setModel(self.entries)
        self.list.setItemDelegate(EntryPainter(services, self.entries))
        self.list.setUniformItemSizes(True)
        self.list.setMouseTracking(True)
        self.list.setAccessibleName("Revisions")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.selectionModel().currentRowChanged.connect(lambda index: self._choose(index.row()))
        self.entries.loaded.connect(self._reselect)
        purge = Button("Purge a file…", lambda: PurgeSheet(self.window(), services, app), "quiet", "eraser")
        side = Frame("panel", column(self.list, row(purge, STRETCH, margins=4), gap=0))

        self.sandbox = Sandbox(services.tasks, TICK_MS, "rehearses")
        self.sandbox.judged.connect(self._judged)
        self.changes, self._failure = DiffView(services.theme), Label(role="muted", wrap=True, centred=True)
        self._running, pages = QStackedWidget(), QStackedWidget()
        # The words cover the app, which must go on painting in order to be judged.
        cast(QStackedLayout, self._running.layout()).setStackingMode(QStackedLayout.StackingMode.StackAll)
        for page in (self.sandbox, Frame("surface", column(self._failure))):
            self._running.addWidget(page)
        for view in (self._running, self.changes):
            pages.addWidget(view)
        self.title, self.detail = Line(role="strong"), Line(role="small")
        self.restore = Button("Restore", self._restore, "primary")
        self.undo = Button("Undo this change", self._undo)
        words = row(
            column(self.title, self.detail, gap=0),
            Button("Name it", self._name, "quiet", "pencil", icon_only=True),
        )
        words.setStretch(0, 1)
        tools = row(
            Segments(["Run it", "Changes"], pages.setCurrentIndex), STRETCH, self.undo, self.restore, gap=4
        )
        head = Frame("bar", column(words, tools, margins=(12, 8, 12, 8)))
        self.setLayout(column(Beside(Frame("", column(head, pages, gap=0)), side, 264, 0.4)))
        services.bus.listen(
            self, events.Summarised, app.id, lambda _: self.entries.reload() if self.isVisible() else None
        )

    def showEvent(self, _: QShowEvent) -> None:
        self.entries.reload()

    def hideEvent(self, _: QHideEvent) -> None:
        self.moment = None
        self.sandbox.run.unmount()

    def _reselect(self) -> None:
        ids = [moment.last.id for moment in self.entries.moments]
        self.list.setCurrentIndex(
            self.entries.index(
                ids.index(self.moment.last.id) if self.moment and self.moment.last.id in ids else 0
            )
        )

    def _choose(self, index: int) -> None:
        if index < 0 or not self.isVisible():
            return
        earlier, moment, app = self.moment, self.entries.moments[index], self._app
        self.moment = moment
        self.title.setText(title_of(moment))
        self.detail.setText(f"Revision {moment.last.id} · {detail_of(moment)}")
        self.restore.setEnabled(index > 0)
        self.undo.setEnabled(moment.revisions[-1].id > 1)

        def read() -> tuple[Program | None, list[FileDiff]]:
            build = app.build_of(snapshot := app.draft.history.at(moment.last.id))
            return app.program(snapshot, build) if build.ok else None, diffs(app.draft.history, _ids(moment))

        if not earlier or earlier.revisions != moment.revisions:
            self._services.tasks.run(self, read, partial(self._show, moment.last.id))

    def _show(self, revision: int, read: tuple[Program | None, list[FileDiff]]) -> None:
        if self.moment and revision == self.moment.last.id:
            self.changes.describe(read[1])
            self._failure.setText("Starting this revision" if read[0] else "This revision does not compile.")
            self._running.setCurrentIndex(1)
            self.sandbox.run.unmount()
            if read[0]:
                self.sandbox.run.data = AppData.copy_of(self._app.data.areas)
                self.sandbox.run.set_dark(self._services.theme.dark)
                self.sandbox.run.mount(read[0])

    def _judged(self, _: Program, verdict: Verdict) -> None:
        if verdict.status != "ready":
            self._failure.setText(f"This revision hit an error.\n{verdict.message[:300]}")
        self._running.setCurrentIndex(int(verdict.status != "ready"))

    def _name(self) -> None:
        if moment := self.moment:
            name = partial(self._app.draft.history.name, moment.last.id)
            question = Question(
                self, self._services.tasks, "Name this revision", "Name", name, moment.last.name
            )
            question.accepted.connect(self.entries.reload)

    def _restore(self) -> None:
        tasks, toast, app, moment = self._services.tasks, self._services.toast, self._app, self.moment

        def restored(result: tuple[int, Snapshot]) -> None:
            self.moment = None
            self.entries.reload()
            toast.say(
                "Restored, as a new revision.", lambda: tasks.run(toast, partial(app.revert, result[0]))
            )

        if moment:
            self._flush(lambda: tasks.run(self, partial(app.revert, moment.last.id), restored))

    def _undo(self) -> None:
        def undone(_: Snapshot) -> None:
            self.moment = None
            self.entries.reload()

        def refused(error: Exception) -> None:
            if isinstance(error, Conflict):
                ChangesDialog(self.window(), self._services.theme, [error.diff], CONFLICT)
            else:
                self._services.toast.complain(error)

        if moment := self.moment:
            work = partial(self._app.undo, _ids(moment), f"Undid: {moment.last.description}")
            self._flush(lambda: self._services.tasks.run(self, work, undone, refused))


def _ids(moment: Moment) -> list[int]:
    return [revision.id for revision in moment.revisions]
