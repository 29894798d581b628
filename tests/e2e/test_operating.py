"""History, publishing, data and the network, in the window."""

import json

from PySide6.QtWidgets import QApplication

from maquette.host.messages import Stored
from maquette.workspace.events import Divide
from tests.support.apps import showing

STORED = """import { useStored } from "maquette";
function Echo() { return <i>{useStored("count", 0)[0]}</i>; }
export default function App() {
  const [count, setCount] = useStored("count", 0);
  return <button onClick={() => setCount((n) => n + 1)}>Count {count} <Echo /></button>;
}"""
CALLER = """import { useState } from "react";
import { ai, secret } from "maquette";
const key = secret("weather_key", { description: "From your account", hosts: ["HOST"] });
export default function App() {
  const [text, setText] = useState("");
  const stream = async () => {
    for await (const piece of (await fetch("http://HOST/stream")).body.pipeThrough(new TextDecoderStream())) setText((t) => t + piece);
  };
  const post = async () => {
    const response = await fetch("http://HOST/x", { method: "POST", body: "hello é", headers: { "x-key": key } });
    setText(`${response.status} ${await response.text()}`);
  };
  const think = () => ai.complete("Name a bakery").then(setText, (error) => setText(error.message));
  return <><button id="stream" onClick={stream}>1</button> <button id="post" onClick={post}>2</button> <button id="ai" onClick={think}>3</button><p>{text}</p></>;
}"""


def page(maquette, mode):
    maquette.press(mode.capitalize())
    return maquette.view.stage.pages[mode]


def test_a_request_waits_for_approval_streams_and_can_be_revoked(maquette, api):
    maquette.create(CALLER.replace("HOST", api.host))
    maquette.click("#stream")
    maquette.wait(maquette.preview.blocked.isVisible)
    assert api.seen == []
    maquette.press("Allow the private address")
    maquette.wait_for_text("first")
    api.go_on.set()
    maquette.wait_for_text("first second")
    maquette.click("#post")
    maquette.press("Set the secret")
    network = maquette.view.stage.pages["network"]
    maquette.wait(lambda: network.values.get("weather_key")).setText("made-up-value")
    maquette.press("Save weather_key")
    maquette.wait_for_text("201")
    assert (api.seen[1]["headers"]["x-key"], api.seen[1]["body"]) == ("made-up-value", "hello é")
    assert "made-up-value" not in maquette.in_app("document.body.innerText")
    maquette.wait(lambda: any("POST" in line for line in network.log.texts()))
    maquette.press(f"Revoke {api.host}")
    maquette.wait(lambda: not maquette.view.app.network.approvals.hosts())
    maquette.press("Preview")
    maquette.wait(
        lambda: (
            maquette.preview.state == "ready"
            and "201" not in (maquette.in_app("document.body.innerText") or "201")
        )
    )
    maquette.click("#stream")
    maquette.press("Block")
    maquette.wait_for_state("runtime-failed")
    assert len(api.seen) == 2


def test_pictures_scripts_and_sheets_load_once_their_host_is_allowed(maquette, api):
    code = f"""import "./a.css";
    document.head.append(Object.assign(document.createElement("script"), {{ src: "{api.url}/a.js" }}));
    export default () => <h1><img src="{api.url}/a.png" alt="" /><p className="bg-[url('{api.url}/a.png?class')]">Hi</p></h1>;"""
    maquette.create({"App.tsx": code, "a.css": f'@import url("{api.url}/a.css");'})
    maquette.press("Allow the private address")
    loaded = "[window.library, document.images[0]?.naturalWidth, document.images[0] && getComputedStyle(document.querySelector('h1')).color]"
    maquette.wait(lambda: maquette.in_app(loaded) == ["loaded", 40, "rgb(1, 2, 3)"])
    maquette.wait(lambda: {"/a.png?class", "/a.png?from-css"} <= {each["path"] for each in api.seen})


def test_an_app_uses_the_model_after_approval_and_under_a_cap(chatting, server):
    server.will("Crumbs")
    chatting.create(CALLER.replace("HOST", "a.test"))
    chatting.click("#ai")
    chatting.wait(chatting.preview.blocked.isVisible)
    assert server.requests == []
    chatting.press("Allow")
    chatting.wait_for_text("Crumbs")
    assert server.requests[0]["messages"] == [{"role": "user", "content": "Name a bakery"}]
    chatting.view.app.network.approvals.cap_model(1)
    chatting.click("#ai")
    chatting.wait_for_text("used its 1 calls")


def test_the_data_tab_edits_clears_exports_and_imports(maquette, tmp_path):
    maquette.create(STORED)
    maquette.click("button")
    maquette.wait_for_text("Count 1 1")
    data = page(maquette, "data")
    maquette.wait(lambda: data.value.toPlainText() == "1")
    data.value.insertPlainText("4")
    maquette.press("Save", data)
    maquette.wait_for_text("Count 41 41")
    data.export_to(file := tmp_path / "data é.json")
    maquette.wait(file.exists)
    maquette.press("Clear the data")
    maquette.wait_for_text("Count 0")
    maquette.press("Published")
    data.import_from(file)
    maquette.wait(lambda: maquette.view.app.published_store.read()["local"] == {'"count"': '"41"'})
    assert json.loads(file.read_text())["local"] == {"count": "41"}
    assert maquette.view.app.data.areas["local"] == {}


def test_an_old_revision_is_run_restored_and_undone_alone(maquette):
    maquette.create({"App.tsx": showing("One"), "a.ts": "1"})
    maquette.write("App.tsx", showing("Two"))
    maquette.write("a.ts", "2")
    history = page(maquette, "history")

    def choose(revision):
        ids = maquette.wait(
            lambda: (
                [m.last.id for m in history.entries.moments][:1] == [maquette.preview.revision]
                and [m.last.id for m in history.entries.moments]
            )
        )
        history.list.setCurrentIndex(history.entries.index(ids.index(revision)))

    choose(1)
    maquette.wait(lambda: history.sandbox.run.program and history.sandbox.run.program.revision == 1)
    maquette.wait(lambda: maquette.in_app("document.body?.innerText", history.sandbox) == "One")
    maquette.wait(lambda: (picture := history.entries.picture(1)) and picture.width())
    choose(2)
    maquette.press("Undo this change")
    maquette.wait_for_text("One")
    assert (maquette.draft / "a.ts").read_text() == "2"
    choose(2)
    maquette.press("Restore")
    maquette.wait_for_text("Two")
    assert (maquette.draft / "a.ts").read_text() == "1"


def test_the_dialog_publishes_only_what_it_showed_and_what_runs_on_the_published_data(maquette):
    def review():
        maquette.press("Publish", maquette.window)
        sheet = maquette.wait(QApplication.activeModalWidget)
        return maquette.wait(lambda: sheet.review and sheet)

    maquette.create(showing("One"))
    maquette.publish()
    app = maquette.view.app
    maquette.write("App.tsx", CALLER.replace("HOST", "a.test"))
    sheet = review()
    assert {"weather_key has no value.", "a.test"} <= set(sheet.lines)
    maquette.write("App.tsx", showing("{JSON.parse(localStorage.items ?? '[]').length}"))
    sheet.note.setText("A note")
    maquette.press("Publish")
    maquette.wait(lambda: "draft changed" in sheet.problem.text() and sheet.review)
    app.published_store.write(Stored(area="local", cleared=False, items={'"items"': '"null"'}))
    maquette.press("Publish")
    maquette.wait(lambda: "with the published app’s data" in sheet.problem.text())
    assert app.draft.versions.published().number == 1
    app.published_store.write(Stored(area="local", cleared=True, items={}))
    maquette.press("Publish")
    maquette.wait(lambda: not QApplication.activeModalWidget())
    assert app.draft.versions.published().note == "A note"
    maquette.top_bar.share.versions()
    maquette.press("Make version 1 live")
    maquette.wait(lambda: maquette.top_bar.standing.text() == "Changed since version 1")
    maquette.press("Unpublish")
    maquette.wait(lambda: maquette.top_bar.standing.text() == "Not published")


LATER = """import { useState } from "react";
import content from "./content.json";
export default function App() {
  const [open, setOpen] = useState(false);
  return <main className="bg-card dark:text-white"><button onClick={() => setOpen(true)}>Open</button>
    {open && <><p className={content.look} /><p className="after:content-['→']" />
      <div dangerouslySetInnerHTML={{ __html: '<p class="pt-7">' }} /></>}
  </main>;
}"""
LOOKS = """[...document.querySelectorAll("html, main, p")].map((each) => {
  const { backgroundColor, color, paddingTop } = getComputedStyle(each);
  return [backgroundColor, color, paddingTop, getComputedStyle(each, "::after").content];
})"""


def test_the_published_app_has_the_previews_styles_in_the_dark_and_after_a_click(maquette):
    maquette.create({"App.tsx": LATER, "content.json": '{"look": "bg-lime-300"}'})
    maquette.publish()
    maquette.shell.services.theme.choose("dark")
    draft = maquette.preview.sandbox
    maquette.shell.desk.dispatch(Divide("right", kind="published"))
    player = maquette.wait(lambda: getattr(maquette.shell.desk.pane.content, "player", None))

    def looks(sandbox):
        maquette.wait(
            lambda: (
                maquette.in_app(
                    "document.querySelector('.dark button')?.click() ?? document.querySelectorAll('p').length",
                    sandbox,
                )
                == 3
            )
        )
        return maquette.in_app(LOOKS, sandbox)

    assert looks(draft)[0][0] == "rgb(10, 10, 10)"
    assert looks(player.sandbox) == looks(draft)


def test_a_key_in_the_code_stops_the_dialog_and_stays_where_there_is_no_keyring(maquette):
    maquette.create(code := f'const key = "sk-ant-{"a1" * 16}";\n{showing("Hi")}')
    maquette.press("Publish")
    sheet = maquette.wait(QApplication.activeModalWidget)
    maquette.press("Make it a secret")
    assert not sheet.confirm.isEnabled()
    asking = QApplication.activeModalWidget()
    maquette.wait(lambda: asking.hosts.text() == "api.anthropic.com")
    maquette.press("Move the key")
    maquette.wait(lambda: "no keyring" in asking.problem.text())
    assert (maquette.draft / "App.tsx").read_text() == code
    asking.reject()
    sheet.reject()
