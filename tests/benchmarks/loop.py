"""Opening an app, and from a saved file to the updated page: the whole product beside Vite."""

import time
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWebEngineWidgets import QWebEngineView

from maquette.workspace import events
from maquette_ui.web import chromium
from tests.benchmarks import projects, vite
from tests.benchmarks.measures import megabytes, spread
from tests.support.window import window

WARM_UP = 3
OPENINGS = 5
SETTLE_MS = 700
PATIENCE_MS = 60_000
WATCH = f"""new MutationObserver(() => {{
  const mark = document.getElementById("mark"), edit = mark.textContent;
  if (getComputedStyle(mark).paddingLeft === `${{edit}}px`) (globalThis.seen ??= {{}})[edit] ??= ({projects.MOMENTS})();
}}).observe(document, {{ subtree: true, childList: true, characterData: true, attributes: true }}) ?? true"""


class Maquette:
    def __init__(self, driver, files):
        self.driver, self.files, self.evaluate = driver, files, driver.in_app

    def prepare(self):
        """A new copy and a new compiler, so that nothing is left from the last opening."""
        shell = self.driver.shell
        for session in shell.executor.state.sessions.values():
            shell.desk.dispatch(events.Forget(session.app))
        contents = {path: text.encode() for path, text in self.files.items()}
        self.app = shell.studio.library.create(shell.studio.library.free_name("App"), contents, "Created").id
        self.folder = shell.studio.library.directory(self.app) / "draft"
        shell.studio.esbuild.stop()

    def open(self):
        self.driver.shell.open(self.app)
        self.driver.wait_for_state("ready")

    def pid(self):
        return self.driver.shell.studio.esbuild.pid


class Vite:
    def __init__(self, driver, view, server):
        self.driver, self.view, self.server, self.folder = driver, view, server, vite.FOLDER

    def evaluate(self, expression):
        return self.driver.evaluate(self.view.page(), expression)

    def prepare(self):
        self.view.load(QUrl("about:blank"))
        self.server.stop()

    def open(self):
        self.server.start()
        loaded = []
        while not any(loaded):  # Vite opens its port once as a trial, before it serves
            self.driver.wait(self.server.listening)
            loaded.clear()
            self.view.loadFinished.connect(loaded.append, Qt.ConnectionType.SingleShotConnection)
            self.view.load(QUrl(f"http://127.0.0.1:{self.server.port}/"))
            self.driver.wait(lambda: loaded)

    def pid(self):
        return self.server.process.pid


def since(began, driver, side, expression):
    """To the DOM update, and to the next frame."""
    moments = driver.wait(lambda: side.evaluate(f"{expression}?.length === 2 && {expression}"))
    return [moment - began * 1000 for moment in moments]


def time_opening(driver, side):
    side.prepare()
    driver.qtbot.wait(1500)
    began = time.time()
    side.open()
    return since(began, driver, side, "globalThis.opened")


def time_edit(driver, side, path, text, edit):
    began = time.time()
    (side.folder / path).write_text(text)
    driver.qtbot.wait(SETTLE_MS)
    moments = since(began, driver, side, f"globalThis.seen?.[{edit}]")
    assert side.evaluate("document.getElementById('count').textContent") == "1", "the edit lost the state"
    return moments


def row(name, rounds):
    """Each round has each side's two moments."""
    figures = {"app": name}
    for side, moments in zip(("maquette", "vite"), zip(*rounds, strict=True), strict=True):
        figures |= spread(side, [dom for dom, _ in moments]) | spread(
            f"{side}_frame", [frame for _, frame in moments]
        )
    return figures | {"speedup": round(figures["vite_ms"] / figures["maquette_ms"], 2)}


def measure(driver, view, edits, name, files, path, edited):
    with vite.serving(files) as server:
        sides = Maquette(driver, files), Vite(driver, view, server)
        # The first round fills Vite's cache of packages, and the system's of files.
        openings = [[time_opening(driver, side) for side in sides] for _ in range(1 + OPENINGS)]
        driver.qtbot.wait(2000)
        for side in sides:
            side.evaluate(f"(document.getElementById('count').click(), {WATCH})")
        rounds = [
            [time_edit(driver, side, path, edited(n), n) for side in sides]
            for n in range(1, WARM_UP + edits + 1)
        ]
        ours, theirs = (megabytes(side.pid()) for side in sides)
    memory = {"app": name, "maquette_mb": ours, "vite_mb": theirs, "share": round(ours / theirs, 2)}
    return row(name, rounds[WARM_UP:]), row(name, openings[1:]), memory


def run(arguments):
    vite.install()
    cases = [
        (f"{n} modules", projects.generated(n), "Panel.tsx", projects.component) for n in arguments.modules
    ]
    for file in arguments.apps:
        edited = partial(projects.marked, file.read_text("utf-8-sig"))
        cases.append(
            (f"{file.name}, {file.stat().st_size // 1000} KB", {"App.tsx": edited(0)}, "App.tsx", edited)
        )
    # Vite's page needs loopback. The preview's other guards still keep it from there.
    chromium.NO_NETWORK[0] = '--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"'
    with window() as driver:
        driver.timeout_ms = PATIENCE_MS
        view = QWebEngineView()
        view.resize(1060, 808)
        view.show()
        edits, opens, memory = map(
            list, zip(*(measure(driver, view, arguments.edits, *case) for case in cases), strict=True)
        )
        view.deleteLater()

    def lowest(rows):
        return min((each["speedup"] for each in rows[: len(arguments.modules)]), default=None)

    return {
        "edit_speedup": lowest(edits),
        "open_speedup": lowest(opens),
        "edits": edits,
        "opens": opens,
        "toolchain_memory": memory,
    }
