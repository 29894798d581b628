import pytest

from maquette import files, limits
from maquette.errors import Refused, Stale
from tests.support.apps import build, showing, write_files

USERS = {
    "App.tsx": '\ufeffimport logo from "./static/logo.png";\r\nimport Part from "./Part";\r\nimport "./a.css";\r\n'
    + showing(
        '<img src="/static/logo.png?v=1" /><img src="/static/logo.png.bak" /><Part />{logo} logo.png'
    ).replace("\n", "\r\n"),
    "Part.tsx": 'import logo from "@/static/logo.png";\nimport data from "./data.json";\n'
    + showing("{logo}{data.a}"),
    "a.css": "p { background: url(/static/logo.png) } b { background: url('static/logo.png') }",
    "data.json": '{"a": "/static/logo.png", "b": "https://example.invalid/static/logo.png"}',
    "static/logo.png": b"\x89PNG",
}


def text(app, path):
    return app.draft.sync().read(path).decode()


def test_renaming_an_asset_updates_its_references_and_undoes_whole(app):
    build(app, USERS)
    before = app.draft.sync().contents()
    undoing = files.rename(app, "static/logo.png", "static/brand/l'été 1.png")
    assert app.build()[1].diagnostics == ()
    encoded = "/static/brand/l%27été%201.png"
    assert f'src="{encoded}?v=1" /><img src="/static/logo.png.bak"' in text(app, "App.tsx")
    assert text(app, "App.tsx").startswith('\ufeffimport logo from "./static/brand/l\'été 1.png";\r\n')
    assert text(app, "a.css").count(encoded) == 2
    assert text(app, "data.json") == f'{{"a": "{encoded}", "b": "https://example.invalid/static/logo.png"}}'
    assert files.undo(app, undoing).contents() == before


def test_moving_a_source_file_keeps_imports_true_both_ways(app):
    build(app, USERS)
    files.rename(app, "Part.tsx", "parts/Piece.tsx")
    assert '"./parts/Piece"' in text(app, "App.tsx")
    assert '"../data.json"' in text(app, "parts/Piece.tsx")
    assert app.build()[1].ok


def test_added_files_overwrite_nothing(app, tmp_path):
    write_files(
        tmp_path,
        {"a/Logo é.png": "1", "b/logo é.png": "2", "App.tsx": "3", "fonts/x.ttf": "4", "fonts/.env": "5"},
    )
    files.add(app, [tmp_path / name for name in ("a/Logo é.png", "b/logo é.png", "App.tsx", "fonts")])
    assert sorted(app.draft.sync().tree) == [
        "App-2.tsx",
        "App.tsx",
        "static/Logo é.png",
        "static/fonts/x.ttf",
        "static/logo é-2.png",
    ]


def test_a_secret_or_a_huge_file_is_not_added(app, tmp_path):
    (tmp_path / ".env").write_text("TOKEN=private")
    with (tmp_path / "film.mp4").open("wb") as film:
        film.truncate(limits.FILE_BYTES + 1)
    for name, words in ((".env", "dotfiles"), ("film.mp4", "100 MB")):
        with pytest.raises(Refused, match=words):
            files.add(app, [tmp_path / name])
    assert app.draft.sync().revision == 1


def test_undo_never_destroys_a_later_edit(app):
    undoing = files.create(app, "new.ts")
    (app.draft.folder.root / "new.ts").write_text("work")
    with pytest.raises(Stale):
        files.undo(app, undoing)
    assert text(app, "new.ts") == "work"
