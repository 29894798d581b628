"""From a saved file to the updated page: the whole product beside Vite. docs/performance.md has the method."""

import argparse
import json
import statistics
import time

from PySide6.QtCore import QUrl
from PySide6.QtWebEngineWidgets import QWebEngineView

from maquette_ui.web import chromium
from tests.benchmarks import vite
from tests.support.window import window

WARM_UP = 3
SETTLE_MS = 700
WATCH = """new MutationObserver(() => {
  const mark = document.getElementById("mark"), edit = mark.textContent;
  if (getComputedStyle(mark).paddingLeft === `${edit}px`) (globalThis.seen ??= {})[edit] ??= Date.now();
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true }) ?? true"""


def component(edit):
    rows = "\n".join(f'      <li className="px-2 text-sm text-slate-700">Row {n}</li>' for n in range(247))
    return f"""import {{ useState }} from "react";
export default function Panel() {{
  const [count, setCount] = useState(0);
  return (
    <ul className="flex flex-wrap">
      <button onClick={{() => setCount(count + 1)}}>{{count}}</button>
      <p id="mark" className="pl-[{edit}px]">{edit}</p>
{rows}
    </ul>
  );
}}
"""


def project(modules):
    parts = [f"Part{n}" for n in range(modules - 2)]
    imports = "".join(f'import {name} from "./parts/{name}";\n' for name in parts)
    shown = "".join(f"<{name} />" for name in parts)
    return {
        "App.tsx": f'import Panel from "./Panel";\n{imports}'
        f"export default function App() {{ return <main><Panel />{shown}</main> }}",
        "Panel.tsx": component(0),
        **{
            f"parts/{n}.tsx": f'export default function {n}() {{ return <b className="p-1">{n} </b> }}'
            for n in parts
        },
    }


def time_edit(driver, folder, evaluate, edit):
    text = component(edit)
    began = time.time()
    (folder / "Panel.tsx").write_text(text)
    driver.qtbot.wait(SETTLE_MS)
    ended = driver.wait(lambda: evaluate(f"globalThis.seen?.[{edit}]"))
    assert evaluate("document.querySelector('button').textContent") == "1", "the edit lost the state"
    return ended + 0.5 - began * 1000  # Date.now() rounds down


def measure(driver, view, modules, edits):
    files = project(modules)
    driver.create(files, f"{modules} modules")
    driver.wait_for_state("ready")
    with vite.serving(files) as (folder, port):
        driver.wait(lambda: vite.listening(port))
        loaded = []
        view.loadFinished.connect(loaded.append)
        view.load(QUrl(f"http://127.0.0.1:{port}/"))
        driver.wait(lambda: any(loaded), 120_000)
        sides = {
            "maquette": (driver.draft, driver.in_app),
            "vite": (folder, lambda expression: driver.evaluate(view.page(), expression)),
        }
        for _, evaluate in sides.values():
            driver.wait(lambda evaluate=evaluate: evaluate("!!document.getElementById('mark')"), 120_000)
            driver.qtbot.wait(2000)
            evaluate(f"(document.querySelector('button').click(), {WATCH})")
        times = {name: [] for name in sides}
        for edit in range(1, WARM_UP + edits + 1):
            for name, side in sides.items():
                times[name].append(time_edit(driver, *side, edit))
    row = {"modules": modules}
    for name, each in times.items():
        row[f"{name}_ms"] = round(statistics.median(each[WARM_UP:]), 1)
        row[f"{name}_p95_ms"] = round(statistics.quantiles(each[WARM_UP:], n=20, method="inclusive")[-1], 1)
    return row | {"speedup": round(row["vite_ms"] / row["maquette_ms"], 2)}


def main():
    parser = argparse.ArgumentParser(prog="dev.py bench", description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--edits", type=int, default=25)
    parser.add_argument("--modules", type=int, nargs="+", default=[2, 200, 2000])
    arguments = parser.parse_args()
    vite.install()
    # Vite's page needs loopback. The preview's other guards still keep it from there.
    chromium.NO_NETWORK[0] = '--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"'
    with window() as driver:
        view = QWebEngineView()
        view.resize(1060, 808)
        view.show()
        rows = [measure(driver, view, modules, arguments.edits) for modules in arguments.modules]
        view.deleteLater()
    if arguments.json:
        print(json.dumps({"edit_speedup": min(row["speedup"] for row in rows), "edits": rows}))
    else:
        for line in [rows[0].keys(), *(row.values() for row in rows)]:
            print("".join(f"{cell:>17}" for cell in line))


if __name__ == "__main__":
    main()
