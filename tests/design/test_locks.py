import pytest

from maquette import files
from maquette.design.inspection import anchor_at
from maquette.drafts.capabilities import Forbidden
from maquette.drafts.gate import Change
from maquette.drafts.notes import COPY_ONLY
from maquette.host.pointing import Site
from tests.support.apps import build

HEADING = '<h1 className="big">\n        Hello {content.name}\n      </h1>'
CODE = f"""import content from "./content.json";
function Foot() {{
  return <footer>End</footer>;
}}
export default function App() {{
  return (
    <main>
      {HEADING}
      <p>Body</p>
      <Foot />
    </main>
  );
}}
"""
FIELDS = '{"name": "Ada", "other": "x"}'


@pytest.fixture(autouse=True)
def _an_app(app):
    build(app, {"App.tsx": CODE, "content.json": FIELDS, "lib.ts": "export const a = 1;"})


def lock(app, kind, line=8, column=7):
    app.locks.switch(kind, anchor_at(app.draft.sync(), Site(file="App.tsx", line=line, column=column)), True)


def change(app, texts, author="model"):
    encoded = {path: text and text.encode() for path, text in texts.items()}
    return app.apply(Change(app.draft.sync().revision, encoded, author, "A change"))


@pytest.mark.parametrize(
    "texts",
    [
        {"App.tsx": CODE.replace("big", "small")},
        {"App.tsx": CODE.replace(HEADING, "")},
        {"App.tsx": CODE.replace(HEADING, f"{{/* {HEADING} */}}")},
        {"App.tsx": "export default () => <p>All new</p>;"},
        {"App.tsx": None},
        {"content.json": FIELDS.replace("Ada", "Bob")},
    ],
)
@pytest.mark.parametrize("author", ["model", "some agent"])
def test_a_locked_element_cannot_be_changed_in_any_way(app, texts, author):
    lock(app, "element")
    before = app.draft.sync().tree
    with pytest.raises(Forbidden, match=r"locked the element <h1> in App.tsx, lines 8 to 10"):
        change(app, texts, author)
    assert app.draft.sync().tree == before


def test_a_lock_allows_work_around_it_and_follows_its_code_into_another_file(app):
    lock(app, "element")
    indented = HEADING.replace("\n", "\n    ")
    change(
        app, {"App.tsx": "\n" + CODE.replace(HEADING, f"<header>{indented}</header>").replace("Body", "New")}
    )
    change(app, {"content.json": FIELDS.replace('"x"', '"y"')})
    head = change(
        app, {"App.tsx": CODE.replace(HEADING, ""), "Top.tsx": f"export const Top = () => (\n{HEADING}\n);"}
    )
    assert [(each.anchor.path, each.line) for each in app.locks.at(head)] == [("Top.tsx", 2)]
    with pytest.raises(Forbidden):
        change(app, {"Top.tsx": None})


def test_the_designer_and_other_editors_can_change_it_and_it_stays_locked(app):
    lock(app, "element")
    change(app, {"App.tsx": CODE.replace("big", "huge")}, "designer")
    build(app, {"App.tsx": CODE.replace("big", "huge").replace("Hello", "Hi")})
    assert "changing something locked" in app.draft.history.revisions()[0].description
    with pytest.raises(Forbidden, match=r"Hi {content.name}"):
        change(app, {"App.tsx": CODE})


def test_an_unlocked_twin_can_be_changed(app):
    twins = CODE.replace("<p>Body</p>", "<p>Body</p>\n      <p>Body</p>")
    build(app, {"App.tsx": twins})
    lock(app, "element", line=11)
    with pytest.raises(Forbidden):
        change(app, {"App.tsx": twins.replace("Body", "First", 1)})
    assert change(app, {"App.tsx": twins.replace("Body</p>\n      <Foot", "Second</p>\n      <Foot")})


def test_a_component_and_a_file_can_be_locked_and_unlocked(app):
    lock(app, "component", line=3, column=10)
    change(app, {"App.tsx": CODE.replace("Body", "New")})
    with pytest.raises(Forbidden, match="component Foot"):
        change(app, {"App.tsx": CODE.replace("End", "Fin")})
    [held] = app.locks.at(head := app.draft.sync())
    app.locks.switch("component", held.anchor, False)
    change(app, {"App.tsx": CODE.replace("End", "Fin")})
    app.locks.switch(
        "file", held.anchor.model_copy(update={"path": "lib.ts", "digest": head.tree["lib.ts"].digest}), True
    )
    files.rename(app, "lib.ts", "maths.ts")
    with pytest.raises(Forbidden, match=r"the file maths.ts"):
        change(app, {"maths.ts": "export const a = 2;"})


@pytest.mark.parametrize("author", ["model", "designer"])
def test_copy_only_allows_fields_and_nothing_else(app, author):
    app.draft.notes.put(COPY_ONLY, "yes")
    change(app, {"content.json": FIELDS.replace("Ada", "Bob")}, author)
    with pytest.raises(Forbidden, match="copy only"):
        change(app, {"App.tsx": CODE.replace("Body", "New")}, author)
