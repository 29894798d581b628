"""From a choice in the inspector until the page shows it, and until the page runs the saved code."""

import time

from maquette.source.utilities import SPACING
from tests.benchmarks.measures import spread
from tests.support.window import window

ROWS = (20, 1_200, 5_000)
WATCH = """(globalThis.seen = {}, globalThis.watcher?.disconnect(), globalThis.watcher = new MutationObserver(() => queueMicrotask(() => {
  const heading = document.querySelector("h1");
  if (getComputedStyle(heading).paddingTop !== "%dpx") return;
  seen.shown ??= performance.timeOrigin + performance.now();
  if (heading.className.includes(" pt-")  && heading.className !== globalThis.before && !heading.className.includes("!"))
    seen.saved ??= performance.timeOrigin + performance.now();
})), globalThis.before = document.querySelector("h1").className, watcher.observe(document.querySelector("h1"), { attributes: true }))"""


def page(rows):
    lines = "".join(
        f'    <p className="px-4 text-sm text-slate-600">Row {n} of a list that goes on for a while</p>\n'
        for n in range(rows)
    )
    return f'export default function App() {{\n  return <main>\n    <h1 className="text-2xl">Title</h1>\n{lines}  </main>;\n}}\n'


def run(_):
    table = []
    with window() as driver:
        for rows in ROWS:
            driver.create(page(rows), f"{rows} rows")
            driver.pick("h1")
            control, times = driver.view.design.inspector.form.controls["padding top"], []
            for pixels in SPACING[1:26]:
                driver.in_app(WATCH % pixels)
                began = time.time() * 1000
                control.chosen.emit(str(pixels))
                seen = driver.wait(lambda: driver.in_app("seen.saved && seen"))
                times.append((seen["shown"] - began, seen["saved"] - began))
                driver.qtbot.wait(300)
            shown, saved = zip(*times, strict=True)
            table.append({"elements": rows, **spread("shown", shown), **spread("saved_code_runs", saved)})
    return {"inspector": table}
