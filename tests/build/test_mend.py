import pytest

from maquette.build.icons import nearest_icon
from tests.support.apps import build, showing

ICON = 'import { Heart, %s } from "lucide-react";\n'
# By name: the source, what its page shows, and the line and words of its warning.
MENDED = {
    "invented icon": (
        "\n" + ICON % "ShoppingBagHeart" + showing("<ShoppingBagHeart />ok"),
        "ok",
        2,
        "“ShoppingBag”",
    ),
    "renamed icon": (ICON % "Xyzzy as Mark" + showing("<Mark />ok"), "ok", 1, "“Circle”"),
    "dropped icon": (ICON % "Github" + showing("<Github />ok"), "ok", 1, "dropped"),
    "unused icon": (ICON % "Nothing" + showing("ok"), "ok", 1, "Nothing uses it"),
    "unused import": ('\nimport axios from "axios";\n' + showing("ok"), "ok", 2, "never used"),
    "absent sheet": ('import "./App.css";\n' + showing("ok"), "ok", 1, "left out"),
    "no React": (showing("{React.useState('ok')[0]}"), "ok", 2, "without being imported"),
    "no hook": (showing("{useState('ok')[0]}"), "ok", 2, "without being imported"),
    "greater": (showing("é → a > b"), "é → a > b", 2, "bare “>”"),
    "less": (showing("a < 5"), "a < 5", 2, "bare “<”"),
    "named": ("const Part = () => null;\nexport const Page = () => <p>ok</p>;", "ok", 2, "“Page”"),
    "outermost": (
        "export function A() { return <b>ok</b> }\nexport function Bb() { return <A /> }",
        "ok",
        2,
        "“Bb”",
    ),
    "mounts": (
        'import { createRoot } from "react-dom/client";\nconst App = ({ word }) => <p>{word}</p>;\n'
        'createRoot(document.getElementById("app")!).render(<App word="ok" />);',
        "ok",
        3,
        "mounts itself",
    ),
    "mounts the old way": (
        'import ReactDOM from "react-dom";\n' + showing("ok") + "ReactDOM.render(<App />, document.body);",
        "ok",
        5,
        "mounts itself",
    ),
    "fence": (f"```tsx\n{showing('ok')}```\n", "ok", 1, "Markdown fence"),
    "prose and fence": (
        f"Here's the app:\n\n```jsx\n{showing('{`ok`}')}```\nEnjoy!",
        "ok",
        3,
        "Markdown fence",
    ),
    "no router": (
        'import { Link } from "react-router-dom";\n' + showing('<Link to="/">ok</Link>'),
        "ok",
        1,
        "router",
    ),
}


@pytest.mark.parametrize("name", MENDED)
def test_an_obvious_fault_is_mended_with_a_warning_and_the_file_is_untouched(app, name):
    source, _, line, words = MENDED[name]
    [warning] = build(app, {"App.tsx": source}).diagnostics
    assert (warning.severity, warning.file, warning.line) == ("warning", "App.tsx", line)
    assert words in warning.message
    assert (app.draft.folder.root / "App.tsx").read_text() == source


@pytest.mark.parametrize(
    "source",
    [
        'import React from "react";\n' + showing("{React.version} React.js, useState()"),
        'import * as React from "react";\nconst { useState } = React;\n' + showing("{useState(1)[0]}"),
        'import { type LucideIcon, Heart } from "lucide-react";\nlet a: LucideIcon;\n' + showing("<Heart />"),
        "const help = `\n\\`\\`\\`js\nconst a = 1\n\\`\\`\\``;\n" + showing("{help}"),
    ],
)
def test_sound_code_is_left_alone(app, source):
    made = build(app, {"App.tsx": source})
    assert made.diagnostics == ()
    assert made.modules["App.tsx"].compiled.source == source


def test_two_equal_exports_are_not_guessed_between(app):
    made = build(app, {"App.tsx": "export const One = () => <p />;\nexport const Two = () => <p />;"})
    assert "no default export" in made.diagnostics[0].message


@pytest.mark.parametrize(
    ("package", "name", "icon"),
    [
        ("lucide-react", "MagicWand", "Wand"),
        ("lucide-react", "Calender", "Calendar"),
        ("lucide-react", "UpArrow", "ArrowUp"),
        ("@heroicons/react/24/outline", "HouseHeartIcon", "HeartIcon"),
    ],
)
def test_the_nearest_icon_shares_the_invented_ones_words(package, name, icon):
    assert nearest_icon(package, name) == icon
