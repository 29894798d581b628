"""Each folder beside this holds an app as a format stored it, with its database as SQL."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from maquette.drafts import buffers
from maquette.drafts.database import MIGRATIONS
from maquette.home import Home
from maquette.host.verdict import Staging
from maquette.studio import Studio

FORMATS = sorted(Path(__file__).parent.glob("format-*"))


def test_the_current_format_has_a_stored_app():
    assert f"format-{len(MIGRATIONS)}" in [each.name for each in FORMATS]


@pytest.mark.parametrize("stored", FORMATS, ids=lambda each: each.name)
def test_a_stored_app_opens_whole_and_runs(stored, renderer, off_gui):
    folder = shutil.copytree(stored, Home().apps / "stored")
    with closing(sqlite3.connect(folder / "app.sqlite")) as database:
        database.executescript((stored / "app.sql").read_text("utf-8"))
    with closing(Studio(Home(), renderer, lambda _: None)) as studio:
        app = studio.named("Café")
        assert (app.summary().revision, app.summary().standing) == (2, "Published as version 2")
        assert [(each.author, each.name) for each in app.draft.history.revisions()] == [
            ("model", "Farewell"),
            ("designer", ""),
        ]
        assert b"Hello" in app.draft.history.at(1).read("App.tsx")
        assert [item.kind for item in studio.chat(app.id).items()] == ["prompt", "edit", "reply", "receipt"]
        assert app.network.approvals.hosts() == {"api.example.com": "public"}
        assert [*app.network.approvals.secrets()] == ["weather_key"]
        assert (app.draft.capabilities, buffers.unsaved(app.draft)[0].text) == ({"content"}, "typed")
        assert app.data.areas["local"] == {'"visits"': '"3"'}
        assert off_gui(lambda: app.check(0)).text == "Goodbye world"
        assert app.draft.versions.roll_back(1, with_data=True).note == "First"
        verdict = off_gui(
            lambda: renderer.render(
                app.published_program(), 0, staging=Staging(data=app.published_store.read())
            )
        )
        assert verdict.text == "Version 1 7 / object"
