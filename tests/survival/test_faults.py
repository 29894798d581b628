import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from maquette.home import Home
from maquette_ui.testing.model import write
from tests.support.apps import COUNTER, showing
from tests.support.cli import result

# Past this size a write fails as it does on a full disk.
CRAMPED = ["prlimit", "--fsize=150000"]
# Root obeys a folder's permissions once it has given this up.
OBEDIENT = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] if os.geteuid() == 0 else []


def failure(prefix, *words):
    done = subprocess.run(
        [*prefix, sys.executable, "-m", "maquette_ui", *map(str, words), "--json"],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stdout + done.stderr
    return done.stdout


def files_of(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def edited(app):
    """Revision 2 is large, and the draft has moved on from it."""
    for text in (showing("x" * 400_000), COUNTER):
        (app.draft.folder.root / "App.tsx").write_text(text)
        app.draft.sync()
    return app


def test_a_full_disk_is_named_and_the_change_lands_once_there_is_room(edited, tmp_path):
    before = files_of(edited.draft.folder.root)
    assert "not saved. File too large" in failure(CRAMPED, "revert", "Test", "--to", 2)
    (tmp_path / "big.tsx").write_text(showing("x" * 400_000))
    assert "File too large" in failure(CRAMPED, "new", "Big", "--from", tmp_path / "big.tsx")
    assert (files_of(edited.draft.folder.root), [each["name"] for each in result("list")]) == (
        before,
        ["Test"],
    )
    assert result("revert", "Test", "--to", 2)["revision"] == 4


def test_a_read_only_folder_is_named_and_no_half_of_the_change_stays(edited):
    root, before = edited.draft.folder.root, files_of(edited.draft.folder.root)
    root.chmod(0o555)
    assert "not saved. Permission denied" in failure(OBEDIENT, "revert", "Test", "--to", 2)
    root.chmod(0o755)
    assert (files_of(root), edited.draft.sync().revision) == (before, 3)


def test_a_deleted_folder_is_written_again_from_the_history(maquette):
    maquette.create({"App.tsx": COUNTER, "deep/a.ts": "1"})
    maquette.wait_for_state("ready")
    before = files_of(maquette.draft)
    shutil.rmtree(maquette.draft)
    maquette.press("Repair")
    maquette.wait(lambda: not maquette.top_bar.trouble.isVisible())
    assert (files_of(maquette.draft), maquette.view.app.draft.sync().revision) == (before, 1)
    maquette.write("App.tsx", showing("Watched again"))
    maquette.wait_for_text("Watched again")


def test_a_damaged_history_is_left_alone_and_its_files_are_rescued(maquette):
    studio = maquette.shell.studio
    record = studio.library.create("Shop", {"App.tsx": COUNTER.encode()}, "Created")
    (file := studio.library.directory(record.id) / "app.sqlite").write_bytes(b"rubbish" * 1_000)
    maquette.shell.open(record.id)
    maquette.press("Repair")
    maquette.wait_for_text("Count 0")
    assert (maquette.view.app.summary().name, file.read_bytes()) == ("Shop (recovered)", b"rubbish" * 1_000)


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda whole: whole[:4096] + bytes(len(whole) - 4096)],
    ids=["emptied", "zeroed"],
)
def test_the_command_line_names_the_damage_and_repairs_it(damage):
    file = Path(result("new", "Shop")["draft"]).with_name("app.sqlite")
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert json.loads(failure([], "history", "Shop"))["code"] == "damaged"
    assert (result("repair", "Shop")["name"], file.read_bytes()) == ("Shop (recovered)", damaged)
    assert len(result("history", "Shop (recovered)")) == 1


def test_a_newer_format_is_not_taken_for_damage():
    file = Path(result("new", "Shop")["draft"]).with_name("app.sqlite")
    whole = file.read_bytes()
    file.write_bytes(newer := whole[:60] + (99).to_bytes(4, "big") + whole[64:])
    assert "newer Maquette" in failure([], "repair", "Shop")
    assert file.read_bytes() == newer


def test_a_killed_renderer_is_named_and_retry_brings_the_app_back(maquette):
    maquette.create(COUNTER)
    maquette.wait_for_state("ready")
    os.kill(maquette.preview.sandbox.page().renderProcessPid(), 9)
    maquette.wait(lambda: "ended unexpectedly" in maquette.preview.failure.message.text())
    maquette.press("Retry")
    maquette.wait_for_state("ready")


def test_a_model_that_dies_in_mid_answer_changes_nothing(chatting, server):
    chatting.create(COUNTER)
    server.will(write(showing("Half"), breaks_off=True), write(showing("Whole")), "Done.")
    chatting.say("Change it")
    chatting.wait_for_turn()
    assert chatting.view.app.draft.sync().revision == 1
    chatting.press("Try again")
    chatting.wait_for_text("Whole")


LOCKED = """
import secretstorage
from contextlib import closing
from maquette.agent.providers import Models, choice_from
from maquette.errors import MaquetteError
from maquette.home import Home
from tests.support.secret_service import secret_service

choice = choice_from("anthropic:any", "http://127.0.0.1:9")
with secret_service(), closing(secretstorage.dbus_init()) as bus:
    assert Models(Home()).keys.put("http://127.0.0.1:9", "the key")
    secretstorage.get_default_collection(bus).lock()
    try:
        Models(Home()).endpoint(choice)
    except MaquetteError as error:
        print(error)
with secret_service():
    print(Models(Home()).endpoint(choice).key)
"""


def test_a_locked_keyring_is_named_and_keeps_its_key(tmp_path):
    apart = {
        "HOME": str(tmp_path),
        "XDG_DATA_HOME": str(tmp_path),
        "XDG_RUNTIME_DIR": str(tmp_path),
        "PATH": os.environ["PATH"],
        "MAQUETTE_HOME": str(Home().path),
    }
    done = subprocess.run(
        ["dbus-run-session", sys.executable, "-c", LOCKED],
        env=apart,
        capture_output=True,
        text=True,
        timeout=90,
    )
    assert "The keyring is locked" in done.stdout, done.stderr
    assert done.stdout.endswith("the key\n"), done.stderr


def test_damaged_settings_are_named_in_a_window_that_opens_and_are_left_as_they_are(maquette):
    (file := maquette.home / "settings.json").write_text("{broken")
    maquette.restart()
    maquette.wait(lambda: "settings.json is damaged" in maquette.shell.services.toast.message.text())
    assert file.read_text() == "{broken"
