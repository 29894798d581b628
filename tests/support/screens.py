"""A tour of every screen. Run as a module with a folder, a width and a height, it saves a picture of each."""

import sys
from pathlib import Path

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QScrollArea

from maquette.templates import template_files
from maquette_ui.agents.sheet import AgentsSheet
from maquette_ui.publishing.export import ExportSheet
from maquette_ui.publishing.versions import VersionsSheet
from maquette_ui.testing.model import edit
from tests.support.apps import THROWS
from tests.support.window import window

NEEDY = """import { secret } from "maquette";
secret("weather_key", { description: "Your weather key", hosts: ["api.example.com"] });
localStorage.setItem("habits", '[{"name": "Walk", "days": 4}]');
fetch("https://api.example.com/today").catch(() => {});
"""


def front():
    return QApplication.activeModalWidget() or QApplication.activePopupWidget()


def tour(driver):
    """Yields each screen's name while it is on show."""
    shell, press, services = driver.shell, driver.press, driver.shell.services

    def dialog(name, opening, ready=lambda _: True):
        opening()
        driver.wait(lambda: front() and ready(front()))
        yield name
        front().close()

    yield "home"
    yield from dialog("model", services.models.choose)
    yield from dialog(
        "provider", lambda: (services.models.choose(), services.models.dialog.turn_to("anthropic"))
    )
    yield from dialog("agents", lambda: AgentsSheet(driver.window, services))
    files = {path: content.decode() for path, content in template_files("mobile-screen").items()}
    driver.create(files | {"App.tsx": NEEDY + files["App.tsx"]}, "Habits")
    driver.wait(driver.preview.blocked.isVisible)
    yield "preview"
    press("Block")
    driver.model.will(
        edit('"days": 4', '"days": 5', description="Counted one more day"), "The walk now has **five** days."
    )
    shell.desk.show_chat()
    driver.say("Add a day to the walk")
    driver.wait_for_turn()
    yield "chat"
    shell.open(driver.view.app.id)
    press("Code")
    driver.in_editor("1")
    yield "code"
    for name in ("Files", "History", "Data", "Network"):
        press(name)
        yield name.lower()
    press("Preview")
    driver.pick("h1")
    yield "design"
    press("Theme")
    yield "theme"
    press("Design")
    press("Publish")
    driver.wait(lambda: front() and front().review)
    yield "publish"
    press("Publish", front())
    driver.wait(lambda: not front())
    yield from dialog("export", lambda: ExportSheet(driver.window, services, driver.view.app, "Habits"))
    yield from dialog("versions", lambda: VersionsSheet(driver.window, services, driver.view.app))
    yield from dialog("palette", shell.commands.show_palette)
    yield from dialog("rename", lambda: shell.commands.rename(0))
    driver.write("App.tsx", THROWS)
    driver.wait_for_state("runtime-failed")
    driver.view.tabs.toggle.setChecked(True)
    yield "failure"
    press("Split right")
    driver.wait(lambda: len(shell.desk.state.shown) == 2 and shell.desk.pane.content)
    yield "panes"
    shell.studio.delete(shell.studio.create("Old").id)
    shell.go_home()
    driver.wait(lambda: shell.home.grid.tiles and shell.home.bin.isVisible())
    shell.home.grid.tiles[0].setFocus()
    shell.home.findChild(QScrollArea).ensureWidgetVisible(shell.home.grid)
    yield "apps"
    shell.open_gallery(driver.home / "apps")
    yield "gallery"


def main(folder, width, height):
    Path(folder).mkdir(parents=True, exist_ok=True)
    with window() as driver:
        driver.window.resize(int(width), int(height))
        for number, name in enumerate(tour(driver)):
            for appearance in ("light", "dark"):
                driver.shell.services.theme.choose(appearance)
                driver.qtbot.wait(500)
                picture = driver.window.grab()
                if over := front():
                    with QPainter(picture) as painter:
                        painter.drawPixmap(driver.window.rect().center() - over.rect().center(), over.grab())
                picture.save(f"{folder}/{number:02}-{name}-{appearance}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
