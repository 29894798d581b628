import json

import pytest

from maquette.drafts.capabilities import Forbidden
from maquette.drafts.gate import Change
from maquette.source.fields import Content

CONTENT = {"hero": {"title": "Hi"}, "plans": [{"name": "Free"}, {"name": "Pro", "badge": "New"}]}


def put(app, files, capabilities=("content", "layout")):
    encoded = {path: (c if isinstance(c, str) else json.dumps(c)).encode() for path, c in files.items()}
    return app.apply(
        Change(app.draft.sync().revision, encoded, "model", "", capabilities=frozenset(capabilities))
    )


def test_a_value_changes_and_no_other_byte_does():
    source = '{\n\t"a" : {"b":"é", "n": 1.50},\n\t"list": [ "x", "y" ]\n}\n'
    content = Content(source)
    assert content.leaves() == {"a.b": "é", "a.n": 1.5, "list.0": "x", "list.1": "y"}
    assert content.with_value("list.1", 'ü"').source == source.replace('"y"', '"ü\\""')
    assert content.with_field("c.d", "z").source == source.replace(
        " ]\n", ' ],\n\t"c": {\n\t\t"d": "z"\n\t}\n'
    )


@pytest.mark.parametrize(
    ("files", "needs"),
    [
        ({"content.json": {**CONTENT, "hero": {"title": "Hello"}}}, {"content"}),
        ({"content.json": {**CONTENT, "plans": []}}, {"content"}),
        ({"content.json": {**CONTENT, "footer": "New"}}, {"layout"}),
        ({"content.json": {"plans": CONTENT["plans"]}}, {"content", "layout"}),
        ({"content.json": "{broken"}, {"content", "layout"}),
        ({"theme.css": ":root {}"}, {"layout"}),
        (
            {"theme.css": ":root {}", "content.json": {**CONTENT, "hero": {"title": "Hello"}}},
            {"content", "layout"},
        ),
    ],
)
def test_the_gate_asks_for_exactly_the_capabilities_that_a_change_needs(app, files, needs):
    before = put(app, {"content.json": CONTENT})
    for missing in needs:
        with pytest.raises(Forbidden):
            put(app, files, {"content", "layout"} - {missing})
    assert app.draft.sync().tree == before.tree
    assert put(app, files, needs).revision == before.revision + 1


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ("return <p>{content.hero.title.length} {content.plans.length} {content.plans[0].name}</p>", None),
        (
            "return <p>R&D {content.hero.titel}</p>",
            ("error", "“hero.titel” is not a field of content.json. Did you mean “title”?"),
        ),
        ("const { hero: h } = content; return <p>{h['lead']}</p>", ("error", "“hero.lead”")),
        ("const { lead } = content.hero; return <p>{lead}</p>", ("error", "“hero.lead”")),
        ("return content.plans.map(({ name, price }) => name + price)", ("error", "“plans.*.price”")),
        ("return content.plans.map((plan) => plan.badge)", None),
        ("return <p>{content.hero.lead && <b>{content.hero.lead}</b>}</p>", ("warning", "“hero.lead”")),
        ("return [{ x: 1 }].map((content) => content.x)", None),
    ],
)
def test_a_field_that_does_not_exist_is_a_diagnostic(app, body, found):
    code = f'import content from "./content.json";\nexport default function App() {{\n{body} }}'
    put(app, {"App.tsx": code, "content.json": CONTENT})
    seen = [
        (d.severity, d.message[: len(found[1]) if found else None], d.line)
        for d in app.build()[1].diagnostics
    ]
    assert seen == ([(*found, 3)] if found else [])


def test_a_document_cannot_be_imported(app):
    put(
        app,
        {"docs/brief.json": "{}", "App.tsx": 'import b from "./docs/brief.json"; export default () => b.x'},
    )
    assert "never published" in app.build()[1].diagnostics[0].message
