"""Runs thirty tasks against a model, and checks how each resulting app behaves."""

import argparse
import json
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import wait
from contextlib import closing
from pathlib import Path

from maquette import limits
from maquette.agent.ask import Ask
from maquette.errors import MaquetteError
from maquette.home import Home
from maquette.host.messages import Act, Step
from maquette.studio import Studio
from maquette_ui.cli.headless import Headless
from tests.evaluation.tasks import TASKS

NOTHING = Step(action="press", text="Shift")


def behaviour(app, task):
    """Whether it renders, and whether it then does what the task asked."""
    snapshot, build = app.build()
    if app.check().status != "ready":
        return False, False
    with closing(app.browser.visit()) as visit:
        visit.mount(app.program(snapshot, build))
        answers = [visit.ask(Act(step=step)) for step in task.steps or [NOTHING]]
    return True, not any(a.failed for a in answers) and bool(
        re.search(task.shows, answers[-1].text, re.DOTALL)
    )


def attempt(host, studio, choice, number, task, repairs):
    name = f"Task {number}"
    made = (
        studio.library.create(name, {"App.tsx": task.start.encode()}, "Created")
        if task.start
        else studio.create(name)
    )
    app, chat = studio.app(made.id), studio.chat(made.id)
    app.check(0)  # as the preview would have
    began, turn = time.monotonic(), chat.send(Ask(task.prompt, repairs=repairs), choice)
    while not wait([turn], 0.1).done:
        if host.interrupted.is_set():
            chat.stop()
    seconds, result = time.monotonic() - began, turn.result()
    if result.ending == "failed" and not result.usage.requests:
        raise MaquetteError(result.items[-1].text)
    renders, behaves = behaviour(app, task)
    return {
        "task": number,
        "kind": task.kind,
        "prompt": task.prompt,
        "ending": result.ending,
        # An app that the model never touched is not one that it made render.
        "renders": renders and app.draft.sync().revision > 1,
        "behaves": behaves,
        "rounds": result.usage.requests,
        "tokens": result.usage.input_tokens + result.usage.output_tokens,
        "seconds": round(seconds, 1),
        "source": app.draft.sync().read("App.tsx").decode(),
    }


def summary(rows):
    shares = {name: sum(row[name] for row in rows) / len(rows) for name in ("renders", "behaves")}
    medians = {name: statistics.median(row[name] for row in rows) for name in ("tokens", "seconds")}
    return {"tasks": len(rows), **shares, "rounds": statistics.mean(row["rounds"] for row in rows), **medians}


def evaluate(host, arguments):
    if arguments.small:
        from tests.evaluation.small_model import small_model

        arguments.model = str(small_model())
    choice, rows = host.studio.choice(arguments.model, arguments.base_url), []
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Studio(Home(Path(folder)), host, lambda _: None)) as studio,
    ):
        studio.models = host.studio.models  # for its keys
        for number in arguments.only or range(1, len(TASKS) + 1):
            repairs = 0 if arguments.no_repair else limits.REPAIR_ATTEMPTS
            rows.append(attempt(host, studio, choice, number, TASKS[number - 1], repairs))
            print(json.dumps({**rows[-1], "source": None}), file=sys.stderr, flush=True)
    groups = {
        kind: [row for row in rows if kind in ("all", row["kind"])]
        for kind in ("create", "change", "repair", "all")
    }
    figures = {kind: summary(group) for kind, group in groups.items() if group}
    if arguments.json:
        print(json.dumps({**figures, "repaired": figures.get("repair", {}).get("behaves"), "rows": rows}))
        return 0
    print("        tasks  render  behave  mean rounds  median tokens  median seconds")
    for kind, figure in figures.items():
        print(
            f"{kind:8}"
            + "{tasks:5}  {renders:6.0%}  {behaves:6.0%}  {rounds:11.1f}  {tokens:13,.0f}  {seconds:14.0f}".format(
                **figure
            )
        )
    return 0


def main():
    parser = argparse.ArgumentParser(prog="dev.py eval", description=__doc__)
    parser.add_argument("--model", help="as for `maquette ask`; by default, the one chosen in the window")
    parser.add_argument("--base-url")
    parser.add_argument("--small", action="store_true", help="download SmolLM2 1.7B, and use that")
    parser.add_argument("--no-repair", action="store_true", help="end a turn at its first failure")
    parser.add_argument("--only", type=int, nargs="+", choices=range(1, len(TASKS) + 1), metavar="TASK")
    parser.add_argument("--json", action="store_true")
    arguments, host = parser.parse_args(), Headless()
    try:
        host.run(lambda: evaluate(host, arguments), renders=True)
    except MaquetteError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
