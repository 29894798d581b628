from PySide6.QtWidgets import QApplication

from tests.support.apps import COUNTER, showing


def test_apps_are_created_renamed_duplicated_deleted_and_recovered(maquette):
    def names():
        return sorted(tile.accessibleName() for tile in maquette.shell.home.grid.tiles)

    def choose(name, action):
        tile = next(tile for tile in maquette.shell.home.grid.tiles if tile.accessibleName() == name)
        next(each for each in tile.actions_menu.actions() if each.text() == action).trigger()

    maquette.press("Blank app")
    maquette.write("App.tsx", showing("Kept"))
    maquette.press("All apps")
    maquette.wait(lambda: names() == ["Untitled"])
    choose("Untitled", "Rename…")
    maquette.wait(QApplication.activeModalWidget).field.setText("<b>R&D</b>")
    maquette.press("Rename")
    maquette.wait(lambda: names() == ["<b>R&D</b>"])
    choose("<b>R&D</b>", "Duplicate")
    maquette.wait(lambda: names() == ["<b>R&D</b>", "<b>R&D</b> copy"])
    choose("<b>R&D</b>", "Delete")
    maquette.wait(lambda: names() == ["<b>R&D</b> copy"])

    maquette.restart()
    maquette.press("Deleted (1)")
    maquette.press("Recover")
    maquette.press("<b>R&D</b>")
    maquette.wait_for_text("Kept")
    assert maquette.top_bar.title.text() == "<b>R&D</b>"


def test_revert_brings_back_what_is_published_and_can_be_undone(maquette):
    maquette.create(showing("Live"))
    standing = maquette.top_bar.standing
    maquette.publish()
    maquette.wait(lambda: standing.text() == "Published as version 1")
    maquette.write("App.tsx", showing("Newer"))
    maquette.wait(lambda: standing.text() == "Changed since version 1")
    maquette.press("Revert")
    maquette.wait_for_text("Live")
    maquette.wait(lambda: standing.text() == "Published as version 1")
    maquette.press("Undo")
    maquette.wait_for_text("Newer")


def test_a_missing_folder_is_said_and_nothing_is_lost(maquette):
    maquette.create(COUNTER)
    maquette.wait_for_state("ready")
    moved = maquette.draft.rename(maquette.home / "elsewhere")
    maquette.window.activated.emit()
    maquette.wait(lambda: "folder is missing" in maquette.top_bar.trouble.text())
    moved.rename(maquette.draft)
    maquette.press("Try again")
    maquette.wait(lambda: not maquette.top_bar.trouble.isVisible())
    assert maquette.view.preview.revision == 1
