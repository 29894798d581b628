"""The running draft, and what stands over it when something is wrong."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from maquette import events
from maquette.build.diagnostics import Diagnostic
from maquette.host.data import AppData, Areas
from maquette.host.messages import Blocked, Printed, Request
from maquette.host.net.access import Network
from maquette.host.program import Program
from maquette.host.verdict import Verdict
from maquette_ui.app.failure import FailureCard
from maquette_ui.app.requests import Requests
from maquette_ui.app.state import WORDS, Shown, State
from maquette_ui.app.viewport import Viewport
from maquette_ui.look.widgets import BUSY, STRETCH, Frame, Icon, Label, column, row
from maquette_ui.network.bar import AskingBar
from maquette_ui.services import Services


class Previewable(Protocol):
    id: str

    @property
    def data(self) -> AppData: ...

    def refresh(self, *, rebuild: bool = False) -> None: ...

    def previewed(self, program: Program, verdict: Verdict, viewer: int) -> None: ...


class Preview(Frame):
    shown = Signal(object)
    """Also posted on the bus, where it may be from any preview of the app."""
    complained = Signal(int, str)
    """A revision, and an error that it printed."""

    def __init__(
        self,
        services: Services,
        app: Previewable,
        reveal: Callable[[Diagnostic], None] | None,
        network: Network | None = None,
    ) -> None:
        super().__init__("panel")
        self.state: State = "compiling"
        self.revision = 0
        self._services = services
        self._app = app
        self._has_picture = False
        self._swapped = False
        self._sheet: QWidget | None = None
        self._layer: QWidget | None = None
        self.setAccessibleName("Preview")
        self.sandbox = services.previews.take()
        self.sandbox.run.data = app.data
        self._requests = Requests(self.sandbox, services.toast)
        self.blocked = AskingBar(services.tasks, network, self.reload)
        self.blocked.has_failed = lambda: self.state == "runtime-failed"
        self.sandbox.judged.connect(self._judged)
        self.sandbox.asked.connect(self._asked)
        self.viewport = Viewport(self.sandbox, services.theme)
        self._rows = column(self.blocked, self.viewport, gap=0)
        self.setLayout(self._rows)

        self._cover_icon, self._cover_text = Icon(BUSY, size=20), Label("Starting the app", "muted")
        centre = column(STRETCH, row(STRETCH, self._cover_icon, self._cover_text, STRETCH), STRETCH)
        self.cover = Frame("panel", centre, self)
        self.old = Label("Showing the last working version", "pill")
        self.old.setProperty("tone", "warning")
        self.old.setParent(self)
        self.old.hide()
        self.failure = FailureCard(self, self.reload, reveal)

        services.bus.listen(self, events.Revised, app.id, self._revised)
        services.bus.listen(self, events.Built, app.id, self._built)
        services.bus.listen(self, events.Observed, app.id, self._observed)
        services.bus.listen(self, events.NetworkChanged, app.id, lambda _: self.blocked.review())
        services.theme.changed.connect(self._follow_theme)
        self._follow_theme()

    def add_foot(self, bar: QWidget) -> None:
        self._rows.addWidget(bar)

    def cover_with(self, sheet: QWidget) -> None:
        """The sandbox is covered and not hidden, so that it goes on painting."""
        self._sheet = sheet
        sheet.setParent(self)
        self._arrange()

    def lay_over(self, layer: QWidget) -> None:
        """Over everything, a failure too."""
        self._layer = layer
        layer.setParent(self)

    def reload(self) -> None:
        """Start the newest revision cold."""
        self.sandbox.run.unmount()
        self.blocked.reset()
        self._has_picture = self._swapped = False
        self._show("compiling", [])
        self._services.tasks.run(self, lambda: self._app.refresh(rebuild=True))

    def reset_data(self) -> None:
        before, data = self.replace_data({}), self._app.data
        # Undo still works after the designer has left this screen.
        self._services.toast.say(
            "The app’s stored data was cleared.",
            lambda: self.replace_data(before) if isValid(self) else data.replace(before),
        )

    def replace_data(self, areas: Areas) -> Areas:
        before = self.sandbox.run.replace_data(areas)
        self.reload()
        return before

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _revised(self, event: events.Revised) -> None:
        self.revision = event.snapshot.revision
        self._show("compiling", [])

    def _built(self, event: events.Built) -> None:
        if event.program.revision == self.revision and not self.sandbox.asleep:
            self._swapped = self.sandbox.run.program is not None
            self.sandbox.run.swap(event.program)

    def _judged(self, program: Program, verdict: Verdict) -> None:
        self._has_picture = verdict.status == "ready" or (self._has_picture and self.sandbox.run.active)
        self._services.tasks.run(self, lambda: self._app.previewed(program, verdict, id(self)))
        self._arrange()

    def _asked(self, request: Request) -> None:
        if isinstance(request, Printed):
            self._services.bus.post(events.Logged(self._app.id, request.level, request.text))
            if request.level == "error":
                self.complained.emit(self.revision, request.text)
        elif isinstance(request, Blocked):
            self.blocked.add(request)

    def _observed(self, event: events.Observed) -> None:
        outcome = event.outcome
        if outcome.revision != self.revision or event.viewer not in (None, id(self)):
            return
        if event.cold and outcome.only_blocked:  # a check may not send what the preview may
            return
        if outcome.status != "ready":
            if self.state in ("compiling", "ready") or not event.cold:
                self._show(outcome.status, outcome.diagnostics)
        elif not event.cold:
            # A swap that went well does not clear a revision that fails from cold.
            if self.state == "compiling":
                self._show("ready", outcome.diagnostics)
        elif self.state == "runtime-failed" and self._swapped:
            # The fault lay in state that the swap kept.
            self.reload()

    def _show(self, state: State, diagnostics: list[Diagnostic]) -> None:
        self.state = state
        self.setAccessibleDescription(WORDS[state])
        errors = [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]
        # The card stays through a rebuild, so that it does not flicker while someone types.
        if state != "compiling" or not self.sandbox.run.program:
            self.failure.describe(state, errors)
        self._services.bus.post(shown := Shown(self._app.id, state, self.revision, diagnostics))
        self.shown.emit(shown)
        self._arrange()

    def _arrange(self) -> None:
        waiting = self.state == "compiling"
        self._cover_icon.change(BUSY if waiting else "circle-slash")
        self._cover_text.setText("Starting the app" if waiting else "There is nothing to show yet")
        self.cover.setGeometry(self.rect())
        if self._sheet:
            self._sheet.setGeometry(self.rect())
            self._sheet.stackUnder(self.cover)
        self.cover.setVisible(not self._has_picture)
        if not waiting:
            self.old.setVisible(self.state == "compile-failed" and self._has_picture)
        self.old.adjustSize()
        self.old.move((self.width() - self.old.width()) // 2, 12)
        self.failure.place()
        if self._layer:
            self._layer.setGeometry(self.rect())
            self._layer.raise_()

    def _follow_theme(self) -> None:
        self.sandbox.run.set_dark(self._services.theme.dark)
