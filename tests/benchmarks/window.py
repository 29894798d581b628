"""What a designer waits for apart from edits: launch, a chat turn, stalls and commands. Also memory and idling."""

import os
import tempfile
import threading
import time
from functools import partial
from pathlib import Path

from maquette.templates import TEMPLATES
from maquette_ui.testing.model import Answer, edit, write
from tests.benchmarks import projects
from tests.benchmarks.measures import command, family, held, megabytes, spread, window_process
from tests.support.agent import agent
from tests.support.apps import write_files
from tests.support.window import window

LAUNCHES, TURNS, EDITS, IDLE_SECONDS = 5, 10, 1_000, 20
PROSE = "A **sentence** with `code` in it, of the kind that a model writes.\n\n- and a point\n\n"
NOW = "performance.timeOrigin + performance.now()"


def launch(home, moment):
    began = time.time()
    with window_process(home, "tests.benchmarks.launched") as process:
        return (
            float(next(line for line in process.stdout if line.startswith(moment)).split()[1]) - began
        ) * 1000


def launches(home):
    empty = [launch(home, "window") for _ in range(LAUNCHES)]
    with window_process(home), agent(home) as call:
        call("create_app", name="App", template="dashboard")
    return [
        {"until": "the home screen", **spread("launch", empty)},
        *(
            {
                "until": f"the {moment}, with an app open",
                **spread("launch", [launch(home, moment) for _ in range(LAUNCHES)]),
            }
            for moment in ("window", "preview")
        ),
    ]


def footprint(home):
    """With a preview and Monaco side by side, while an outside editor saves."""

    def seconds_spent(pid):
        return sum(sum(each.cpu_times()[:2]) for each in family(pid))

    command("new", "App", "--from", write_files(home / "source", projects.generated(2)))
    with window_process(home) as process:
        with agent(home) as call:
            call("open_session", project="App")
            call("split_pane", direction="right")
        time.sleep(20)
        before, [file] = megabytes(process.pid), home.glob("apps/*/draft/Panel.tsx")
        for number in range(EDITS):
            file.write_text(projects.component(number % 100).replace("Row 1<", f"Edit {number}<"))
            time.sleep(0.08)
        time.sleep(20)
        spent = seconds_spent(process.pid)
        time.sleep(IDLE_SECONDS)
        idle, after = (seconds_spent(process.pid) - spent) / IDLE_SECONDS, megabytes(process.pid)
    return [{"pss_mb": before, f"after_{EDITS}_edits_mb": after, "idle_cpu_percent": round(100 * idle, 2)}]


def turn(driver, number):
    """From Send until the server has the request, and from its last piece until the page has the change."""
    pieces, answer = [], edit(f">{number}</p>", f">{number + 1}</p>", "Panel.tsx")
    answer.pause = lambda _: (pieces.append(time.time()), time.sleep(0.02), pieces.append(time.time()))
    driver.model.will(answer, "Done.")
    driver.in_app(
        f"(globalThis.seen = 0, new MutationObserver(() => seen ||= {NOW}).observe(mark, {{ subtree: true, characterData: true }}))"
    )
    driver.shell.desk.side.chat.composer.field.setPlainText("C")
    driver.qtbot.wait(3_000)  # the designer types
    began = time.time()
    driver.say("Count on")
    driver.qtbot.wait(1_000)
    driver.wait_for_turn()
    return (pieces[0] - began) * 1000, driver.in_app("seen") - pieces[-1] * 1000


def turns(driver):
    driver.create(projects.generated(2), "Turns")
    driver.wait_for_state("ready")
    first, *later = [turn(driver, number) for number in range(1 + TURNS)]
    return [
        {
            "turn": name,
            **spread("send", [a for a, _ in each]),
            **spread("show", [b for _, b in each]),
            **spread("ours", [*map(sum, each)]),
        }
        for name, each in (("first", [first]), ("later", later))
    ]


def stalls(driver, folder):
    def stream(answer):
        ended = threading.Event()
        answer.pause = lambda _: time.sleep(0.005)
        driver.model.will(answer, *[Answer("Done.", pause=lambda _: ended.set())] * bool(answer.calls))
        driver.say("Write")
        driver.wait(lambda: ended.is_set() or not answer.calls)
        driver.wait_for_turn()

    def build():
        for number in range(10):
            driver.write("Panel.tsx", projects.component(number + 1))
            driver.wait_for_state("ready")

    def bring_in():
        shown = driver.view
        driver.shell.intake.take([source])
        driver.wait(lambda: driver.shell.view not in (None, shown))
        driver.wait_for_state("ready")

    source = write_files(folder / "large", projects.generated(2_000))
    jobs = {
        "streaming 10 KB of prose": partial(stream, Answer(PROSE * 120)),
        "streaming a 16 KB file": partial(stream, write(projects.component(1), "App.tsx")),
        "importing 2,000 modules": bring_in,
        "building them, ten edits": build,
        "publishing them": driver.publish,
    }
    return [{"while": name, **held(driver, job, 2_000)} for name, job in jobs.items()]


def commands():
    for name in TEMPLATES:
        command("new", name, "--template", name)
    runs = {
        "--help": ["--help"],
        "list": ["list"],
        "history": ["history", "game"],
        "check, one app": ["check", "game"],
    }
    runs[f"check, {2 * len(TEMPLATES)} apps"] = ["check", *TEMPLATES, *TEMPLATES]
    return [
        {"command": name, **spread("wall", [command(*words)["ms"] for _ in range(5)])}
        for name, words in runs.items()
    ]


def run(_):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        results = {"launch": launches(folder / "launch")}
        os.environ["MAQUETTE_HOME"] = str(folder / "footprint")
        results["footprint"] = footprint(folder / "footprint")
        os.environ["MAQUETTE_HOME"] = str(folder / "commands")
        results["commands"] = commands()
        with window() as driver:
            driver.timeout_ms = 90_000
            return results | {"turn": turns(driver), "stalls": stalls(driver, folder)}
