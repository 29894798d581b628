"""Events in, state and effects out. Nothing here has a side effect."""

from dataclasses import dataclass
from functools import reduce
from typing import Literal

from maquette import limits
from maquette.workspace import events as e
from maquette.workspace.state import (
    LEAST_RATIO,
    Direction,
    Invalid,
    Node,
    Session,
    Split,
    Tab,
    Workspace,
    leaves,
    replaced,
)


@dataclass(frozen=True)
class Effect:
    """A session starts asleep, and is put to sleep before it ends."""

    action: Literal["sleep", "end", "start", "wake"]
    session: Session


def step(state: Workspace, event: e.Event) -> tuple[Workspace, list[Effect]]:
    after = _next(state, event)
    if len(after.tabs) > limits.TABS or any(len(tab.sessions) > limits.PANES for tab in after.tabs):
        raise Invalid(f"There can be {limits.TABS} tabs, with {limits.PANES} panes in each. Close one first.")
    return after, effects(state, after)


def effects(before: Workspace, after: Workspace) -> list[Effect]:
    def only(these: dict[str, Session], those: dict[str, Session]) -> list[Session]:
        return [session for handle, session in these.items() if handle not in those]

    return [
        *(Effect("sleep", each) for each in only(before.shown, after.shown)),
        *(Effect("end", each) for each in only(before.sessions, after.sessions)),
        *(Effect("start", each) for each in only(after.sessions, before.sessions)),
        *(Effect("wake", each) for each in only(after.shown, before.shown)),
    ]


def _next(state: Workspace, event: e.Event) -> Workspace:
    match event:
        case e.Open(app, kind, reuse, handle):
            same = [s for s in (state.shown | state.sessions).values() if (s.app, s.kind) == (app, kind)]
            if reuse and same:
                return _focus(state, same[0].handle)
            return _add_tab(state, Session(handle=handle, app=app, kind=kind))
        case e.Divide(direction, pane, other, wanted, handle):
            old = state.find(pane)[1]
            kind = wanted or ("code" if old.kind == "preview" and other in (None, old.app) else "preview")
            return _insert(state, Session(handle=handle, app=other or old.app, kind=kind), old, direction)
        case e.Replace(pane, app, kind, handle):
            return _put(state, state.find(pane)[1], Session(handle=handle, app=app, kind=kind), handle)
        case e.Move(pane, beside, direction):
            index, moved = state.find(pane)
            target = None if beside is None else state.find(beside)[1]
            if target == moved or (not target and state.tabs[index].root == moved):
                return _focus(state, moved.handle)
            rest = _remove(state, moved.handle)
            return _insert(rest, moved, target, direction) if target else _add_tab(rest, moved)
        case e.Resize(path, ratio):
            index = state.find(None)[0]
            return _amend(state, index, root=_resized(state.tabs[index].root, path, ratio))
        case e.Focus(pane):
            return _focus(state, pane)
        case e.Close(pane):
            index, closed = state.find(pane)
            return _remove(Workspace(tabs=state.tabs, active=index), closed.handle)
        case e.Activate(tab):
            return Workspace(tabs=state.tabs) if tab is None else _focus(state, state.tab(tab).focus)
        case e.Rename(index, title):
            state.tab(index)
            if len(title := " ".join(title.split())) > limits.NAME_CHARACTERS or not title.isprintable():
                raise Invalid(f"A tab’s title can have {limits.NAME_CHARACTERS} printable characters.")
            return _amend(state, index, title=title)
        case e.Reorder(index, to):
            tabs, held, _ = list(state.tabs), state.tab(index), state.tab(to)
            tabs.remove(held)
            tabs.insert(to, held)
            return Workspace(tabs=tuple(tabs), active=tabs.index(state.front) if state.front else None)
        case e.CloseTab(index):
            return reduce(_remove, state.tab(index).sessions, state)
        case e.Forget(app):
            return reduce(_remove, (s.handle for s in state.sessions.values() if s.app == app), state)


def _amend(state: Workspace, index: int, **changes: object) -> Workspace:
    tabs = (*state.tabs[:index], state.tabs[index].model_copy(update=changes), *state.tabs[index + 1 :])
    return Workspace(tabs=tabs, active=state.active)


def _focus(state: Workspace, handle: str) -> Workspace:
    index = state.find(handle)[0]
    return Workspace(tabs=_amend(state, index, focus=handle).tabs, active=index)


def _add_tab(state: Workspace, session: Session) -> Workspace:
    return Workspace(tabs=(*state.tabs, Tab(root=session, focus=session.handle)), active=len(state.tabs))


def _put(state: Workspace, old: Session, new: Node, focus: str) -> Workspace:
    index = state.find(old.handle)[0]
    return _focus(_amend(state, index, root=replaced(state.tabs[index].root, old.handle, new)), focus)


def _insert(state: Workspace, new: Session, beside: Session, direction: Direction) -> Workspace:
    first, second = (new, beside) if direction in ("left", "up") else (beside, new)
    split = Split(side_by_side=direction in ("left", "right"), first=first, second=second)
    return _put(state, beside, split, new.handle)


def _remove(state: Workspace, handle: str) -> Workspace:
    index = state.find(handle)[0]
    tab, active = state.tabs[index], state.active
    if root := replaced(tab.root, handle, None):
        neighbour = [*leaves(root)][max(0, [*tab.sessions].index(handle) - 1)]
        return _amend(state, index, root=root, focus=neighbour.handle if tab.focus == handle else tab.focus)
    tabs = state.tabs[:index] + state.tabs[index + 1 :]
    if active is not None:
        active = min(active - (index < active), len(tabs) - 1) if tabs else None
    return Workspace(tabs=tabs, active=active)


def _resized(node: Node, path: tuple[int, ...], ratio: float) -> Node:
    if isinstance(node, Session):
        raise Invalid("There is no divider there.")
    if not path:
        return node.model_copy(update={"ratio": min(1 - LEAST_RATIO, max(LEAST_RATIO, ratio))})
    half = "second" if path[0] else "first"
    return node.model_copy(update={half: _resized(getattr(node, half), path[1:], ratio)})
