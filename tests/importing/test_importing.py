import json
import stat
import zipfile

import pytest

from maquette import limits
from maquette.errors import Refused
from maquette.gallery import Gallery, Rescanned
from maquette.importing.loose import looks_like_an_app, read_loose
from tests.support.apps import COUNTER, VITE, showing, write_files


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_a_vite_project_becomes_a_draft_without_its_secrets(studio, tmp_path, form):
    source = write_files(tmp_path / "Mon projet", VITE)
    if form == "zip":
        source = zipped(
            tmp_path / "Mon projet.zip",
            {"__MACOSX/._a": "", **{f"repo-main/{p}": t for p, t in VITE.items()}},
        )
    record, notice = studio.take_in(source)
    snapshot, build = studio.app(record.id).build()
    assert (record.name, build.ok, build.entry) == ("Mon projet", True, "main.tsx")
    assert sorted(snapshot.tree) == [
        "App.tsx",
        "index.css",
        "main.tsx",
        "maquette.json",
        "parts/Né.tsx",
        "static/logo.svg",
    ]
    assert json.loads(snapshot.read("maquette.json")) == {"start": "main.tsx", "tailwind": 4}
    assert notice == "Left out: .env, node_modules, .gitignore, index.html, package.json."


def test_the_tailwind_version_is_decided_once(studio, tmp_path):
    app = studio.app(
        studio.take_in(write_files(tmp_path / "a", {"App.tsx": 'import "./a.css";' + COUNTER, "a.css": ""}))[
            0
        ].id
    )
    write_files(
        app.draft.folder.root, {"a.css": '@import "tailwindcss";', "theme.css": "@theme { --color-a: red; }"}
    )
    assert app.build()[1].styles.tailwind == 3
    four = studio.take_in(write_files(tmp_path / "b", VITE))[0]
    copy = studio.app(studio.duplicate(four.id).id)
    write_files(copy.draft.folder.root, {"index.css": ""})
    assert copy.build()[1].styles.tailwind == 4


def test_a_lone_file_brings_only_what_it_imports(tmp_path):
    files = {
        "Écran 1.JSX": 'import "./a";' + COUNTER,
        "a/index.ts": 'import "../b.css"; import "../../out";',
        "b.css": "",
        "other.tsx": "",
    }
    write_files(tmp_path, {"out.ts": "", **{f"in/{path}": text for path, text in files.items()}})
    assert sorted(read_loose(tmp_path / "in" / "Écran 1.JSX").as_draft()) == [
        "App.tsx",
        "a/index.ts",
        "b.css",
    ]


def test_a_next_project_starts_at_its_page(studio, tmp_path):
    files = {"app/page.tsx": COUNTER, "app/globals.css": "p {}", "package.json": "{}", "public/a.png": "x"}
    build = studio.app(studio.take_in(write_files(tmp_path / "next", files))[0].id).build()[1]
    assert (build.ok, build.styles.order, "/a.png" in build.assets) == (True, ["app/globals.css"], True)


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = stat.S_IFLNK << 16
    return member


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("../out.tsx", "outside"),
        ("a/../../out.tsx", "outside"),
        ("/out.tsx", "outside"),
        ("..\\out.tsx", "outside"),
        (link("a.tsx"), "symbolic link"),
    ],
)
def test_a_zip_cannot_reach_outside_the_draft(studio, tmp_path, name, words):
    with pytest.raises(Refused, match=words):
        studio.take_in(zipped(tmp_path / "a.zip", {"App.tsx": COUNTER, name: "x"}))
    assert (studio.library.records(), list(tmp_path.rglob("out.tsx"))) == ([], [])


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("FILE_BYTES", "larger than the limit"),
        ("IMPORT_BYTES", "past the limit"),
        ("FILES", "past the limit"),
    ],
)
def test_a_zip_past_a_limit_is_refused_unread(tmp_path, monkeypatch, limit, words):
    archive = zipped(tmp_path / "a.zip", {"App.tsx": COUNTER, "a.txt": "a"})
    monkeypatch.setattr(limits, limit, 1)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(Refused, match=words):
        read_loose(archive)


def test_a_damaged_zip_is_explained(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped(tmp_path / "b.zip", {"App.tsx": COUNTER}).read_bytes()[:200])
    with pytest.raises(Refused, match="damaged"):
        read_loose(tmp_path / "a.zip")


@pytest.mark.parametrize(
    ("text", "is_app"),
    [
        (COUNTER, True),
        (f"```tsx\n{COUNTER}```", True),
        (f"Like this, but blue:\n{COUNTER}", False),
        ("import duties calculator", False),
    ],
)
def test_pasted_code_is_told_from_a_prompt(text, is_app):
    assert looks_like_an_app(text) == is_app


def test_a_gallery_lists_apps_and_not_their_parts(studio, tmp_path):
    files = {
        "one.jsx": 'import Part from "./widgets";' + showing("<Part />"),
        "widgets/index.tsx": showing("part"),
        "components/Unused.tsx": showing("unused"),
        "more/two.tsx": COUNTER,
        "notes.txt": "",
        **{f"project/{path}": text for path, text in VITE.items()},
    }
    heard = []
    Gallery(write_files(tmp_path / "apps", files), studio.esbuild, heard.append).scan()
    [event] = heard
    assert isinstance(event, Rescanned)
    assert ([each.name for each in event.exhibits], event.problem) == (
        ["more/two.tsx", "one.jsx", "project"],
        "",
    )
    for exhibit in event.exhibits:
        assert studio.app(studio.adopt(exhibit.loose, exhibit.name).id).build()[1].ok
