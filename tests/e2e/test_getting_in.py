import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from maquette.bundle import BUNDLED
from maquette_ui.files.inert import glimpse
from tests.support.apps import BROKEN, COUNTER, VITE, showing, write_files
from tests.support.window import drop


def test_a_dropped_project_runs_and_what_was_left_out_is_said(maquette, tmp_path):
    drop(maquette.window, write_files(tmp_path / "project", VITE))
    maquette.wait_for_text("Mounted by main")
    assert "Left out: .env, node_modules" in maquette.shell.services.toast.message.text()
    assert maquette.wait(lambda: maquette.in_app("document.querySelector('img').naturalWidth")) == 9


def test_pasted_code_becomes_an_app(maquette):
    QApplication.clipboard().setText(f"```tsx\n{COUNTER}```")
    maquette.shell.home.composer.field.paste()
    maquette.wait_for_text("Count 0")
    assert maquette.top_bar.title.text() == "Counter"


@pytest.mark.slow
def test_a_template_opens_and_monaco_knows_the_kits_types(maquette):
    maquette.press("Form flow")
    maquette.wait_for_text("What would you like to learn?")
    source = (maquette.draft / "App.tsx").read_text()
    extra = 'import { motion } from "framer-motion"; import _ from "lodash"; import Link from "next/link";\n'
    maquette.write(
        "App.tsx",
        f'{extra}const bad = <Button variant="loud"><motion.b /><Link href={{_.trim("")}} /></Button>;\n{source}',
    )
    maquette.press("Code")
    markers = (
        "monaco.editor.getModelMarkers({}).filter((m) => m.severity === 8).map((m) => m.message.slice(0, 13))"
    )
    maquette.wait(lambda: maquette.in_editor(markers) == ["Type '\"loud\"'"], 90_000)


def test_a_gallery_is_live_writes_nothing_and_ends_with_its_folder(maquette, tmp_path):
    def details():
        return {each.name: tile.detail.text() for each, tile in maquette.shell.gallery.tiles.items()}

    def watchers():
        return [thread for thread in threading.enumerate() if thread.name == "watcher"]

    files = {
        "é 1.jsx": 'export { default } from "./parts/Counter";',
        "parts/Counter.tsx": COUNTER,
        "bad.tsx": BROKEN,
    }
    first = write_files(tmp_path / "first", files)
    maquette.shell.go_to(first.name, tmp_path)
    maquette.wait(lambda: details() == {"bad.tsx": 'Unexpected ";"', "é 1.jsx": "Ready"})
    assert [tile.picture.image.isNull() for tile in maquette.shell.gallery.tiles.values()] == [True, False]
    write_files(first, more := {"bad.tsx": showing("Mended"), "new.tsx": showing("New")})
    maquette.wait(lambda: list(details().values()) == ["Ready"] * 3)

    maquette.press("é 1.jsx")
    maquette.by_role("button", "Add one").click()
    maquette.wait_for_text("Count 1")
    write_files(first, {"parts/Counter.tsx": COUNTER.replace("Count {", "Sum {")})
    maquette.wait_for_text("Sum 1")
    assert {path.relative_to(first).as_posix() for path in first.rglob("*")} == {"parts", *files, *more}

    [old] = watchers()
    maquette.shell.open_gallery(write_files(tmp_path / "second", {"other.tsx": showing("Other")}))
    maquette.wait(lambda: details() == {"other.tsx": "Ready"} and not old.is_alive())
    maquette.press("other.tsx")
    maquette.press("Edit a copy")
    assert (maquette.draft / "App.tsx").read_text() == showing("Other")


def test_files_are_added_renamed_deleted_and_brought_back(maquette, tmp_path):
    picture = QImage(12, 8, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "mon logo é.png"))
    width = "document.querySelector('img')?.naturalWidth"
    maquette.create(showing("Empty"))
    maquette.press("Files")
    pane = maquette.view.files
    drop(pane, tmp_path / "mon logo é.png")
    maquette.wait(lambda: "12 × 8" in pane.detail.text())
    maquette.write("App.tsx", showing('<img src="/static/mon logo é.png" />'))
    maquette.wait(lambda: maquette.in_app(width) == 12)

    maquette.press("Rename the file")
    maquette.wait(QApplication.activeModalWidget).field.setText("static/mark.png")
    maquette.press("Rename")
    maquette.wait(lambda: maquette.in_app("document.querySelector('img[src*=mark]')?.naturalWidth") == 12)
    maquette.wait(lambda: pane.title.text() == "static/mark.png")
    maquette.press("Delete the file")
    maquette.wait(lambda: pane.files.paths == ["App.tsx"])
    maquette.press("Undo")
    maquette.wait(lambda: pane.files.paths == ["App.tsx", "static/mark.png"])
    maquette.press("Undo the last file change")
    maquette.wait(lambda: pane.files.paths == ["App.tsx", "static/mon logo é.png"])


def test_an_asset_that_arrives_or_changes_shows_without_a_reload(maquette):
    width = "document.querySelector('img')?.naturalWidth"
    maquette.create(showing('Logo <img src="/static/logo.svg" />'))
    maquette.wait_for_state("ready")
    for size in (9, 21):
        maquette.write("static/logo.svg", VITE["public/logo.svg"].replace('width="9"', f'width="{size}"'))
        maquette.wait(lambda size=size: maquette.in_app(width) == size)


def test_previews_of_files_are_inert(qapp, tmp_path):
    red = QImage(4, 4, QImage.Format.Format_RGB32)
    red.fill(Qt.GlobalColor.red)
    red.save(str(tmp_path / "private.png"))
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="4" height="4"><rect width="4" height="4" fill="blue"/><image xlink:href="{tmp_path}/private.png" width="4" height="4"/></svg>'
    assert glimpse("a.svg", drawing.encode()).content.pixelColor(99, 99).name() == "#0000ff"
    assert glimpse("a.png", drawing.encode()).content is None
    assert glimpse("a.ttf", (BUNDLED / "web/fonts/Inter-Bold.ttf").read_bytes()).detail == "Inter"
    assert glimpse("a.html", b"\xef\xbb\xbf<b>a</b>\r\n").content == "<b>a</b>\n"
    assert "not UTF-8" in glimpse("a.txt", "é".encode("latin-1")).detail
