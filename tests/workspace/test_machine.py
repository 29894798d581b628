from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from maquette import limits
from maquette.workspace import events as e
from maquette.workspace.executor import Executor
from maquette.workspace.state import Invalid, Workspace, new_handle

APPS = st.sampled_from("abc")
KINDS = st.sampled_from(["preview", "code", "published"])
WAYS = st.sampled_from(["left", "right", "up", "down"])
TABS = st.integers(-1, 4)
HANDLES = st.integers(0, 99)
"""Each stands for one of the handles that have been seen by then."""
PANES = st.none() | HANDLES
EVENTS = st.one_of(
    st.builds(e.Open, APPS, KINDS, st.booleans()),
    st.builds(e.Divide, WAYS, PANES),
    st.builds(e.Divide, WAYS, PANES, APPS, KINDS),
    st.builds(e.Replace, PANES, APPS, KINDS),
    st.builds(e.Move, PANES, PANES, WAYS),
    st.builds(e.Resize, st.lists(st.integers(0, 1), max_size=2).map(tuple), st.floats(-1, 2)),
    st.builds(e.Focus, HANDLES),
    st.builds(e.Close, PANES),
    st.builds(e.Activate, st.none() | TABS),
    st.builds(e.Rename, TABS, st.text("a é\n\0", max_size=4)),
    st.builds(e.Reorder, TABS, TABS),
    st.builds(e.CloseTab, TABS),
    st.builds(e.Forget, APPS),
)
LIFE = {
    "start": (None, "asleep"),
    "wake": ("asleep", "awake"),
    "sleep": ("awake", "asleep"),
    "end": ("asleep", "ended"),
}


class Random(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.lives = {}
        self.executor = Executor()
        self.executor.attach(self.perform)

    def teardown(self):
        self.executor.close()

    def perform(self, _, effects):
        for effect in effects:
            before, after = LIFE[effect.action]
            assert self.lives.get(effect.session.handle) == before
            self.lives[effect.session.handle] = after

    @rule(event=EVENTS)
    def anything(self, event):
        known = [*self.lives, "unknown"]
        numbers = {name: getattr(event, name, None) for name in ("pane", "beside")}
        event = replace(
            event, **{name: known[n % len(known)] for name, n in numbers.items() if n is not None}
        )
        if hasattr(event, "handle"):  # a drawn event may be used twice
            event = replace(event, handle=new_handle())
        before, lives = self.executor.state, dict(self.lives)
        named = getattr(event, "pane", None)
        try:
            after = self.executor.dispatch(event)
        except Invalid:
            assert (self.executor.state, self.lives) == (before, lives)
            return
        assert named is None or named in before.sessions
        if isinstance(event, e.Close):
            assert before.sessions.keys() - after.sessions.keys() == {named or before.front.focus}
        elif isinstance(event, e.Divide):
            assert after.front.focus == event.handle
            assert (named or before.front.focus) in after.shown
        elif isinstance(event, e.Move | e.Focus):
            assert (after.sessions, after.front.focus) == (before.sessions, named or before.front.focus)
        elif isinstance(event, e.Reorder | e.Rename | e.Resize):
            assert (after.sessions, after.focused) == (before.sessions, before.focused)

    @invariant()
    def effects_alone_give_the_state(self):
        state = self.executor.state
        assert state.sound
        assert {handle for handle, life in self.lives.items() if life != "ended"} == state.sessions.keys()
        assert {handle for handle, life in self.lives.items() if life == "awake"} == state.shown.keys()
        assert Workspace.model_validate_json(state.model_dump_json()) == state


TestRandom = Random.TestCase
TestRandom.settings = settings(max_examples=60, stateful_step_count=40, deadline=None, derandomize=True)


def test_a_full_tab_refuses_another_pane():
    executor = Executor()
    executor.dispatch(e.Open("a"))
    for _ in range(limits.PANES - 1):
        executor.dispatch(e.Divide("down"))
    with pytest.raises(Invalid, match="8 panes"):
        executor.dispatch(e.Divide("down"))


@pytest.mark.parametrize("stored", [b"\xff{", b'{"active": 3}'])
def test_a_damaged_layout_opens_at_home(tmp_path, stored):
    (tmp_path / "layout").write_bytes(stored)
    assert Executor(tmp_path / "layout").state == Workspace()
