"""Whatever a parser is given, it answers or refuses. It raises nothing else."""

import json
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace
from typing import get_args

from hypothesis import given
from hypothesis import strategies as st

from maquette.agent import contract
from maquette.build import packets
from maquette.drafts.tree import Snapshot
from maquette.drafts.versions import Bundle
from maquette.errors import Refused
from maquette.host import messages as m
from maquette.host.program import Program
from maquette.host.run import Run
from maquette.source import passages
from maquette.source.closer import closed
from tests.source.test_closer import TRICKY
from tests.support.apps import COUNTER

WORDS = st.sampled_from(
    [
        "",
        "b",
        "local",
        "error",
        "view:App.tsx",
        "field:a",
        "field:a.0.b",
        "view:../x",
        "https://a.example",
        "SET_VALUE",
        "SYSTEM_OUTPUT",
        "\ud800",
    ]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@st.composite
def mangled(draw, whole, scraps):
    """Something valid, with a few stretches replaced."""
    for _ in range(draw(st.integers(0, 4))):
        start = draw(st.integers(0, len(whole)))
        whole = whole[:start] + draw(scraps) + whole[start + draw(st.integers(0, 12)) :]
    return whole


SCRAPS = st.text("<>/{}()[]`'\"?:,\\&$ \t\r\na“", max_size=4)
PACKET = packets.encode(packets.Packet(7, True, {"a": [1, None, True, "é", b"\0", {"b": []}]}))[4:]


@given(mangled(PACKET, st.binary(max_size=5)) | st.binary())
def test_packets(body):
    with suppress(ValueError):
        packet = packets.decode(body)
        assert packets.decode(packets.encode(packet)[4:]) == packet


def frame_message(kind):
    others = {name: JSON for name in kind.model_fields if name != "type"}
    return st.fixed_dictionaries({"type": st.just(kind.model_fields["type"].default), **others}).map(
        json.dumps
    )


@given(st.lists(st.one_of(*map(frame_message, get_args(m.FromFrame)), st.text()), max_size=6))
def test_frame_messages(texts):
    verdicts, nowhere = (
        [],
        SimpleNamespace(send=lambda _: None, post=lambda _: None, end_renderer=lambda: None),
    )
    run = Run(nowhere, lambda _, verdict: verdicts.append(verdict.status), lambda _: None, "rehearses")
    run.mount(program := Program("", 1, Bundle("b", "", "", {}), bytes))
    run.receive(m.Hello(identity=program.identity).model_dump_json())
    for text in texts:
        run.receive(text.encode(errors="replace").decode())
    run.close()
    assert "ready" not in verdicts or any('"rendered"' in text for text in texts)


ACTIONS = st.lists(
    st.dictionaries(st.sampled_from(["type", "action", "refKey", "value", "content"]), WORDS | JSON),
    max_size=3,
)
REPLY = json.dumps({"data": [{"type": "SET_VALUE", "refKey": "field:a.0.b", "value": "New"}]})


@given(
    ACTIONS.map(json.dumps)
    | mangled(REPLY, SCRAPS)
    | st.builds(
        lambda key, value: json.dumps({"type": "SET_VALUE", "refKey": key, "value": value}), WORDS, JSON
    )
)
def test_the_action_contract(words):
    snapshot = Snapshot(0, {}, bytes).with_files(
        {"App.tsx": COUNTER.encode(), "content.json": b'{"a": [{"b": "Old"}]}'}
    )
    contract.is_reply(words)
    with suppress(Refused):
        texts = contract.texts(snapshot, contract.read(words))
        assert texts.keys() <= snapshot.tree.keys()
        json.loads(texts.get("content.json", "{}"))


@given(st.data())
def test_the_edit_matcher(data):
    start = data.draw(st.integers(0, len(COUNTER)))
    old = data.draw(mangled(COUNTER[start : start + data.draw(st.integers(0, 200))], SCRAPS))
    with suppress(Refused):
        assert (
            passages.replaced("App.tsx", data.draw(mangled(COUNTER, SCRAPS)), old, "MARK").count("MARK") == 1
        )


@given(mangled(TRICKY, SCRAPS), st.integers(0, len(TRICKY)))
def test_the_closer(source, end):
    whole = closed(source[:end])
    assert whole is None or whole.startswith(source[: source.index("<") + 1])


def test_worst_cases_and_stated_limits_end_under_a_cap_on_memory_and_processor_time():
    capped = ["prlimit", "--data=1500000000", "--cpu=30", sys.executable, "-m", "tests.survival.excesses"]
    done = subprocess.run(capped, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
