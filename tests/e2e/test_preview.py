import re

import psutil
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from maquette import limits
from maquette.host.program import Program
from tests.build.test_mend import MENDED
from tests.support.apps import BROKEN, COUNTER, THROWS, showing, with_effect

PARTS = {
    "App.tsx": 'import Tally from "./Tally"; import { unit } from "./words"; import "./look.css";\n'
    "window.runs = (window.runs ?? 0) + 1;\n"
    "export default () => <main><Tally /> {unit.name}</main>;",
    "Tally.tsx": 'import { memo } from "react"; import { useCount } from "./count";\n'
    "const Tally = () => { const [n, add] = useCount(); return <button onClick={add}>Tally {n}</button> };\n"
    "export default memo(Tally);",
    "count.ts": 'import { useState, useRef } from "react";\n'
    "export function useCount() { const [n, set] = useState(0); return [n, () => set(n + 1)] }",
    "words.ts": 'export const unit = { name: "apples" };',
    "look.css": "main { margin: 1px }",
}


def counted(maquette):
    maquette.create(COUNTER)
    maquette.click("#add")
    maquette.wait_for_text("Count 1")


def test_edits_to_any_kind_of_module_keep_state_until_the_hooks_change(maquette):
    def change(path, old, new):
        maquette.write(path, (maquette.draft / path).read_text().replace(old, new))

    maquette.create(PARTS)
    maquette.click("button")
    maquette.wait_for_text("Tally 1")
    change("Tally.tsx", ">Tally", ">Total")
    maquette.wait_for_text("Total 1 apples")
    assert maquette.in_app("runs") == 1
    change("words.ts", "apples", "pears")
    maquette.wait_for_text("Total 1 pears")
    change("look.css", "1px", "9px")
    maquette.wait(lambda: maquette.in_app("getComputedStyle(document.querySelector('main')).margin") == "9px")
    change("count.ts", "n + 1", "n + 10")
    maquette.wait_for_state("ready")
    maquette.click("button")
    maquette.wait_for_text("Total 11 pears")
    change("count.ts", "{ const", "{ useRef(); const")
    maquette.wait_for_text("Total 0 pears")
    maquette.wait_for_state("ready")


def test_an_edit_reaches_an_app_that_needed_mending(maquette):
    maquette.create(showing("Start"))
    for source, text, *_ in MENDED.values():
        for word in ("first", "second") if text == "ok" else ():
            maquette.write("App.tsx", re.sub(r"\bok\b", word, source))
            maquette.wait_for_text(word)
            maquette.wait_for_state("ready")


def test_a_compile_error_keeps_the_last_render_marked_as_old(maquette):
    counted(maquette)
    preview = maquette.view.preview
    maquette.write("App.tsx", BROKEN)
    maquette.wait(lambda: maquette.view.tabs.status.accessibleName() == "Preview: Compile failed")
    assert preview.old.isVisible()
    assert not preview.cover.isVisible()
    assert preview.failure.source.text() == "App.tsx, line 2"

    maquette.write("App.tsx", COUNTER.replace("Count {", "Sum {"))
    maquette.wait_for_text("Sum 1")
    maquette.wait_for_state("ready")
    assert not preview.old.isVisible()
    assert not preview.failure.isVisible()
    maquette.press("Reload")
    maquette.wait_for_text("Sum 0")


def test_a_throw_after_mount_shows_its_line_and_retry_starts_again(maquette):
    maquette.create(COUNTER.replace("setCount(0)", "count.a.b"))
    maquette.click("#reset")
    maquette.wait_for_state("runtime-failed")
    assert maquette.view.preview.failure.source.text() == "App.tsx, line 14"
    maquette.press("Retry")
    maquette.wait_for_state("ready")


def test_an_endless_loop_is_ended_and_the_window_lives(maquette, monkeypatch):
    maquette.create(showing("Fine"))
    maquette.wait_for_state("ready")
    renderer = psutil.Process(maquette.view.preview.sandbox.page().renderProcessPid())
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 2.5)
    maquette.write("App.tsx", "for (;;);" + showing("Stuck"))
    maquette.press("Code")
    assert "Stuck" in maquette.in_editor("editor.getValue()")
    maquette.wait_for_state("runtime-failed")
    assert "stopped responding" in maquette.view.preview.failure.message.text()
    maquette.wait(lambda: not renderer.is_running())
    monkeypatch.undo()
    maquette.write("App.tsx", showing("Again"))
    maquette.wait_for_state("ready")


def test_a_mended_loop_is_not_blamed_on_the_mend(maquette):
    maquette.create(showing("Fine"))
    maquette.wait_for_state("ready")
    run = maquette.view.preview.sandbox.run
    maquette.write("App.tsx", "for (;;);" + showing("Stuck"))
    maquette.wait(lambda: run.program.revision == 2)
    maquette.write("App.tsx", showing("Mended"))
    maquette.wait_for_state("ready")
    maquette.wait_for_text("Mended")


def test_a_dead_renderer_is_a_runtime_failure_that_retry_mends(maquette):
    counted(maquette)
    psutil.Process(maquette.view.preview.sandbox.page().renderProcessPid()).kill()
    maquette.wait_for_state("runtime-failed")
    maquette.press("Retry")
    maquette.wait_for_state("ready")
    maquette.wait_for_text("Count 0")


def test_app_code_never_starts_in_another_runtime(maquette, monkeypatch):
    identity = Program.identity.fget
    monkeypatch.setattr(
        Program, "identity", property(lambda p: identity(p).model_copy(update={"runtime": "x"}))
    )
    monkeypatch.setattr(limits, "HANDSHAKE_SECONDS", 2)
    maquette.create(with_effect("console.log('started')"))
    maquette.wait_for_state("runtime-failed")
    assert "did not answer" in maquette.view.preview.failure.message.text()
    assert maquette.view.panel.console.texts() == []


def test_ready_means_rendered_also_behind_the_code_tab(maquette):
    maquette.create(showing("First"))
    maquette.press("Code")
    maquette.wait_for_state("ready")
    maquette.write(
        "App.tsx",
        'import { useState } from "react";\n'
        "export default function App() { const [n, set] = useState(0);\n"
        "if (n < 3) requestAnimationFrame(() => set(n + 1)); return n < 3 ? null : <p>Painted</p> }",
    )
    maquette.wait_for_state("ready")
    assert maquette.in_app("document.body.innerText") == "Painted"
    maquette.write("App.tsx", THROWS)
    maquette.wait_for_state("runtime-failed")


def test_publish_catches_a_crash_that_kept_state_hid(maquette):
    maquette.create("window.left = [];" + showing("{left.length} first"))
    maquette.wait_for_state("ready")
    maquette.write("App.tsx", showing("{left.length} second"))
    maquette.wait_for_text("0 second")
    maquette.press("Publish")
    maquette.wait_for_state("runtime-failed")
    sheet = maquette.wait(QApplication.activeModalWidget)
    maquette.wait(lambda: "The app does not run" in sheet.lines)
    assert not sheet.confirm.isEnabled()
    sheet.reject()
    assert maquette.top_bar.standing.text() == "Not published"


def test_a_theme_change_reaches_the_running_app(maquette):
    counted(maquette)
    maquette.write("App.tsx", COUNTER.replace("bg-slate-50", "bg-white dark:bg-black"))
    seen = "[getComputedStyle(document.querySelector('main')).backgroundColor, matchMedia('(prefers-color-scheme: dark)').matches]"
    maquette.wait(lambda: maquette.in_app(seen) == ["rgb(255, 255, 255)", False])
    maquette.shell.services.theme.choose("dark")
    maquette.wait(lambda: maquette.in_app(seen) == ["rgb(0, 0, 0)", True])
    maquette.wait_for_text("Count 1")


def test_the_console_shows_text_and_survives_a_flood(maquette):
    maquette.create(
        with_effect(
            "console.warn('<b>%s</b>', 'hi', { a: [1] }); for (let i = 0; i < 1e5; i++) console.log(i)"
        )
    )
    console = maquette.view.panel.console
    maquette.wait(lambda: any("too fast" in line for line in console.texts()))
    assert console.texts()[0] == "<b>hi</b> {a: [1]}"
    maquette.wait_for_state("ready")


def test_confirm_asks_the_designer(maquette):
    def answer():
        if dialog := QApplication.activeModalWidget():
            asked.append(dialog.message.text())
            dialog.reject()

    asked = []
    clock = QTimer(interval=20, timeout=answer)
    clock.start()
    maquette.create('const sure = confirm("<i>Sure?</i>");' + showing("{sure ? 'Yes' : 'No'}"))
    maquette.wait_for_state("ready")
    clock.stop()
    assert (asked, maquette.in_app("document.body.innerText")) == (["<i>Sure?</i>"], "No")
