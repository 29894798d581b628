"""Apps in the dialect that models write. They share one `check` process."""

import json
from pathlib import Path

import pytest

from maquette.build.kit import components, kit
from maquette.templates import TEMPLATES, template_files
from tests.build.test_mend import MENDED
from tests.support.apps import showing
from tests.support.cli import check_all, result

EVERY_COMPONENT = (Path(__file__).parent.parent / "support" / "every_component.tsx").read_text("utf-8")
SUBPATHS = """import debounce from "lodash/debounce";
import _ from "lodash";
import { format } from "date-fns/format";
import { fr } from "date-fns/locale/fr";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { motion } from "framer-motion";
import { motion as same } from "motion/react";
import { toast } from "sonner@2.0.3";
import Papa from "papaparse";
import { create } from "zustand";
import { Github } from "lucide-react";
import Link from "next/link";
import Image from "next/image";
import { usePathname } from "next/navigation";
import { Inter } from "next/font/google";
import { Button } from "../components/ui/button";
const useStore = create(() => ({ n: _.sum([1, 2]) }));
const all = [debounce, OrbitControls, toast, Inter].every((f) => typeof f === "function") && motion === same;
export default () => (
  <motion.div><Github /><Image src="/placeholder.svg" fill /><Button asChild><Link href="/a">{usePathname()}</Link></Button>
    {" " + [all, useStore().n, format(new Date(2026, 0), "MMMM", { locale: fr }), Papa.parse("a,b").data[0][1]]}
  </motion.div>
);"""
SUBPATHS_SHOW = ["/", "true,3,janvier,b"]


def reporting(classes, *properties, before=""):
    """An app that shows how one element is styled."""
    return f"""import {{ useEffect, useState }} from "react";{before}
export default function App() {{
  const [seen, see] = useState("waiting");
  useEffect(() => void setTimeout(() => {{
    const style = getComputedStyle(document.querySelector("p"));
    see({json.dumps(properties)}.map((name) => style[name]).join("|"));
  }}, 50), []);
  return <p className={{`{classes}`}}>{{seen}}</p>;
}}"""


def awaiting(expression):
    return f"""import {{ use }} from "react";
const picture = (src) => new Promise((done) => document.body.append(Object.assign(new Image(), {{ src, onload: (e) => done(e.target.naturalWidth + "x" + e.target.naturalHeight) }})));
const value = (async () => {expression})();
export default () => <p>{{String(use(value))}}</p>;"""


LOOK = ("borderTopColor", "borderRadius", "backgroundColor")
THEME = "@theme { --color-brand: rgb(1, 2, 3); }\n:root { --primary: 0 100% 50%; }"
RUN_TIME = reporting(
    "bg-${'bl' + window.name.slice(0, 0) + 'ue'}-500 w-[${window.length + 33}px]", "backgroundColor", "width"
)
# By name: the app, and its page's text.
APPS = {
    "version 3": (
        reporting("border rounded-sm bg-black bg-opacity-50", *LOOK),
        "rgb(229, 231, 235)|2px|rgba(0, 0, 0, 0.5)",
    ),
    "version 4": (
        {
            "App.tsx": reporting("border rounded-sm", *LOOK[:2], before='import "./a.css";'),
            "a.css": '@import "tailwindcss";',
        },
        "rgb(0, 0, 0)|4px",
    ),
    "theme": (
        {
            "App.tsx": reporting("border-brand rounded-sm bg-primary", *LOOK),
            "theme.css": '@import "tailwindcss";' + THEME,
        },
        "color(srgb 0.00392157 0.00784314 0.0117647)|2px|rgb(255, 0, 0)",
    ),
    "own config": (
        {
            "App.tsx": reporting("bg-brand", "backgroundColor"),
            "tailwind.config.js": 'module.exports = { theme: { extend: { colors: { brand: "#010203" } } },'
            ' plugins: [require("tailwindcss-animate"), require("@tailwindcss/forms")] };',
        },
        "rgb(1, 2, 3)",
    ),
    "run-time classes": (RUN_TIME, "rgb(59, 130, 246)|33px"),
    "plugins": (reporting("prose animate-in fade-in", "lineHeight", "animationName"), "28px|enter"),
    "style jsx": (
        reporting("a", "order")
        .replace("<p class", "<><style jsx global>{`:global(.a) { order: 7 }`}</style><p class")
        .replace("</p>", "</p></>"),
        "7",
    ),
    "own component": (
        {
            "App.tsx": 'import { Card } from "@/components/ui/card";' + showing("<Card />"),
            "components/ui/card.tsx": "export const Card = () => 'mine';",
        },
        "mine",
    ),
    "placeholders": (
        awaiting(
            'Promise.all(["/api/placeholder/30/20", "/placeholder.svg?width=50&height=40&text=<a>", "https://placehold.co/70x60"].map(picture))'
        ),
        "30x20,50x40,70x60",
    ),
    "worker": (
        awaiting(
            "new Promise((done) => (new Worker(URL.createObjectURL(new Blob(['postMessage(eval(`6 * 7`))']))).onmessage = (e) => done(e.data)))"
        ),
        "42",
    ),
    "audio and canvas": (
        awaiting(
            "[new AudioContext().createOscillator().type, document.createElement('canvas').toDataURL().slice(0, 14)]"
        ),
        "sine,data:image/png",
    ),
    "storage": (
        awaiting(
            """{ localStorage.a = 1; sessionStorage.setItem("b", "\\ud800"); document.cookie = "c=3; path=/";
            await window.storage.set("d", "4");
            let full; try { localStorage.setItem("big", "x".repeat(6e6)) } catch (error) { full = error.name }
            return [Object.keys(localStorage), sessionStorage.b.length, document.cookie, (await storage.get("d")).value, full] }"""
        ),
        "a,1,c=3,4,QuotaExceededError",
    ),
    "the loader's names": (
        'const exports = "a", module = "b", require = "c";' + showing("{exports + module + require}"),
        "abc",
    ),
    "a calendar's years": (
        'import { Calendar } from "@/components/ui/calendar";'
        + showing(
            '<Calendar initialFocus captionLayout="dropdown" fromYear={1990} toYear={1992} components={{ MonthGrid: () => null,'
            " MonthsDropdown: () => null, YearsDropdown: ({ options }) => options.map((each) => each.label).join() }} classNames={{ dropdowns: '[&>span]:hidden' }} />"
        ),
        "1990,1991,1992",
    ),
    "scratch storage": (awaiting("localStorage.length"), "0"),
    "own file": (
        {
            "App.tsx": awaiting('fs.readFile("données 1.csv", { encoding: "utf8" })'),
            "static/données 1.csv": "a,b",
        },
        "a,b",
    ),
    **{f"mended: {name}": (source, text) for name, (source, text, *_) in MENDED.items()},
}
REMOTE = {
    "App.tsx": """import "./a.css";
new Promise((_, fail) => document.head.append(Object.assign(document.createElement("script"),
  { src: "https://scripts.invalid/a.js", onerror: () => fail(new Error("No script")) })));
export default () => <p><img src="https://pictures.invalid/a.png" />Still here</p>;""",
    "a.css": '@import url("https://fonts.invalid/css?family=A:wght@400;700");',
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    modules = [name for name, module in kit().modules.items() if "#" not in module.chunk]
    apps = {name.replace(":", ""): source for name, (source, _) in APPS.items()} | {
        "packages": "".join(f'import "{name}";' for name in modules) + showing("ok"),
        "components": EVERY_COMPONENT,
        "subpaths": SUBPATHS,
        "remote": REMOTE,
        **{f"template {name}": template_files(name) for name in TEMPLATES},
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MAQUETTE_HOME", str(tmp_path_factory.mktemp("home")))
        return check_all(tmp_path_factory.mktemp("apps"), apps, "--wait", 400)


def errors(outcome):
    return [each["message"] for each in outcome["diagnostics"] if each["severity"] == "error"]


@pytest.mark.parametrize("name", APPS)
def test_it_runs_as_its_author_meant(outcomes, name):
    outcome = outcomes[name.replace(":", "")]
    assert (errors(outcome), outcome["text"]) == ([], APPS[name][1])


@pytest.mark.parametrize("name", ["packages", "components", *(f"template {name}" for name in TEMPLATES)])
def test_all_that_we_ship_runs_without_a_warning(outcomes, name):
    assert (outcomes[name]["status"], outcomes[name]["diagnostics"]) == ("ready", [])


def test_the_components_show_their_content(outcomes):
    expected = "Accordion AlertDialog Carousel Chart Command Drawer DropdownMenu FormMessage HoverCard January Popover"
    assert set(f"{expected} Select Sheet Sidebar Sonner Toaster Tooltip".split()) <= set(
        outcomes["components"]["text"].split()
    )
    assert len(components()) > 50


def test_an_app_that_wants_remote_things_renders_and_they_are_named(outcomes):
    assert (outcomes["remote"]["status"], outcomes["remote"]["text"]) == ("ready", "Still here")
    assert sorted(
        each["message"].partition(": ")[2].partition(" That")[0] for each in outcomes["remote"]["diagnostics"]
    ) == [
        "image from pictures.invalid.",
        "script from scripts.invalid.",
        "style sheet from fonts.invalid.",
    ]


def test_subpaths_mends_and_run_time_classes_are_the_same_once_published(outcomes, tmp_path):
    assert outcomes["subpaths"]["text"].split() == SUBPATHS_SHOW
    files = {
        "Paths.tsx": SUBPATHS,
        "Classes.tsx": RUN_TIME,
        "App.tsx": 'import Paths from "./Paths"; import Classes from "./Classes"; import "./none.css";\n'
        'import { Link } from "react-router-dom";\nexport const App = () => <><Classes /><Paths /><Link to="/"> ></Link></>;',
    }
    for path, text in files.items():
        (tmp_path / path).write_text(text)
    result("new", "Kit", "--from", tmp_path / "App.tsx")
    result("publish", "Kit")
    shown = result("check", "Kit", "--published")["text"]
    assert shown.split() == [*APPS["run-time classes"][1].split(), *SUBPATHS_SHOW, ">"]
