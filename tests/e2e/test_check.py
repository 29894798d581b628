"""What `check` says of each kind of app. They share one process, as a user's several files would."""

import base64
import subprocess
import sys
import threading
import time

import pytest
from PySide6.QtGui import QImage

from tests.support.apps import BROKEN, COUNTER, THROWS, showing, with_effect
from tests.support.cli import check_all, objects, result, until

PIXEL = base64.b64decode("R0lGODlhAQABAIAAAP8AAAAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==")
MANY_KINDS = {
    "App.tsx": """import { useState } from "react";
import { Heart } from "lucide-react";
import { Bar, BarChart, XAxis } from "recharts";
import Card from "./parts/Carte café";
import { twice } from "@/maths";
import data from "./data.json";
import logo from "./logo é.gif";
import "./look.css";
export default function App() {
  const [seen, see] = useState([]);
  const loaded = (event) => see((all) => [...all, getComputedStyle(event.target).width]);
  return <Card><Heart />{twice(data.number)} {seen.toSorted().join(" ")}
    <img src={logo} className="wide" onLoad={loaded} /><img src="/static/a.gif" className="w-[7px]" onLoad={loaded} />
    <BarChart width={300} height={200} data={[{ name: "May", n: 1 }]}><XAxis dataKey="name" /><Bar dataKey="n" /></BarChart>
  </Card>;
}""",
    "parts/Carte café.jsx": "export default ({ children }) => <div>{children}</div>;",
    "maths/index.ts": 'export { twice } from "./twice.js";',
    "maths/twice.js": "export const twice = (n) => n * 2;",
    "data.json": '\ufeff{"number": 21}',
    "look.css": '@import "./more.css";',
    "more.css": ".wide { @apply w-10; }",
    "logo é.gif": PIXEL,
    "static/a.gif": PIXEL,
}
# By name: the app, a part of its message, and its line.
RUNTIME_FAILURES = {
    "render": (THROWS, "reading 'name'", 3),
    "saved on Windows": ("\ufeff" + THROWS.replace("\n", "\r\n"), "reading 'name'", 3),
    "effect": (with_effect('throw new Error("in effect")'), "in effect", 3),
    "later": (with_effect('setTimeout(() => { throw new Error("later") }, 50)'), "later", 3),
    "rejection": (with_effect('Promise.reject(new Error("no one listens"))'), "no one listens", 3),
    "start": (showing("x") + "missing();", "missing is not defined", 4),
    "bad child": (showing("{{ a: 1 }}"), "Objects are not valid", 1),
    "not a component": ("export default 42;", "must be a React component", None),
    "blank": ('export default () => <div className="min-h-screen bg-gray-50" />;', "showed nothing", None),
    "loop": (with_effect("setTimeout(() => { for (;;); }, 50)"), "stopped responding", None),
    "leaves": (with_effect('self.location.href = "about:blank"'), "another page", None),
    "reloads": (with_effect("location.reload()"), "keeps reloading", None),
}
OTHERS = {
    "many kinds": MANY_KINDS,
    "syntax": BROKEN,
    "bad class": {"App.tsx": 'import "./a.css";' + showing("x"), "a.css": "p {\n  @apply nonsense;\n}"},
    "dialogs": 'const yes = (alert("a"), confirm("b"));' + showing("{String(yes)}"),
    "boundary": """import { Component } from "react";
const Bad = () => { throw new Error("caught") };
export default class App extends Component {
  state = {};
  static getDerivedStateFromError = () => ({ failed: true });
  render() { return this.state.failed ? <p>Handled</p> : <Bad />; }
}""",
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MAQUETTE_HOME", str(tmp_path_factory.mktemp("home")))
        apps = {name: source for name, (source, *_) in RUNTIME_FAILURES.items()} | OTHERS
        return check_all(tmp_path_factory.mktemp("apps"), apps)


@pytest.mark.parametrize("name", RUNTIME_FAILURES)
def test_an_app_that_does_not_run_is_never_ready(outcomes, name):
    _, message, line = RUNTIME_FAILURES[name]
    first = outcomes[name]["diagnostics"][0]
    assert outcomes[name]["status"] == "runtime-failed"
    assert message in first["message"]
    assert first["line"] == line


def test_every_kind_of_file_and_package_renders(outcomes):
    assert outcomes["many kinds"]["diagnostics"] == []
    assert outcomes["many kinds"]["text"].split()[:4] == ["42", "40px", "7px", "May"]


def test_a_syntax_error_has_its_place(outcomes):
    assert outcomes["syntax"]["status"] == "compile-failed"
    assert outcomes["syntax"]["diagnostics"] == [
        {"file": "App.tsx", "line": 2, "column": 13, "message": 'Unexpected ";"', "severity": "error"}
    ]


def test_a_style_sheet_that_tailwind_refuses_is_a_compile_failure(outcomes):
    first = outcomes["bad class"]["diagnostics"][0]
    assert (outcomes["bad class"]["status"], first["file"], first["line"]) == ("compile-failed", "a.css", 2)


def test_headless_confirm_says_yes(outcomes):
    assert outcomes["dialogs"]["text"] == "true"


def test_an_error_that_the_app_handles_is_not_a_failure(outcomes):
    assert (outcomes["boundary"]["status"], outcomes["boundary"]["text"]) == ("ready", "Handled")


def test_wait_catches_a_late_error_and_a_missing_file_hides_no_other_result(tmp_path):
    late = tmp_path / "tard é.jsx"
    late.write_text(with_effect('setTimeout(() => { throw new Error("late") }, 1200)'))
    missing, watched = objects("check", tmp_path / "none.tsx", late, "--wait", 5000, status=1)
    assert "no app, file or folder" in missing["diagnostics"][0]["message"]
    assert (watched["path"], watched["status"]) == (str(late), "runtime-failed")
    assert watched["diagnostics"][0]["file"] == "tard é.jsx"


IMPORTING = """import sys, time
from maquette_ui.cli.headless import Headless

def command():
    while "maquette_ui.web.renderer" not in sys.modules:
        sys.modules[f"made_{len(sys.modules)}"] = sys
        time.sleep(0.0001)
    return 0

sys.setswitchinterval(1e-6)
sys.modules |= {f"earlier_{number}": sys for number in range(20_000)}
sys.exit(Headless().run(command, renders=True))
"""


def test_qt_starts_while_a_command_is_importing():
    done = subprocess.run([sys.executable, "-c", IMPORTING], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr


def test_a_screenshot_holds_the_app(tmp_path):
    (tmp_path / "a.tsx").write_text(COUNTER.replace("bg-slate-50", "bg-[#123456]"))
    assert result("check", tmp_path / "a.tsx", "--screenshot", tmp_path / "a.png")["status"] == "ready"
    assert QImage(str(tmp_path / "a.png")).pixelColor(5, 5).name() == "#123456"


def test_a_check_waits_for_what_the_app_does_with_a_slow_reply(studio, api):
    source = with_effect(f'fetch("{api.url}/stream").then((reply) => reply.json())')
    app = studio.app(studio.library.create("Slow", {"App.tsx": source.encode()}, "Created").id)
    app.network.approvals.decide(api.host, "private")

    def answer_late():
        until(lambda: api.seen)
        time.sleep(0.6)
        api.go_on.set()

    threading.Thread(target=answer_late).start()
    assert "JSON" in result("check", "Slow", "--wait", 300, status=1)["diagnostics"][0]["message"]
