"""What an app expects of a browser, in the real window."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from tests.support.apps import showing, with_effect
from tests.support.real_tailwind import compare

STORES = """import { use } from "react";
const kept = window.storage.get("w").then((found) => found?.value);
const save = () => { localStorage.l = "é\\ud800"; sessionStorage.s = 2; window.storage.set("w", 3); location.reload() };
export default () => <button onClick={save}>kept {escape([localStorage.l, sessionStorage.s, use(kept)].join("-"))}.</button>;"""
ROUTES = """import { BrowserRouter, Link, Route, Routes, useNavigate, useParams, useSearchParams } from "react-router-dom";
const Item = () => { const go = useNavigate();
  return <button onClick={() => go(-1)}>Item {useParams().id} {useSearchParams()[0].get("q")} {window.location.pathname}</button> };
export default () => <BrowserRouter><Routes>
  <Route path="/" element={<p>Start <Link id="link" to="/items/7?q=x">go</Link> <a id="plain" href="/items/8">go</a></p>} />
  <Route path="/items/:id" element={<Item />} />
</Routes></BrowserRouter>;"""


def clicking(code):
    return f"export default () => <button onClick={{(event) => {{ {code} }}}}>Go</button>;"


@pytest.fixture
def on_dialog():
    """Answers the next modal dialog, which blocks the test's own code while it is open."""
    clock = QTimer(interval=20)

    def arm(answer):
        def look():
            if dialog := QApplication.activeModalWidget():
                clock.stop()
                clock.timeout.disconnect()
                answer(dialog)

        clock.timeout.connect(look)
        clock.start()

    yield arm
    clock.stop()


def choosing(path):
    def answer(dialog):
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return answer


def test_storage_outlives_a_restart_is_the_apps_own_and_can_be_reset(maquette):
    maquette.create(STORES)
    maquette.click("button")
    maquette.wait_for_text("kept %E9%uD800-2-3.")
    maquette.restart()
    maquette.wait_for_text("kept %E9%uD800-2-3.")
    maquette.press("Reset data")
    maquette.wait_for_text("kept --.")
    maquette.press("Undo")
    maquette.wait_for_text("kept %E9%uD800-2-3.")
    maquette.create(STORES, "Another")
    maquette.wait_for_text("kept --.")


def test_a_check_never_touches_the_previews_data(maquette):
    maquette.create(
        "localStorage.runs = Number(localStorage.runs ?? 0) + 1;" + showing("Run {localStorage.runs}")
    )
    maquette.wait_for_text("Run 1")
    maquette.publish()
    maquette.wait(lambda: "Published" in maquette.top_bar.standing.text())
    maquette.press("Reload")
    maquette.wait_for_text("Run 2")


def test_a_path_router_goes_forward_and_back(maquette):
    maquette.create(ROUTES)
    maquette.click("#link")
    maquette.wait_for_text("Item 7 x /items/7")
    maquette.click("button")
    maquette.click("#plain")
    maquette.wait_for_text("Item 8 /items/8")
    assert maquette.view.preview.state == "ready"


def test_a_form_submits_and_a_prompt_is_answered(maquette, on_dialog):
    maquette.create(
        "export default () => <form onSubmit={(e) => e.target.append(prompt('Name?', 'A'))}><button>Go</button></form>;"
    )
    on_dialog(lambda dialog: (dialog.field.setText(dialog.field.text() + "nswer"), dialog.accept()))
    maquette.click("button")
    maquette.wait_for_text("Answer")
    assert maquette.view.preview.state == "ready"


def test_the_clipboard_is_written_on_a_click_and_never_unasked(maquette):
    QApplication.clipboard().setText("mine")
    maquette.create(
        'navigator.clipboard.writeText("unasked"); console.log("tried");'
        + clicking('navigator.clipboard.writeText("é copied")')
    )
    maquette.wait(lambda: maquette.view.panel.console.texts())
    assert QApplication.clipboard().text() == "mine"
    maquette.click("button")
    maquette.wait(lambda: QApplication.clipboard().text() == "é copied")


def test_the_older_way_to_copy_works(maquette):
    maquette.create(clicking('getSelection().selectAllChildren(event.target); document.execCommand("copy")'))
    maquette.click("button")
    maquette.wait(lambda: QApplication.clipboard().text() == "Go")


@pytest.mark.parametrize(
    "address", ['URL.createObjectURL(new Blob(["a,b"]))', '"data:text/csv,a,b"', '"/static/a.csv"']
)
def test_a_download_goes_through_a_save_dialog(maquette, on_dialog, tmp_path, address):
    code = f'const a = Object.assign(document.createElement("a"), {{ href: {address}, download: "a.csv" }}); a.click(); URL.revokeObjectURL(a.href)'
    maquette.create({"App.tsx": clicking(code), "static/a.csv": "a,b"})
    on_dialog(choosing(tmp_path / "saved é.csv"))
    maquette.click("button")
    maquette.wait(lambda: "Saved" in maquette.shell.services.toast.message.text())
    assert (tmp_path / "saved é.csv").read_text() == "a,b"
    assert maquette.view.preview.state == "ready"


def test_a_file_input_reads_the_chosen_file(maquette, on_dialog, tmp_path):
    (tmp_path / "in.txt").write_text("From disk")
    maquette.create(
        'export default () => <input type="file" onChange={async (e) => document.body.append(await e.target.files[0].text())} />;'
    )
    on_dialog(choosing(tmp_path / "in.txt"))
    maquette.click("input")
    maquette.wait_for_text("From disk")


def test_a_link_opens_outside_only_after_asking(maquette, on_dialog, monkeypatch):
    opened, asked = [], []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    maquette.create(
        showing(
            '<a href="https://bank@example.invalid/a" target="_blank">Link</a> <b onClick={() => window.open("file:///etc/hostname")}>File</b>'
        )
    )
    maquette.click("b")
    on_dialog(lambda dialog: (asked.append(dialog.message.text()), dialog.reject()))
    maquette.click("a")
    maquette.wait(lambda: asked)
    assert (asked, opened) == (["https://example.invalid/a"], [])
    on_dialog(lambda dialog: dialog.accept())
    maquette.click("a")
    maquette.wait(lambda: opened == ["https://example.invalid/a"])


def test_a_bar_asks_about_a_host(maquette):
    maquette.create(with_effect('new Image().src = "https://pictures.invalid/a.png"'))
    maquette.wait_for_state("ready")
    bar = maquette.view.preview.blocked
    maquette.wait(bar.isVisible)
    assert "wants to connect to pictures.invalid" in bar.message.text()
    assert bar.message.textFormat() == Qt.TextFormat.PlainText


def test_styles_are_those_of_real_tailwind_3_also_after_an_edit(maquette):
    classes = [
        "container",
        "border",
        "ring",
        "shadow-sm",
        "blur-sm",
        "rounded-sm",
        "bg-red-500",
        "bg-opacity-25",
        "p-8",
        "p-2",
        "px-1",
        "md:p-3",
        "space-y-4",
        "w-15",
        "divide-y",
        "text-sm",
        "leading-9",
        "lg:text-xl",
        "flex-grow",
        "-rotate-3",
        "bg-gradient-to-r",
        "from-sky-400",
        "to-[#123]/50",
        "[&>b]:italic",
        "!m-1",
        "m-5",
        "grid-cols-[1fr_auto]",
        "prose",
        "prose-lg",
        "outline-none",
    ]

    def page(names):
        return showing(
            "".join(
                f'<span className="{" ".join(names[n:])}"><b>a</b><b className="mt-1">b</b></span>'
                for n in range(len(names))
            )
        )

    maquette.create(page(classes[::2]))
    maquette.wait_for_state("ready")
    maquette.write("App.tsx", page(classes))
    maquette.wait_for_state("ready")
    found = compare(maquette)
    assert found["elements"] == 3 * len(classes) + 1
    assert not found["differences"], found["differences"][0]


def test_an_app_written_only_for_light_stays_light(maquette):
    card = "getComputedStyle(document.querySelector('.bg-card') ?? document.body).backgroundColor"
    maquette.shell.services.theme.choose("dark")
    maquette.create('import { Card } from "@/components/ui/card"; export default () => <Card>A</Card>;')
    maquette.wait(lambda: maquette.in_app(card) == "rgb(255, 255, 255)")
    maquette.write(
        "App.tsx",
        'import { Card } from "@/components/ui/card"; export default () => <Card className="dark:p-1">A</Card>;',
    )
    maquette.wait(lambda: maquette.in_app(card) == "rgb(10, 10, 10)")
