"""Round trips from the official MCP client, through `maquette mcp`, to a window in a process of its own."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from maquette.control import link
from tests.support.agent import agent
from tests.support.cli import until

CALLS = 50


def timed(name, work):
    times = []
    for number in range(CALLS):
        time.sleep(0.1)
        began = time.perf_counter()
        work(number)
        times.append((time.perf_counter() - began) * 1000)
    print(f"{name}: {statistics.median(times):.1f} ms ({statistics.quantiles(times, n=20)[-1]:.1f})")


def edits(call, app, elements):
    rows = "\n".join(f'<li className="p-1">Row {number}</li>' for number in range(elements))
    source = f"export default function App() {{ return <main><h1>Edit 0</h1><ul>\n{rows}\n</ul></main> }}"
    call("write_file", app=app, path="App.tsx", content=source)

    def edit(number):
        done = call(
            "edit_file", app=app, path="App.tsx", old_str=f"Edit {number}", new_str=f"Edit {number + 1}"
        )
        assert (done["status"], done["hot_swap"]) == ("ready", True)

    timed(f"edit_file, {elements} elements", edit)


def main():
    with tempfile.TemporaryDirectory() as home:
        window = subprocess.Popen(
            [sys.executable, "-m", "maquette_ui"], env=os.environ | {"MAQUETTE_HOME": home}
        )
        try:
            until((Path(home) / link.ADDRESS).exists)
            with agent(home) as call:
                panes = [
                    call("create_app", name="App")["focused_handle"],
                    call("split_pane", direction="right")["focused_handle"],
                ]
                time.sleep(4)
                timed("snapshot", lambda _: call("snapshot"))
                timed("focus_pane", lambda number: call("focus_pane", session=panes[number % 2]))
                timed("rename_tab", lambda number: call("rename_tab", tab=0, title=f"Tab {number}"))
                call("close_pane", pane=panes[1])
                for elements in (20, 250, 2_500):
                    edits(call, "App", elements)
        finally:
            window.terminate()
            window.wait()


if __name__ == "__main__":
    main()
