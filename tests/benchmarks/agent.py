"""Round trips from the official MCP client, through `maquette mcp`, to a window in a process of its own."""

import tempfile
import time
from functools import partial

from tests.benchmarks.measures import spread, timed, window_process
from tests.support.agent import agent

CALLS = 50


def row(name, work):
    times = [time.sleep(0.1) or timed(partial(work, number)) for number in range(CALLS)]
    return {"call": name, **spread("round_trip", times)}


def edits(call, app, elements):
    rows = "\n".join(f'<li className="p-1">Row {number}</li>' for number in range(elements))
    source = f"export default function App() {{ return <main><h1>Edit 0</h1><ul>\n{rows}\n</ul></main> }}"
    call("write_file", app=app, path="App.tsx", content=source)

    def edit(number):
        done = call(
            "edit_file", app=app, path="App.tsx", old_str=f"Edit {number}", new_str=f"Edit {number + 1}"
        )
        assert (done["status"], done["hot_swap"]) == ("ready", True)

    return row(f"edit_file, {elements} elements", edit)


def run(_):
    with tempfile.TemporaryDirectory() as home, window_process(home), agent(home) as call:
        panes = [
            call("create_app", name="App")["focused_handle"],
            call("split_pane", direction="right")["focused_handle"],
        ]
        time.sleep(4)
        rows = [
            row("snapshot", lambda _: call("snapshot")),
            row("focus_pane", lambda number: call("focus_pane", session=panes[number % 2])),
            row("rename_tab", lambda number: call("rename_tab", tab=0, title=f"Tab {number}")),
        ]
        call("close_pane", pane=panes[1])
        return {"agent": rows + [edits(call, "App", elements) for elements in (20, 250, 2_500)]}
