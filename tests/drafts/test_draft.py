import os
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from maquette import limits
from maquette.agent.items import Prompt
from maquette.agent.transcript import Transcript
from maquette.drafts import database
from maquette.drafts.draft import Draft
from maquette.drafts.gate import Change
from maquette.errors import MaquetteError, Refused, Stale


def change(app, files, base=None):
    return app.apply(Change(app.draft.sync().revision if base is None else base, files, "designer", "Test"))


def on_disk(draft):
    root = draft.folder.root
    return {
        path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()
    }


@pytest.mark.parametrize(
    "path",
    [
        "../out.tsx",
        "/tmp/out.tsx",
        "a/../../b.ts",
        ".env",
        "node_modules/a.js",
        "id_rsa",
        "a\\b.ts",
        "con.ts",
        "app.TSX",
        "App.tsx/a.ts",
        "",
    ],
)
def test_a_change_with_one_bad_path_lands_nothing(app, path):
    before = on_disk(app.draft)
    with pytest.raises(Refused):
        change(app, {"good.ts": b"1", path: b"2"})
    assert on_disk(app.draft) == before
    assert app.draft.sync().revision == 1


def test_a_stale_change_is_refused_only_where_it_overlaps(app):
    (app.draft.folder.root / "App.tsx").write_text("by hand")
    with pytest.raises(Stale):
        change(app, {"App.tsx": b"blind"}, base=1)
    assert change(app, {"other.ts": b"1"}, base=1).read("App.tsx") == b"by hand"
    assert [r.author for r in app.draft.history.revisions()] == ["designer", "outside editor", "designer"]


def test_nothing_is_written_through_a_link(app, tmp_path):
    (tmp_path / "outside").mkdir()
    (app.draft.folder.root / "linked").symlink_to(tmp_path / "outside")
    with pytest.raises(Refused, match="symbolic link"):
        change(app, {"linked/a.ts": b"1"})
    assert not list((tmp_path / "outside").iterdir())


def test_secrets_and_packages_are_never_recorded(app):
    root = app.draft.folder.root
    for path in (".env", "server.pem", "node_modules/a/index.js", ".git/config"):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text("private")
    assert list(app.draft.sync().tree) == ["App.tsx"]


def test_a_change_past_a_limit_is_refused(app):
    with pytest.raises(Refused, match="2,000 source files"):
        change(app, {f"{n}.ts": b"1" for n in range(limits.SOURCE_FILES)})
    with pytest.raises(Refused, match="20 MB"):
        change(app, {"big.ts": b" " * limits.SOURCE_BYTES})


def test_restoring_brings_back_assets_and_removes_later_files(app):
    first = change(app, {"static/a.png": b"\x89PNG"})
    change(app, {"static/a.png": None, "later/b.ts": b"1"})
    app.revert(first.revision)
    assert on_disk(app.draft) == first.contents()


def test_data_from_a_newer_format_is_refused_untouched(app):
    app.draft.database.query("PRAGMA user_version = 99")
    with pytest.raises(MaquetteError, match="newer Maquette"):
        Draft(app.directory)
    assert app.draft.database.query("PRAGMA user_version") == [(99,)]


def test_writers_with_their_own_connections_lose_nothing(app):
    def work(name):
        with closing(Draft(app.directory)) as draft:
            for number in range(10):
                draft.apply(Change(1, {f"{name}{number}.ts": b"1"}, name, "Test"))

    threads = [threading.Thread(target=work, args=[name]) for name in "abc"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(app.draft.sync().tree) == len(app.draft.history.revisions()) == 31


KILLED = """
import os, signal, sys
from pathlib import Path
from maquette.drafts.draft import Draft
from maquette.drafts.gate import Change

draft, left = Draft(Path(sys.argv[1])), int(sys.argv[2])

def count(frame, event, called):
    global left
    if event == "c_return" and called.__name__ in ("replace", "unlink", "fsync") or (
        event == "return" and frame.f_code.co_name in ("store", "record", "finish")
    ):
        if not isinstance(getattr(called, "__self__", None), str) and (left := left - 1) < 0:
            os.kill(os.getpid(), signal.SIGKILL)

sys.setprofile(count)
draft.apply(Change(2, {"App.tsx": b"new", "deep/new.ts": b"new", "old.ts": None}, "model", "Test"))
"""


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_kill_at_any_step_of_a_commit_leaves_all_or_nothing(studio):
    old, new = {"App.tsx": b"old", "old.ts": b"old"}, {"App.tsx": b"new", "deep/new.ts": b"new"}
    endings = []
    for step in range(50):
        app = studio.app(studio.create(f"App {step}").id)
        change(app, old)
        killed = subprocess.run([sys.executable, "-c", KILLED, app.directory, str(step)]).returncode
        assert killed in (0, -9)
        with closing(Draft(app.directory)) as draft:
            assert draft.sync().contents() == on_disk(draft)
            assert "outside editor" not in [revision.author for revision in draft.history.revisions()]
            endings.append([old, new].index(on_disk(draft)))
        if not killed:
            break
    assert endings == sorted(endings)
    assert endings.count(0) >= 2
    assert endings.count(1) >= 4


def test_an_app_of_the_first_format_opens_whole(tmp_path, monkeypatch):
    (tmp_path / "draft").mkdir()
    (tmp_path / "draft" / "App.tsx").write_text("first")
    with monkeypatch.context() as earlier:
        earlier.setattr(database, "MIGRATIONS", database.MIGRATIONS[:1])
        with closing(Draft(tmp_path, create=True)) as old:
            old.sync()
            old.database.query(
                "INSERT INTO chat VALUES (1, 'a', ?)", '{"id": "a", "kind": "prompt", "text": "Hi"}'
            )
    with closing(Draft(tmp_path)) as draft:
        draft.notes.put("a", "b")
        assert (draft.history.at(1).read("App.tsx"), draft.notes.get("a")) == (b"first", "b")
        assert Transcript(draft, tmp_path).items() == [Prompt(id="a", text="Hi")]
