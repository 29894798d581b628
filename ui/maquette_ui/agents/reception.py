"""Receives agents and second launches. Its blocking methods are called from the socket's threads."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from maquette import limits
from maquette.app import App
from maquette.control.front import Front
from maquette.control.link import Door, WindowGone
from maquette.control.messages import Answer, Call, Caller, HandOver
from maquette.control.operations import Operations
from maquette.drafts.capabilities import Forbidden
from maquette.drafts.versions import Version
from maquette.errors import MaquetteError, Refused
from maquette.source.selection import Selection
from maquette.workspace.events import Open
from maquette.workspace.executor import Executor
from maquette_ui.agents.roster import Roster
from maquette_ui.app.view import AppView
from maquette_ui.desk.desk import Desk
from maquette_ui.mailbox import Mailbox
from maquette_ui.publishing.review import PublishSheet
from maquette_ui.services import Services


class Reception(Front):
    exists = True

    def __init__(
        self, services: Services, executor: Executor, desk: Desk, go_to: Callable[[str | None, Path], None]
    ) -> None:
        self._services = services
        self._roster: Roster = services.agents
        self._executor = executor
        self._desk = desk
        self._go_to = go_to
        self._mailbox = Mailbox(desk)
        self._operations = Operations(services.studio, executor, self)
        self.door = Door(services.studio.home, self)

    def answer(self, request: Call | HandOver) -> Answer:
        if isinstance(request, Call):
            return self._operations.perform(request)

        def come_forward(done: Future[None]) -> None:
            self._go_to(request.target, Path(request.folder))
            done.set_result(None)

        try:
            self._on_gui(come_forward)
        except (MaquetteError, OSError) as error:
            return Answer.of_error(error)
        return Answer()

    def attend(self, caller: Caller, present: bool) -> None:
        self._mailbox.post(lambda: self._roster.note(caller, present))
        if not present:
            with suppress(RuntimeError, TypeError):  # PySide raises either once the renderer has gone
                self._operations.leave(caller)

    def previews(self, app: App) -> bool:
        return any((s.app, s.kind) == (app.id, "preview") for s in self._executor.state.shown.values())

    def selection(self, app: App) -> Selection | None:
        def read(done: Future[Selection | None]) -> None:
            panes = sorted(self._desk.area.panes.values(), key=lambda pane: pane is not self._desk.pane)
            views = [p.content for p in panes if isinstance(p.content, AppView) and p.content.app is app]
            picked = [view.design.pointer.selected for view in views if view.design]
            done.set_result(next((each.selection for each in picked if each), None))

        return self._on_gui(read)

    def publish(self, app: App, caller: Caller, note: str) -> Version:
        def ask(done: Future[Version]) -> None:
            if QApplication.activeModalWidget():
                raise Refused("The operator has a dialog open, so was not asked. Nothing was published.")
            show_network = partial(self._desk.with_view, app.id, lambda view: view.stage.set_mode("network"))
            sheet = PublishSheet(self._desk.window(), self._services, app, show_network, asker=caller.name)
            sheet.note.setText(note)
            sheet.concluded = lambda version: (
                done.set_result(version)
                if version
                else done.set_exception(Forbidden("The operator did not approve. Nothing was published."))
            )
            self._desk.dispatch(Open(app.id, reuse=True))
            QTimer.singleShot(int(limits.APPROVAL_SECONDS * 1000), sheet, sheet.reject)
            QApplication.alert(self._desk.window())

        return self._on_gui(ask, limits.AGENT_CALL_SECONDS)

    def _on_gui[T](self, begin: Callable[[Future[T]], Any], seconds: float = limits.WINDOW_SECONDS) -> T:
        done: Future[T] = Future()

        def errand() -> None:
            if done.set_running_or_notify_cancel():
                try:
                    begin(done)
                except Exception as error:
                    done.set_exception(error)

        self._mailbox.post(errand)
        try:
            return done.result(seconds)
        except TimeoutError:
            done.cancel()
            raise WindowGone(f"Maquette’s window did not answer in {seconds:g} s.") from None
