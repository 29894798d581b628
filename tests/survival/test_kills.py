import multiprocessing
import random
import shutil
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from maquette.agent.items import Prompt, Reply
from maquette.drafts.history import OUTSIDE
from maquette.exporting.export import export
from maquette.home import Home
from maquette.studio import Studio
from maquette_ui.testing.model import write
from tests.support.apps import write_files
from tests.survival import victim

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([victim.__name__])
SOURCE = {"App.tsx": victim.APP.encode(), **victim.stamped(0)}


class Rounds:
    def __init__(self, renderer, server, folder, job):
        self.renderer, self.server, self.job, self.home = renderer, server, job, Home()
        self.verdicts, self.steps = {}, 0
        with self.studio() as studio:
            app = studio.app(studio.library.create("App", SOURCE, "Created").id)
            export(app, folder / "Parcel.maquette", "maquette", [])
        self.sources = [write_files(folder / "Folder", SOURCE), folder / "Parcel.maquette"]

    def studio(self):
        return closing(Studio(self.home, None, lambda _: None))

    def render(self, program):
        if (key := (program.build, type(program.code), program.script)) not in self.verdicts:
            self.verdicts[key] = self.renderer.render(replace(program, access=None), 0)
        return self.verdicts[key]

    def play(self, number, fatal):
        """Whether it was killed."""
        self.server.answers.clear()
        self.server.will(write(f"// {number}", "written.ts"), f"Reply {number}")
        given = self.sources[number % 2] if self.job is victim.take_in else f"{self.server.url}/v1"
        (ours, theirs), done = FORKS.Pipe(), set()
        process = FORKS.Process(
            target=victim.work, args=[theirs, self.home.path, self.job, number, given, fatal]
        )
        process.start()
        theirs.close()
        with ours, suppress(EOFError, ConnectionError):
            while True:
                match ours.recv():
                    case "render", program:
                        ours.send(self.render(program))
                    case "done", name:
                        done.add(name)
                    case "steps", steps:
                        self.steps = steps
        process.join()
        assert process.exitcode in (0, -9)
        with self.studio() as studio:
            self.verify(studio, number, done)
        return process.exitcode == -9

    def verify(self, studio, number, done):
        app = studio.named("App")
        head, folder = app.draft.sync(), app.draft.folder.root
        app.draft.database.verify()
        assert head.contents() == {
            f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*.*")
        }
        assert OUTSIDE not in {each.author for each in app.draft.history.revisions()}
        assert head.read("a.ts") == head.read("deep/b.ts")
        assert "stamp" not in done or head.read("a.ts") == victim.stamped(number)["a.ts"]
        assert "typed" not in done or head.read("typed.ts") == f"// {number}".encode()
        said = [item.text for item in studio.chat(app.id).items() if isinstance(item, Prompt | Reply)]
        if "turn" in done:
            assert (said[-2:], head.read("written.ts")) == (
                [f"Turn {number}", f"Reply {number}"],
                f"// {number}".encode(),
            )
        if live := app.draft.versions.published():
            stamp = app.draft.history.at(live.revision).read("a.ts").split()[-1].decode()
            assert self.render(app.published_program()).text == f"Stamps {stamp} {stamp}"
            assert "published" not in done or stamp == str(number)
        else:
            assert self.job is not victim.publish
        imported = [record for record in studio.library.records() if record.id != app.id]
        assert imported or "imported" not in done
        for record in imported:
            assert SOURCE.items() <= studio.app(record.id).draft.sync().contents().items()
            shutil.rmtree(studio.library.directory(record.id))


@pytest.mark.parametrize(
    "job", [victim.save, victim.turn, victim.publish, victim.take_in], ids=lambda job: job.__name__
)
def test_a_kill_at_a_random_step_loses_nothing_that_was_acknowledged(
    job, renderer, server, off_gui, tmp_path, request
):
    rounds, chance, kills, number = Rounds(renderer, server, tmp_path, job), random.Random(job.__name__), 0, 1
    off_gui(lambda: rounds.play(1, None))
    while kills < (250 if request.config.getoption("--long") else 5):
        number += 1
        # One round in ten runs to its end, so that there is always something acknowledged to lose.
        fatal = chance.randrange(rounds.steps * 11 // 10)
        kills += off_gui(lambda number=number, fatal=fatal: rounds.play(number, fatal))
