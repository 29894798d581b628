import queue
import time
from contextlib import closing

import pytest

from maquette import events
from maquette.build.builder import Builder
from maquette.home import Home
from maquette.studio import Studio
from tests.support.apps import showing


@pytest.fixture
def watched():
    heard = queue.Queue()
    with closing(Studio(Home(), None, heard.put)) as studio:
        app = studio.app(studio.create("Watched").id)
        app.watch()
        built(heard, lambda program: program.revision == 1)
        yield app, heard


def built(heard, wanted):
    """Every event up to the wanted build."""
    seen = [heard.get(timeout=30)]
    while not (isinstance(seen[-1], events.Built) and wanted(seen[-1].program)):
        seen.append(heard.get(timeout=30))
    return seen


def holds(text):
    return lambda program: any(text in module.code for module in program.code.modules.values())


def save_atomically(file, text):
    file.with_name("App.tsx.a1b2").write_text(text)
    file.with_name("App.tsx.a1b2").replace(file)


def save_by_truncating(file, text):
    file.write_text("")
    time.sleep(0.2)  # a slow editor, not a wait for the product
    file.write_text(text)


def save_in_halves(file, text):
    with file.open("w") as opened:
        print(text[:20], end="", file=opened, flush=True)
        time.sleep(0.2)
        opened.write(text[20:])


def save_behind_a_backup(file, text):
    file.rename(file.with_name("App.tsx~"))
    time.sleep(0.05)
    file.write_text(text)


@pytest.mark.parametrize("save", [save_atomically, save_by_truncating, save_in_halves, save_behind_a_backup])
def test_any_way_of_saving_gives_one_revision_and_no_error(watched, save):
    app, heard = watched
    save(app.draft.folder.root / "App.tsx", showing("Saved"))
    seen = built(heard, holds("Saved"))
    assert not [event for event in seen if isinstance(event, events.Observed | events.Troubled)]
    assert app.draft.sync().revision == 2


def test_a_file_in_a_new_nested_folder_is_followed(watched):
    app, heard = watched
    nested = app.draft.folder.root / "a" / "b" / "Part.tsx"
    nested.parent.mkdir(parents=True)
    nested.write_text(showing("First"))
    (app.draft.folder.root / "App.tsx").write_text('export { default } from "./a/b/Part";')
    built(heard, holds("First"))
    nested.write_text(showing("Second"))
    assert built(heard, holds("Second"))


def test_a_burst_of_saves_is_coalesced(watched):
    app, heard = watched
    for number in range(200):
        save_atomically(app.draft.folder.root / "App.tsx", showing(f"Save {number}"))
    built(heard, holds("Save 199"))
    assert app.draft.sync().revision < 100


def test_a_slow_old_build_never_replaces_a_newer_one(watched, monkeypatch):
    app, heard = watched
    began, release, build = queue.Queue(), queue.Queue(), Builder.build

    def slowly(builder, snapshot):
        if snapshot.revision == 2:
            began.put(None)
            release.get(timeout=30)
        return build(builder, snapshot)

    monkeypatch.setattr(Builder, "build", slowly)
    (app.draft.folder.root / "App.tsx").write_text(showing("Old"))
    began.get(timeout=30)
    (app.draft.folder.root / "App.tsx").write_text(showing("New"))
    built(heard, holds("New"))
    release.put(None)
    app.close()
    assert not [event for event in heard.queue if isinstance(event, events.Built)]
