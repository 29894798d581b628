"""How far a model's stream has come when the first picture of its app shows."""

import statistics
import time

from maquette.templates import template_files
from maquette_ui.testing.model import Answer, chat_completions
from tests.support.window import window

CHARACTERS_A_SECOND = 80 * 3.5
PIECE = 24


def root_first():
    sections = ["Header", "Hero", "Features", "Plans", "Questions", "Footer"]
    cards = "\n".join(
        f'      <article className="rounded-xl border p-6"><h3 className="font-medium">Point {n}</h3><p className="text-slate-600">A sentence about it.</p></article>'
        for n in range(8)
    )
    imports = "".join(f'import {name} from "./components/{name}";\n' for name in sections)
    shown = "".join(f"      <{name} />\n" for name in sections)
    return {
        "App.tsx": f'{imports}\nexport default function App() {{\n  return (\n    <main className="min-h-screen bg-white">\n{shown}    </main>\n  );\n}}\n',
        **{
            f"components/{name}.tsx": f'export default function {name}() {{\n  return (\n    <section className="grid gap-4 p-8 md:grid-cols-3">\n      <h2 className="text-2xl">{name}</h2>\n{cards}\n    </section>\n  );\n}}\n'
            for name in sections
        },
    }


def replay(driver, name, files):
    """The turn is stopped at the first picture."""
    driver.create(template_files("blank")["App.tsx"].decode(), driver.shell.studio.library.free_name("App"))
    driver.wait_for_state("ready")
    began, shown, sent = [], [], []

    def pause(share):
        began.append(time.monotonic())
        sent.append(share)
        time.sleep(0 if shown else max(0, began[0] + share * seconds - time.monotonic()))

    answer = Answer(
        calls=[("write_file", {"path": path, "content": text}) for path, text in files.items()], pause=pause
    )
    seconds = len([*chat_completions(answer, 0)]) * PIECE / CHARACTERS_A_SECOND
    chat = driver.view.chat
    driver.view.sketch.drawn.connect(lambda: (shown.append(sent[-1]), chat.composer.stopped.emit()))
    driver.model.answers[:] = [answer, Answer("Done.")]
    driver.say("Write it")
    driver.wait_for_turn(int(seconds * 1000) + 60_000)
    return {"app": name, "stream_s": round(seconds), "first_picture_percent": round(100 * min([*shown, 1]))}


def run(arguments):
    with window() as driver:
        several = replay(driver, "seven files, the root first", root_first())
        real = [
            replay(driver, file.name, {"App.tsx": file.read_text("utf-8-sig")}) for file in arguments.apps
        ]
    median = statistics.median(row["first_picture_percent"] for row in real) if real else None
    return {"streams": [several, *real], "first_picture_median_percent": median}
