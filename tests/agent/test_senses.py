import base64
import io
import json
import re

import pytest
from PIL import Image
from PySide6.QtGui import QPainter, QPdfWriter

from maquette.agent.attachments import Upload, from_file
from maquette.errors import Refused
from maquette.publishing import publish
from maquette_ui.testing.model import Answer, call, edit, write
from tests.support.apps import COUNTER, build, showing

PROVIDERS = [None, "anthropic", "openai", "google"]
FORM = """import { useState } from "react";
export default function App() {
  const [items, setItems] = useState([]);
  const [item, setItem] = useState(""), add = () => { localStorage.setItem("seen", "yes"); setItems([...items, item]); };
  return <form action={add}>
    <label>Item <input value={item} onChange={(e) => setItem(e.target.value)} /></label><ul>{items.map((item) => <li key={item}>{item}</li>)}</ul>
    <button>Add</button>
    <button type="button" onClick={() => fetch("ADDRESS", { method: "POST", body: "1" }).catch(() => {})}>Send</button>
    <button type="button" onClick={() => items.missing.length}>Break</button>
  </form>;
}"""


def picture(size=(64, 32)):
    Image.new("RGB", size, "tomato").save(output := io.BytesIO(), "PNG")
    return output.getvalue()


def pictures(request):
    found = re.findall(r"iVBORw0KGgo[\w+/=-]+", json.dumps(request))
    return [
        Image.open(io.BytesIO(base64.b64decode(each, "-_" if re.search("[-_]", each) else None))).size
        for each in found
    ]


@pytest.mark.parametrize("provider", PROVIDERS)
def test_each_provider_is_shown_attached_pictures_and_what_it_looks_at(ask, app, server, provider):
    build(app, {"App.tsx": COUNTER})
    server.will(call("look", width=390), "Fine.", "Fine.")
    ask(model=provider, uploads=[Upload("screenshot", "Preview.png", picture((3136, 100)))])
    assert pictures(server.requests[1]) == [(1568, 50), (390, 844)]
    assert re.search(r"- heading \W+Count 0\W+n *- button \W+Add one", json.dumps(server.requests[1]))
    ask("again", provider)
    assert pictures(server.requests[2]) == []


def test_a_model_that_cannot_see_goes_on_without_the_picture_and_the_chat_says_so(ask, server):
    server.will(Answer("image input is not supported", status=400), "Fine.")
    result = ask(uploads=[Upload("picture", "logo.png", picture())])
    assert pictures(server.requests[1]) == []
    assert any("cannot see pictures" in item.text for item in result.items if item.kind == "notice")


def test_interact_keeps_state_on_scratch_storage_and_sends_nothing(ask, app, server):
    build(app, {"App.tsx": FORM.replace("ADDRESS", f"{server.url}/send")})
    typing = [
        {"action": "type", "role": "textbox", "name": "Item", "text": "{Milk}"},
        {"action": "press", "text": "Enter"},
    ]
    clicks = [{"action": "click", "name": "Send"}, {"action": "click", "role": "button", "name": "Absent"}]
    server.will(call("interact", steps=typing), call("interact", steps=clicks), "Fine.")
    assert ask().ending == "unchanged"
    for expected in ("text: {Milk}", "BLOCKED", "Step 2 could not be done"):
        assert expected in server.last_told()
    assert (len(server.requests), app.data.areas["local"]) == (3, {})


def test_a_crash_that_the_model_caused_and_saw_cannot_be_called_a_success(ask, server):
    crash = call("interact", steps=[{"action": "click", "name": "Break"}])
    server.will(write(FORM), crash, "It all works!", edit("items.missing", "items"), crash, "Now it does.")
    assert ask().ending == "changed"
    assert server.requests[3]["messages"][-1]["content"].startswith("RUNTIME ERROR\nApp.tsx:9")
    assert "The page now" in server.last_told()


def test_an_attached_picture_becomes_an_asset_only_when_the_app_uses_it(ask, app, server):
    uploads = [
        Upload("picture", name, picture((size, 9)))
        for size, name in enumerate(["Mon logo (é).PNG", "sketch.png"], 5)
    ]
    server.will("Noted.", write(showing('<img src="/static/mon-logo-é.png" />')), "Done.")
    ask(uploads=uploads)
    assert "/static/mon-logo-é.png" in server.last_told()
    assert ask("use the logo").outcome.console == []
    assert app.build()[1].assets.keys() == {"/static/mon-logo-é.png", "/mon-logo-é.png"}


def test_documents_are_read_and_never_published(ask, app, server, tmp_path, off_gui):
    with QPainter(writer := QPdfWriter(str(tmp_path / "brief é.pdf"))) as painter:
        painter.drawText(500, 500, "Tangerine")
    del writer
    (tmp_path / "prices.csv").write_bytes("\ufeffplan,price\r\nPró,9\r\n".encode())
    version = off_gui(lambda: publish(app))
    server.will(
        Answer(calls=[("read_file", {"path": f"docs/{n}"}) for n in ("brief é.pdf", "prices.csv")]), "Read."
    )
    ask(uploads=[from_file(tmp_path / "brief é.pdf"), from_file(tmp_path / "prices.csv")])
    assert [m["content"] for m in server.requests[1]["messages"][-2:]] == ["Tangerine", "plan,price\nPró,9\n"]
    assert (app.summary().state, off_gui(lambda: publish(app)), app.build()[1].assets) == (
        "published",
        version,
        {},
    )
    assert "docs/prices.csv" in app.revert()[1].tree


@pytest.mark.parametrize(
    ("name", "why"), [("a.pdf", "damaged"), ("a.png", "damaged"), ("a.txt", "UTF-8"), ("a.exe", "Attach a")]
)
def test_a_bad_attachment_is_refused_with_its_cause(tmp_path, name, why):
    (tmp_path / name).write_bytes(b"\xff\xfe not what it claims")
    with pytest.raises(Refused, match=why):
        from_file(tmp_path / name)


@pytest.mark.parametrize("provider", PROVIDERS[1:])
def test_a_search_shows_its_sources(ask, server, provider):
    server.will(Answer("It is sunny.", found="https://example.com/weather"))
    [sources] = [item for item in ask(model=provider).items if item.kind == "sources"]
    assert re.search("web_search|googleSearch", json.dumps(server.requests[0]["tools"]))
    assert [link.url for link in sources.links] == ["https://example.com/weather"]


def test_an_account_without_search_still_works(ask, server):
    server.will(Answer("Web search is not enabled for this organization", status=400), "Hello.")
    assert ask(model="anthropic").ending == "unchanged"
    assert "web_search" not in json.dumps(server.requests[1]["tools"])
