import json
import zipfile

import pytest

from maquette import timeline
from maquette.agent.items import Prompt
from maquette.drafts.gate import Change
from maquette.drafts.undo import Conflict
from maquette.drafts.versions import Bundle
from maquette.errors import Refused
from maquette.exporting import parcel
from maquette.exporting.export import export
from maquette.host.messages import Stored
from maquette.source.keylike import as_secret, keys_in

KEY = "sk-ant-" + "a1B2" * 8


def put(app, files, author="designer", description="Edited"):
    encoded = {path: text and text.encode() for path, text in files.items()}
    return app.apply(Change(app.draft.sync().revision, encoded, author, description)).revision


def go_live(app):
    return app.draft.versions.publish(app.draft.sync().revision, Bundle("b", "script", "style", {}))


def store(app, value):
    app.published_store.write(Stored(area="local", cleared=False, items={'"k"': json.dumps(value)}))


def on_disk(app, text):
    return any(text.encode() in file.read_bytes() for file in app.directory.rglob("*") if file.is_file())


def test_a_burst_of_typing_is_one_entry_but_a_named_revision_stands_alone(app):
    revisions = [put(app, {"a.ts": f"{n}"}) for n in range(5)]
    put(app, {"a.ts": "model"}, "model")
    app.draft.history.name(revisions[1], "Good one")
    assert [(len(m.revisions), m.last.author, m.last.name) for m in timeline.moments(app)[:3]] == [
        (1, "model", ""),
        (3, "designer", ""),
        (2, "designer", "Good one"),
    ]


def test_a_long_history_is_read_a_page_at_a_time_and_stores_each_content_once(app):
    put(app, {"static/big.txt": "x" * 100_000})
    with app.draft.database.transaction():
        for number in range(3, 10_001):
            app.draft.database.query("INSERT INTO revisions VALUES (?, 0, 'model', 'Edited', 0, '')", number)
    put(app, {"static/copy.txt": "x" * 100_000})
    assert (len(page := timeline.moments(app)), page[0].last.id) == (timeline.PAGE, 10_001)
    assert timeline.moments(app, page[-1].last.id)[0].last.id == 10_001 - timeline.PAGE
    assert app.draft.database.query("SELECT count(*) FROM blobs WHERE length(content) = 100000") == [(1,)]


def test_a_conflict_shows_both_sides(app):
    put(app, {"a.ts": "one\n\ntwo\n"})
    old = put(app, {"a.ts": "ONE\n\ntwo\n"})
    put(app, {"a.ts": "Later\n\nTWO\n"})
    with pytest.raises(Conflict) as conflict:
        app.undo([old], "")
    assert conflict.value.diff.patch == "@@\n-Later\n+one"


def test_a_purged_file_leaves_no_byte_behind(app):
    for text in ("private one", "private two"):
        revision = put(app, {"static/leak.txt": text, "a.ts": text[-3:]})
    go_live(app)
    with pytest.raises(Refused, match="Delete it first"):
        app.purge("static/leak.txt")
    put(app, {"static/leak.txt": None})
    with pytest.raises(Refused, match="live version"):
        app.purge("static/leak.txt")
    go_live(app)
    assert app.purge("static/leak.txt") == [1]
    assert not on_disk(app, "private")
    assert sorted(app.revert(revision)[1].tree) == ["App.tsx", "a.ts"]


def test_rollback_offers_the_data_that_a_version_last_had_and_loses_none(app):
    versions = app.draft.versions
    go_live(app)
    store(app, "for one")
    put(app, {"a.ts": "2"})
    go_live(app)
    store(app, "for two")
    assert versions.roll_back(None, with_data=False).number == 1
    assert app.published_store.read()["local"] == {'"k"': '"for two"'}
    versions.roll_back(1, with_data=True)
    assert app.published_store.read()["local"] == {'"k"': '"for one"'}
    versions.unpublish()
    assert (versions.published(), app.summary().state) == (None, "unpublished")
    versions.roll_back(2, with_data=True)
    assert (app.published_store.read()["local"], app.data.areas["local"]) == ({'"k"': '"for two"'}, {})


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (f'const k = "{KEY}";', "const k = CALL;"),
        (f"const k = 'Bearer {KEY}';", "const k = ('Bearer ' + CALL);"),
        (f"const k = `?q=${{q}}&key={KEY}`;", "const k = `?q=${q}&key=${CALL}`;"),
        ('const apiKey = "0123456789abcdef0123456789abcdef";', "const apiKey = CALL;"),
        (
            'const apiKey = "YOUR_API_KEY_0123456789012345678", token = tokens.first, id = "task-12345678901234567890";',
            None,
        ),
    ],
)
def test_a_key_is_found_and_becomes_a_secret(app, line, expected):
    put(app, {"a.ts": line})
    found = list(keys_in(app.draft.sync(), ["a.ts"]))
    call = 'secret("k", { description: "k", hosts: ["a.test"] })'
    rewritten = [as_secret(line.encode(), key, "k", ["a.test"]).decode() for key in found]
    assert rewritten == (
        [f'import {{ secret }} from "maquette";\n{expected.replace("CALL", call)}'] if expected else []
    )


@pytest.mark.parametrize("extras", [(), ("chats", "documents", "data")])
def test_an_app_travels_with_its_history_and_only_what_was_ticked(studio, app, tmp_path, extras):
    put(app, {"a.ts": f'"{KEY}"', "docs/brief.md": "In a document"})
    app.draft.history.name(put(app, {"a.ts": "clean", "static/é.txt": "\ufeffasset\r\n"}), "Named")
    studio.chat(app.id).transcript.put(Prompt(text=f"In the chat {KEY}"))
    store(app, "In the data")
    app.network.approvals.decide("allowed.test", "public")
    export(app, file := tmp_path / "my app.maquette", "maquette", extras)
    with zipfile.ZipFile(file) as archive:
        inside = b"".join(map(archive.read, archive.namelist())).decode()
    assert [words in inside for words in ("In a document", "In the chat", "In the data")] == [
        bool(extras)
    ] * 3
    assert KEY not in inside
    assert "allowed.test" not in inside
    copy = studio.app(studio.take_in(file)[0].id)
    assert copy.draft.sync().tree == {
        p: e for p, e in app.draft.sync().tree.items() if extras or "docs" not in p
    }
    assert [(r.id, r.name) for r in copy.draft.history.revisions()] == [(3, "Named"), (2, ""), (1, "")]
    assert (len(studio.chat(copy.id).items()), bool(copy.published_store.read()["local"])) == (
        bool(extras),
    ) * 2
    assert copy.network.approvals.hosts() == {}


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"App.tsx"', '"../out.tsx"', "not a path inside"),
        ('"format":1', '"format":2', "newer"),
        ('"revisions"', '"x"', "damaged"),
    ],
)
def test_a_bad_parcel_is_refused_whole(studio, app, tmp_path, old, new, why):
    export(app, tmp_path / "good.maquette", "maquette")
    with (
        zipfile.ZipFile(tmp_path / "good.maquette") as good,
        zipfile.ZipFile(tmp_path / "bad.maquette", "w") as bad,
    ):
        for name in good.namelist():
            bad.writestr(name, good.read(name).replace(old.encode(), new.encode()))
    with pytest.raises(Refused, match=why):
        parcel.unpack(studio.library, tmp_path / "bad.maquette")
    assert len(list(studio.home.apps.iterdir())) == 1
