"""Carries out agents' calls, the same with a window and without."""

import logging
import threading
from concurrent.futures import Future
from typing import Any

from maquette import limits, publishing
from maquette.agent.ask import Ask
from maquette.agent.chat import TurnResult
from maquette.agent.tools import Interact, Look, Tool
from maquette.app import App
from maquette.control import tools as t
from maquette.control.front import Front
from maquette.control.messages import Answer, Call, Caller
from maquette.control.workbench import Workbench
from maquette.drafts.capabilities import Forbidden
from maquette.errors import MaquetteError, NotFound
from maquette.settings import Rights
from maquette.studio import Studio
from maquette.workspace import events as e
from maquette.workspace.executor import Executor
from maquette.workspace.state import Invalid, Workspace

log = logging.getLogger(__name__)

Data = dict[str, Any]


class Operations:
    def __init__(self, studio: Studio, executor: Executor, front: Front) -> None:
        self._studio = studio
        self._executor = executor
        self._front = front
        self._lock = threading.Lock()
        self._benches: dict[tuple[str, str], Workbench] = {}
        self._tried: dict[Workbench, None] = {}
        """Those that may have a hidden copy, the last used last."""
        self._turns: dict[str, Future[TurnResult]] = {}

    def perform(self, call: Call) -> Answer:
        try:
            if len(call.arguments) > limits.AGENT_CALL_BYTES:
                raise Invalid(f"A call can have {limits.AGENT_CALL_BYTES // limits.MB} MB of arguments.")
            tool = t.parse(call.tool, call.arguments)
            done = (self._build if isinstance(tool, t.OnApp) else self._arrange)(tool, call.caller)
            return done if isinstance(done, Answer) else Answer(data=done)
        except Exception as error:
            if not isinstance(error, MaquetteError | OSError):
                log.exception("An agent's call failed")
            return Answer.of_error(error)

    def leave(self, caller: Caller) -> None:
        with self._lock:
            for key in [key for key in self._benches if key[0] == caller.id]:
                (bench := self._benches.pop(key)).close()
                self._tried.pop(bench, None)

    def _arrange(self, tool: object, caller: Caller) -> Data:
        dispatch, state = self._executor.dispatch, self._executor.state
        match tool:
            case t.ListApps():
                return {"apps": [row.model_dump(mode="json") for row in self._studio.listing()]}
            case t.ListSessions():
                return _focus(state, sessions=self._sessions(state))
            case t.Snapshot():
                tabs = [tab.model_dump() for tab in state.tabs]
                return _focus(state, tabs=tabs, sessions=self._sessions(state), window=self._front.exists)
            case t.OpenSession():
                return _focus(dispatch(e.Open(self._id(tool.project), tool.kind)))
            case t.SplitPane():
                other = None if tool.project is None else self._id(tool.project)
                return _focus(dispatch(e.Divide(tool.direction, tool.pane, other, tool.kind)))
            case t.FocusPane():
                return _focus(dispatch(e.Focus(tool.session)))
            case t.RenameTab():
                return _focus(dispatch(e.Rename(tool.tab, tool.title)))
            case t.ClosePane():
                return _focus(dispatch(e.Close(tool.pane)))
            case t.RunInSession():
                app = self._id(state.find(tool.session)[1].app)
                ask = Ask(tool.text, capabilities=self._rights(caller).capabilities)
                self._turns[app] = self._studio.chat(app).send(ask, self._studio.choice(None, None))
                return _focus(dispatch(e.Focus(tool.session)))
            case t.WaitForSession():
                return self._wait(tool)
            case t.CreateApp():
                if "layout" not in self._rights(caller).capabilities:
                    raise Forbidden("Creating an app needs the layout capability.")
                record = self._studio.create(tool.name, tool.template, caller.author)
                if len(state.tabs) < limits.TABS:
                    state = dispatch(e.Open(record.id))
                files = sorted(self._studio.app(record.id).draft.sync().tree)
                return _focus(state, id=record.id, name=record.name, files=files)
        raise NotImplementedError(tool)

    def _build(self, tool: t.OnApp, caller: Caller) -> Data | Answer:
        app, rights = self._studio.app(self._id(tool.app)), self._rights(caller)
        match tool:
            case t.GetSelection():
                selection = self._front.selection(app)
                return {"selection": selection.model_dump(mode="json", by_alias=True) if selection else None}
            case t.History():
                head = app.draft.sync().revision
                found = app.draft.history.revisions(tool.before or head + 1, tool.limit)
                return {"revisions": [each.model_dump(mode="json") for each in found]}
            case t.Revert():
                return self._bench(app, caller).revert(tool.revision, rights.capabilities)
            case t.Publish():
                version = (
                    publishing.publish(app, None, tool.note)
                    if rights.publish
                    else self._front.publish(app, caller, tool.note)
                )
                return {"version": version.number, "revision": version.revision}
        assert isinstance(tool, Tool)
        bench = self._bench(app, caller)
        if isinstance(tool, Look | Interact):
            self._make_room(bench)
        return bench.use(tool, rights.capabilities)

    def _make_room(self, bench: Workbench) -> None:
        with self._lock:
            order = [*(other for other in self._tried if other is not bench), bench]
            self._tried = dict.fromkeys(order[-limits.HIDDEN_COPIES :])
        for other in order[: -limits.HIDDEN_COPIES]:
            other.rest()

    def _wait(self, tool: t.WaitForSession) -> Data:
        app = self._executor.dispatch(e.Focus(tool.session)).find(tool.session)[1].app
        chat = self._studio.chat(app)
        chat.wait(tool.timeout)
        turn, idle = self._turns.get(app), not chat.activity
        ended = turn.result(limits.WINDOW_SECONDS).model_dump(mode="json") if turn and idle else None
        return _focus(self._executor.state, idle=idle, activity=chat.activity, turn=ended)

    def _sessions(self, state: Workspace) -> list[Data]:
        names = {
            app: self._studio.library.record(app).name for app in {s.app for s in state.sessions.values()}
        }
        return [
            session.model_dump() | {"name": names[session.app], "tab": index, "awake": index == state.active}
            for index, tab in enumerate(state.tabs)
            for session in tab.sessions.values()
        ]

    def _id(self, wanted: str) -> str:
        try:
            return self._studio.library.find(wanted).id
        except NotFound as error:
            raise Invalid(str(error)) from error

    def _rights(self, caller: Caller) -> Rights:
        return self._studio.settings.read().rights_of(caller.name)

    def _bench(self, app: App, caller: Caller) -> Workbench:
        with self._lock:
            if (key := (caller.id, app.id)) not in self._benches:
                self._benches[key] = Workbench(app, caller, self._front)
            return self._benches[key]


def _focus(state: Workspace, **more: object) -> Data:
    return {"focused_handle": state.front.focus if state.front else None, "active_tab": state.active, **more}
