"""Each feature through the window, the command line and MCP, at a usual size and at ten times that."""

import io
import os
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QApplication

from maquette.agent.items import Prompt, Reply
from maquette.drafts.history import DESIGNER
from maquette.drafts.tree import Entry
from maquette.settings import Rights
from maquette.workspace import events
from maquette_ui.home.thumbnails import save_thumbnail
from maquette_ui.publishing.export import ExportSheet
from maquette_ui.testing.model import edit
from tests.benchmarks import projects
from tests.benchmarks.inspector import page
from tests.benchmarks.measures import command, held, megabytes
from tests.benchmarks.window import PROSE
from tests.support.agent import agent
from tests.support.apps import COUNTER
from tests.support.window import window


class Bench:
    """A feature sets an app up, then yields each job: the window's as a function, the others as words."""

    def __init__(self, driver, call, folder):
        self.driver, self.call, self.folder, self.studio = driver, call, folder, driver.shell.studio

    def make(self, files):
        contents = {path: each.encode() if isinstance(each, str) else each for path, each in files.items()}
        return self.studio.app(
            self.studio.library.create(self.studio.library.free_name("App"), contents, "Created").id
        )

    def open(self, app):
        self.driver.shell.open(app.id)
        self.driver.wait_for_state("ready")

    def chat(self, messages):
        app, driver = self.make({"App.tsx": COUNTER}), self.driver
        for number in range(messages):
            self.studio.chat(app.id).transcript.put(
                Reply(text=PROSE) if number % 2 else Prompt(text=f"Request {number}")
            )
        for old, new in (("Add one", "One"), ("One", "Two"), ("Two", "Three")):
            driver.model.will(edit(old, new), "Done.")
        yield "open", partial(self.open, app)
        yield "turn", lambda: (driver.say("Change it"), driver.wait_for_text("One"), driver.wait_for_turn())
        yield "ask", ["ask", app.id, "Change it", "--base-url", f"{driver.model.url}/v1"]
        session = driver.shell.desk.pane.session.handle
        yield "run_in_session", {"session": session, "text": "Change it"}
        yield "wait_for_session", {"session": session}

    def history(self, revisions):
        app = self.make({"App.tsx": COUNTER})
        for number in range(revisions):
            content = f"{COUNTER}// {revisions - number - 1}".encode()
            app.draft.history.record(
                {"App.tsx": Entry.of(content)},
                {Entry.of(content).digest: content},
                DESIGNER,
                "Edited",
                pending=False,
            )
        yield "open", partial(self.open, app)
        yield "History tab", partial(self.driver.press, "History")
        yield "history", ["history", app.id]
        yield "history", {"app": app.id}

    def assets(self, count):
        def picture(number):
            Image.effect_noise((64, 64), number + 1).save(output := io.BytesIO(), "PNG")
            return output.getvalue()

        shown = f"export default () => <main><h1>Edit</h1>{{[...Array({count}).keys()].map((n) => <img key={{n}} alt='' className='inline' src={{`/static/${{n}}.png`}} />)}}</main>;"
        app = self.make({"App.tsx": shown, **{f"static/{n}.png": picture(n) for n in range(count)}})
        yield "open", partial(self.open, app)
        yield "Files tab", partial(self.driver.press, "Files")
        yield "edit_file", {"app": app.id, "path": "App.tsx", "old_str": "Edit", "new_str": "Edited"}
        yield "publish", ["publish", app.id]
        yield "export", ["export", app.id, self.folder / f"{app.id}.html"]

    def elements(self, count):
        app, driver = self.make({"App.tsx": page(count)}), self.driver
        yield "open", partial(self.open, app)
        yield "first pick", partial(driver.pick, "h1")
        yield "next pick", partial(driver.pick, "p")
        yield "Layers", lambda: (driver.press("Layers"), driver.wait(driver.view.design.layers.currentItem))
        yield "Code tab", lambda: (driver.press("Code"), driver.in_editor("1"))
        yield "get_selection", {"app": app.id}
        yield "look", {"app": app.id}
        yield "check --design", ["check", app.id, "--design"]

    def modules(self, count):
        def export():
            ExportSheet(driver.window, driver.shell.services, app, "App").export_to(self.folder / app.id)
            driver.wait(lambda: not QApplication.activeModalWidget())

        app, driver = self.make(projects.generated(count)), self.driver
        self.open(app)
        yield "publish", driver.publish
        yield "export", export
        driver.write("Panel.tsx", projects.component(1))
        yield "publish", {"app": app.id}
        driver.write("Panel.tsx", projects.component(2))
        yield "publish", ["publish", app.id]
        for kind in ("html", "site", "vite", "maquette"):
            yield f"export {kind}", ["export", app.id, self.folder / f"{count}.{kind}", "--format", kind]

    def apps(self, count):
        home, picture = self.driver.shell.home, self.driver.window.grab().toImage()
        while len(self.studio.library.records()) < count:
            record = self.studio.create(f"Made {os.urandom(4).hex()}")
            save_thumbnail(self.studio.library.directory(record.id), picture)
        yield (
            "home screen",
            lambda: (home.refresh(), self.driver.wait(lambda: home.shelf and len(home.shelf.apps) == count)),
        )
        yield (
            "command palette",
            lambda: (
                self.driver.shell.commands.show_palette(),
                (QApplication.activePopupWidget() or QApplication.activeModalWidget()).close(),
            ),
        )
        yield "list", ["list"]
        yield "history", ["history", record.name]
        yield "list_apps", {}
        yield "history", {"app": record.name}

    def measure(self, feature, size):
        driver = self.driver
        for name, job in getattr(self, feature)(size):
            if isinstance(job, list):
                yield (name, "command"), {"stall_ms": "", **command(*job)}
            else:
                work = job if callable(job) else partial(self.call, name, **job)
                yield (
                    (name, "window" if callable(job) else "MCP"),
                    {**held(driver, work), "mb": megabytes(os.getpid())},
                )
        for session in driver.shell.executor.state.sessions.values():
            driver.shell.desk.dispatch(events.Forget(session.app))
        driver.qtbot.wait(1_500)


SIZES = {"chat": 100, "history": 1_000, "assets": 100, "elements": 500, "modules": 200, "apps": 50}


def run(_):
    rows = []
    with window() as driver, tempfile.TemporaryDirectory() as folder, agent(driver.home, driver.wait) as call:
        driver.timeout_ms, os.environ["MAQUETTE_HOME"] = 120_000, str(driver.home)
        driver.shell.studio.settings.update(agents={"Tester": Rights(publish=True)})
        bench = Bench(driver, call, Path(folder))
        for feature, size in SIZES.items():
            usual, large = (dict(bench.measure(feature, each)) for each in (size, 10 * size))
            for job, figures in usual.items():
                pairs = {
                    f"{name}{ending}": side[name]
                    for name in ("ms", "stall_ms", "mb")
                    for ending, side in (("", figures), ("_10x", large[job]))
                }
                rows.append({"size": f"{size} {feature}", "job": job[0], "through": job[1], **pairs})
    return {"wide": rows}
