"""The edits as changes to text. tests/e2e/test_design.py makes them in the window."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from maquette.errors import Refused
from maquette.source import classes, structure, texts
from maquette.source.classes import Outside, Setting
from maquette.source.splices import Computed, spliced
from maquette.source.theme import Theme
from maquette.source.utilities import STYLES
from maquette.syntax.bindings import Bindings
from maquette.syntax.elements import elements
from maquette.syntax.script import Script
from tests.support.apps import build

PHONE, TABLET, WIDE = Setting(390), Setting(768, breakpoint="md"), Setting(1280)


def element(code, tag="p"):
    return next(each for each in elements(Script(code.encode())) if each.tag == tag)


def after(target, splices):
    return spliced(target.script.source, splices).decode()


def pieces(target):
    return texts.texts(target, [], {}, None, Bindings(target.script, lambda _: False), {})


@pytest.mark.parametrize(
    ("before", "style", "value", "setting", "expected"),
    [
        ("", "padding top", "16", WIDE, ' className="pt-4"'),
        (
            "className='a text-sm text-red-500 b'",
            "colour",
            "#123456",
            WIDE,
            "className='a text-sm text-[#123456] b'",
        ),
        (
            'className="pl-1 pr-2 hover:pl-8"',
            "padding horizontal",
            "13",
            WIDE,
            'className="px-[13px] hover:pl-8"',
        ),
        ('className="px-2 p-4 z"', "padding horizontal", "8", WIDE, 'className="p-4 px-2 z"'),
        ('className="text-lg md:text-2xl"', "text size", "36", WIDE, 'className="text-lg md:text-4xl"'),
        ('className="text-lg md:text-2xl"', "text size", "36", PHONE, 'className="text-4xl md:text-2xl"'),
        ('className="text-lg"', "text size", "36", TABLET, 'className="text-lg md:text-4xl"'),
        (
            'className="bg-white dark:bg-black"',
            "fill",
            "primary",
            Setting(dark=True),
            'className="bg-white dark:bg-primary"',
        ),
        ('className="bg-gradient-to-r from-a to-b p-1"', "fill", "white", WIDE, 'className="bg-white p-1"'),
        ('className="a mt-2"', "margin top", None, WIDE, 'className="a"'),
        ('className="text-brand"', "colour", "white", WIDE, 'className="text-brand !text-white"'),
        (
            'className={cn("mt-2 a", on && "b", x)}',
            "margin top",
            "-8",
            WIDE,
            'className={cn("-mt-2 a", on && "b", x)}',
        ),
        ("className={cn(x)}", "radius", "9999", WIDE, 'className={cn(x, "rounded-full")}'),
        (
            "className={`a bg-${hue}-500 ${b}`}",
            "weight",
            "bold",
            WIDE,
            "className={`a bg-${hue}-500 font-bold ${b}`}",
        ),
        ("className={`p-2 ${b}`}", "weight", "bold", WIDE, "className={`p-2 font-bold ${b}`}"),
        ('className={on ? "a" : "b"}', "shadow", "lg", WIDE, 'className={`${on ? "a" : "b"} shadow-lg`}'),
    ],
)
def test_a_style_becomes_one_class(before, style, value, setting, expected):
    target = element(f"<p {before} />".replace("p  ", "p "))
    assert (
        after(target, classes.set_style(target, style, value, setting, Outside()))
        == f"<p {expected.strip()} />"
    )


@pytest.mark.parametrize(
    ("attribute", "outside"),
    [
        ('className={cn("a", on ? "text-white" : "text-black")}', Outside()),
        ("className={look}", Outside(classes=frozenset({"text-red-500"}))),
        ("style={{ color }}", Outside(inline=frozenset({"color"}))),
    ],
)
def test_a_computed_style_is_never_guessed_at(attribute, outside):
    with pytest.raises(Computed):
        classes.set_style(element(f"<p {attribute} />"), "colour", "white", WIDE, outside)


def test_one_changed_word_leaves_a_paragraphs_lines_and_entities_alone():
    target = element("<p>\r\n  It&apos;s R&D, one\r\n  two three {/* note */}\r\n</p>")
    [piece] = pieces(target)
    assert piece.value == "It's R&D, one two three"
    changed = after(target, [texts.set_literal(target, piece, "It's R&D, one {2} three")])
    assert changed == "<p>\r\n  It&apos;s R&D, one\r\n  &#123;2&#125; three {/* note */}\r\n</p>"


CARDS = "const CARDS = [{ name: 'One', tags: ['Old'] }, { name: 'Two', tags: [] }];"


@pytest.mark.parametrize(
    ("code", "editable"),
    [
        (f"{CARDS} CARDS.map((card) => card.tags.map((tag) => <p>{{tag}}</p>))", True),
        (f"{CARDS} const {{ tags }} = CARDS[step]; <p>{{tags[0]}}</p>", True),
        ("[{ 'a': 'Old' }].filter(some).map(({ a }) => <p>{a}</p>)", True),
        ("const title = 'Old'; <p>{title}</p>", True),
        (f"{CARDS} CARDS.map((card) => <p>{{card.name}}</p>)", False),
        ("const title = 'Old'; (title) => <p>{title}</p>", False),
        ("let title = 'Old'; <p>{title}</p>", False),
        ("const [title] = useState('Old'); <p>{title}</p>", False),
        ("['Old'].map((tab) => <p>{tab}</p>); shown === 'Old'", False),
        ("['Old'].map((tab) => <p>{tab}</p>); const pages = { Old: 1 }", False),
    ],
)
def test_text_from_a_constant_changes_there_unless_the_code_may_depend_on_it(code, editable):
    target = element(code)
    [piece] = texts.texts(target, ["Old"], {}, None, Bindings(target.script, lambda _: False), {})
    assert (piece.editable, piece.slot.dynamic) == (editable, True)
    if editable:
        assert after(target, [texts.set_constant(target, piece, "It's")]) == code.replace("Old", "It\\'s")


LIST = "<ul>\n  <a href='/'>\n    <b />\n  </a>\n  {/* why */}\n  {on && <p />}\n  {all.map((x) => <li key={x} />)}\n</ul>"


@pytest.mark.parametrize(
    ("tag", "change", "old", "new"),
    [
        (
            "p",
            lambda e: structure.move(e, 1),
            "{on && <p />}\n  {all.map((x) => <li key={x} />)}",
            "{all.map((x) => <li key={x} />)}\n  {on && <p />}",
        ),
        ("p", structure.duplicate, "{on && <p />}", "{on && <p />}\n  {on && <p />}"),
        ("p", structure.delete, "  {on && <p />}\n", ""),
        ("li", structure.delete, "  {all.map((x) => <li key={x} />)}\n", ""),
        (
            "p",
            lambda e: structure.wrap_in_link(e, 'example.com/"'),
            "<p />",
            '<a href="https://example.com/&quot;"><p /></a>',
        ),
        ("b", structure.unwrap_link, "<a href='/'>\n    <b />\n  </a>", "<b />"),
    ],
)
def test_structure_changes_only_its_target(tag, change, old, new):
    target = element(LIST, tag)
    splices, selected = change(target)
    assert after(target, splices) == LIST.replace(old, new)
    assert after(target, splices)[selected:].startswith(f"<{tag}" if new else "<ul")


@pytest.mark.parametrize(
    ("tag", "change"),
    [
        ("li", structure.duplicate),
        ("ul", structure.delete),
        ("a", lambda e: structure.move(e, -1)),
        ("b", lambda e: structure.wrap_in_link(e, "/x")),
        ("p", lambda e: structure.wrap_in_link(e, "javascript:alert(1)")),
    ],
)
def test_what_has_no_one_meaning_is_refused(tag, change):
    with pytest.raises(Refused):
        change(element(LIST, tag))


APP = """\ufeff// é, and a bare & further down
const cn = (...all) => all.join(" "), on = true;
export default function App() {
  return (
    <main className={cn("p-4 md:p-8", on && "shadow")} title='It is'>
      {/* a comment */}
      <h1 className="text-xl   font-bold">R&D {"in a string"} {`in a template`}</h1>
      {on ? <p className={`a ${on}`}>Yes</p> : <i>No</i>}
      <ul>{[1, 2].map((n) => <li key={n}><b>Item</b> {n}</li>)}</ul>
      <a href="/x"><img alt="A" /> words</a>
      <span></span>
    </main>
  );
}
""".replace("\n", "\r\n")


@settings(derandomize=True, deadline=None, max_examples=250, suppress_health_check=list(HealthCheck))
@given(st.data(), st.text("ab {}<>&\"'`\\$;#/é😀", min_size=1, max_size=12).filter(str.strip))
def test_no_edit_breaks_the_build_or_strays_from_its_target(app, data, typed):
    target = data.draw(st.sampled_from(elements(Script(APP.encode()))))
    kind, scope = data.draw(st.sampled_from(["text", "style", "structure"])), target.node
    try:
        if kind == "text" and pieces(target):
            piece = data.draw(st.sampled_from(pieces(target)))
            splices = [texts.set_literal(target, piece, typed)]
        elif kind == "style":
            style = data.draw(st.sampled_from(sorted(STYLES)))
            splices, scope = classes.set_style(target, style, "12", WIDE, Outside()), target.opening
        else:
            moves = [
                lambda e: structure.move(e, -1),
                lambda e: structure.move(e, 1),
                lambda e: structure.wrap_in_link(e, "#a"),
            ]
            change = data.draw(
                st.sampled_from([*moves, structure.duplicate, structure.delete, structure.unwrap_link])
            )
            kind, splices, scope = "structure", change(target)[0], (target.parent or target).node
    except Refused:
        return
    source, result = APP.encode(), spliced(APP.encode(), splices)
    assert result.startswith(source[: scope.start_byte])
    assert result.endswith(source[scope.end_byte :])
    assert app.build_of(app.draft.sync().with_files({"App.tsx": result})).ok
    if kind == "text":
        [edited] = [
            each for each in elements(Script(result)) if each.node.start_byte == target.node.start_byte
        ]
        assert [each.value.split() for each in pieces(edited) if each.place == piece.place] == [typed.split()]


def test_a_theme_token_keeps_its_files_form(app):
    css = "/* --primary: red; */\n:root {\n\t--primary: 0 0% 9%; /* ink */\n\t--ring: blue\n}\n"
    build(app, {"theme.css": css})
    theme = Theme.of(app.draft.sync())
    assert (theme.value(":root", "primary"), theme.value(".dark", "card")) == ("#171717", "#0a0a0a")
    changed = theme.with_tokens({":root": {"primary": "#ff0000", "card": "#eeeeee"}}, adapts=True)
    assert (
        changed
        == css.replace("0 0% 9%", "0 100% 50%").replace("blue", "blue;\n\t--card: #eeeeee;")
        + "\n.dark {\n  --card: #0a0a0a;\n}\n"
    )
