"""A process that works on an app and is killed at a chosen step. It says what it was told had been done.

It is forked with the libraries loaded, and borrows its parent's renderer, so that a round takes a fraction of a second.
"""

import itertools
import os
import signal
import sys
import threading
from dataclasses import replace
from pathlib import Path

import maquette
from maquette import publishing
from maquette.agent.ask import Ask
from maquette.agent.chat import get_ready
from maquette.agent.providers import choice_from
from maquette.drafts.buffers import Buffer
from maquette.drafts.gate import Change
from maquette.home import Home
from maquette.studio import Studio

get_ready("compatible")
STORING = tuple(str(Path(maquette.__file__).with_name(name)) for name in ("drafts", "home.py", "exporting"))
APP = 'import a from "./a"; import b from "./deep/b"; export default () => <p>Stamps {a} {b}</p>;'


def stamped(number):
    return dict.fromkeys(("a.ts", "deep/b.ts"), f"export default {number}".encode())


class Borrowed:
    def __init__(self, wire):
        self.wire = wire

    def render(self, program, *_, **__):
        self.wire.send(("render", replace(program, blob=None, access=None)))
        return self.wire.recv()


def save(studio, app, number, _):
    app.apply(Change(app.draft.sync().revision, stamped(number), "designer", "Saved"))
    yield "stamp"
    old = (app.draft.sync().read("typed.ts") or b"").decode()
    assert app.save(Buffer(path="typed.ts", base=old, text=f"// {number}")).landed
    yield "typed"


def turn(studio, app, number, url):
    assert (
        studio.chat(app.id).send(Ask(f"Turn {number}"), choice_from("scripted", url)).result().ending
        == "changed"
    )
    yield "turn"


def publish(studio, app, number, _):
    app.apply(Change(app.draft.sync().revision, stamped(number), "designer", "Saved"))
    yield "stamp"
    publishing.publish(app)
    yield "published"


def take_in(studio, app, number, source):
    studio.take_in(source)
    yield "imported"


def work(wire, home, job, number, given, fatal):
    """With no fatal step, it only counts them."""
    steps = itertools.count()

    def watch(frame, event, _):
        if event == "c_return" and frame.f_code.co_filename.startswith(STORING) and next(steps) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    studio = Studio(Home(home), Borrowed(wire), lambda _: None)
    app = studio.named("App")
    threading.setprofile(watch)
    sys.setprofile(watch)
    for done in job(studio, app, number, given):
        wire.send(("done", done))
    sys.setprofile(None)
    wire.send(("steps", next(steps)))
    studio.close()
