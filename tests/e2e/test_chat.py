import hashlib
import threading

from PySide6.QtWidgets import QApplication

from maquette.agent.items import Prompt, Reply
from maquette_ui.chat.cards import EditCard
from maquette_ui.chat.prose import Prose
from maquette_ui.testing.model import Answer, Loopback, Quiet, edit, write
from tests.support.apps import BROKEN, COUNTER, THROWS, showing
from tests.support.window import drop


def cards(maquette, kind):
    return [card for card in maquette.view.chat.log.cards.values() if isinstance(card, kind)]


def test_the_model_is_shown_each_failure_and_repairs_it(chatting, server):
    server.will(write(BROKEN), write(THROWS), write(COUNTER), "Done.")
    chatting.say("a counter")
    chatting.wait_for_turn()
    told = [request["messages"][-1]["content"] for request in server.requests]
    assert told[1] == (
        "COMPILATION FAILED\nApp.tsx:2:13\n"
        "1 | export default function App() {\n2 |   const a = ;\n  |             ^\n"
        '3 |   return <p>{a}</p>;\n4 | }\nUnexpected ";"'
    )
    assert told[2].startswith("RUNTIME ERROR\nApp.tsx:3:")
    results = [card.accessibleName().partition(": ")[2] for card in cards(chatting, EditCard)]
    assert results == ["Did not compile", "Hit an error", "Runs"]
    chatting.wait_for_text("Count 0")


def test_text_streams_as_inert_markdown_and_stop_applies_nothing(chatting, server):
    hold = threading.Event()
    server.will(write(COUNTER, text="**Bold** <h1>raw</h1> ![a](file:///etc/hostname)", hold=hold))
    chatting.create(showing("Before"))
    chatting.say("<i>change</i> it")
    chatting.wait(lambda: any("Writing" in card.result.text() for card in cards(chatting, EditCard)))
    [reply] = cards(chatting, Prose)
    assert reply.toPlainText().startswith("Bold <h1>raw</h1>")
    assert "<img" not in reply.toHtml()
    chatting.press("Stop")
    chatting.wait_for_turn()
    hold.set()
    assert "Not applied" in cards(chatting, EditCard)[0].result.text()
    assert (chatting.draft / "App.tsx").read_text() == showing("Before")


def test_a_failed_request_can_be_tried_again_and_unsent_words_are_kept(chatting, server):
    server.will(Answer("Bad day", status=400), write(COUNTER), "Done.")
    chatting.say("a counter")
    chatting.wait_for_turn()
    chatting.view.chat.composer.field.setPlainText("half a thought")
    chatting.press("Try again")
    chatting.wait_for_text("Count 0")
    chatting.wait_for_turn()
    chatting.restart()
    chatting.wait(lambda: chatting.view.chat.composer.field.toPlainText() == "half a thought")


def test_a_long_chat_opens_at_its_end(maquette):
    record = maquette.shell.studio.create("Long")
    transcript = maquette.shell.studio.chat(record.id).transcript
    for number in range(500):
        transcript.put(Prompt(text=f"Question {number}"))
        transcript.put(Reply(text=f"Answer {number}"))
    maquette.shell.open(record.id)
    log = maquette.view.chat.log
    maquette.wait(lambda: log.verticalScrollBar().value() == log.verticalScrollBar().maximum() > 0)
    maquette.wait(lambda: len(log.cards) == 40 and log.earlier.isVisible())
    maquette.press("Show earlier messages")
    maquette.wait(lambda: len(log.cards) == 80)


def test_without_a_keyring_the_dialog_says_so_and_the_key_touches_no_file(maquette):
    maquette.press("Choose a model")
    maquette.press("Anthropic")
    page = maquette.shell.services.models.dialog.services["anthropic"]
    maquette.wait(lambda: "held in memory" in page.note.text())
    maquette.press("Use this model")
    maquette.wait(lambda: "no key for Anthropic" in page.note.text())
    page.key.setText("made-up-key")
    maquette.press("Use this model")
    maquette.wait(lambda: maquette.shell.studio.settings.read().model)
    assert not any(b"made-up-key" in file.read_bytes() for file in maquette.home.rglob("*") if file.is_file())


def test_the_built_in_model_downloads_in_one_click_and_resumes(maquette, monkeypatch):
    model, starts = b"GGUF" + bytes(range(256)) * 400, []

    class Hub(Quiet):
        def do_GET(self):
            starts.append(start := int(self.headers["Range"][6:-1]))
            self.begin(
                206, Content_Length=len(model) - start, X_Linked_Etag=hashlib.sha256(model).hexdigest()
            )
            self.wfile.write(model[start:] if start else model[:50_000])

    with Loopback(Hub) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        models = maquette.shell.services.models
        maquette.press("Choose a model")
        maquette.press("Download")
        maquette.wait(lambda: "interrupted" in models.dialog.builtin.problem.text())
        assert 400 < models.dialog.builtin.bar.value() < 600
        maquette.press("Resume")
        choice = maquette.wait(lambda: models.choice)
    assert starts == [0, 49_999]
    assert choice.provider == "builtin"
    assert (maquette.home / "models" / models.dialog.builtin.offer.file).read_bytes() == model


def test_a_turn_has_a_diff_and_is_undone_in_one_step(chatting, server):
    chatting.create(COUNTER)
    server.will(edit("Add one", "Plus"), edit("    Reset", "    Zero"), "Done.")
    chatting.say("rename the buttons")
    chatting.wait_for_text("Zero")
    chatting.press("Changes")
    dialog = chatting.wait(QApplication.activeModalWidget)
    assert "-          Add one\n+          Plus" in dialog.view.text.toPlainText()
    chatting.press("Close")
    chatting.press("Undo this turn", chatting.window)
    chatting.wait_for_text("Add one\nReset")
    chatting.press("Redo this turn")
    chatting.wait_for_text("Plus\nZero")


def test_an_error_that_takes_a_click_gets_a_fix_button(chatting, server):
    chatting.create("export default () => <button onClick={() => window.nothing.here}>Go</button>;")
    server.will(write(COUNTER), "Fixed.")
    chatting.click("button")
    chatting.press("Fix")
    chatting.wait_for_text("Count 0")
    assert "RUNTIME ERROR" in str(server.requests[0]["messages"][-1])


def test_what_is_pasted_dropped_or_shared_is_attached_and_outlives_a_restart_and_a_retry(
    chatting, server, tmp_path
):
    chatting.create(COUNTER)
    chatting.wait_for_state("ready")
    (tmp_path / "brief é.md").write_text("Make it teal")
    QApplication.clipboard().setImage(chatting.window.grab().toImage())
    chatting.view.chat.composer.field.paste()
    drop(chatting.window, tmp_path / "brief é.md")
    chatting.press("Share preview")
    chatting.wait(lambda: len(chatting.view.chat.composer.tray.uploads) == 3)
    chatting.restart()
    chatting.wait(lambda: len(chatting.view.chat.composer.tray.uploads) == 3)
    server.will(Answer("Busy", status=400), "Seen.")
    chatting.say("like this")
    chatting.press("Try again")
    chatting.wait(lambda: cards(chatting, Prose))
    assert str(server.requests[1]).count("data:image/png") == 2
    assert not chatting.view.chat.composer.tray.uploads
    assert (chatting.draft / "docs" / "brief é.md").read_text() == "Make it teal"
    chatting.press("Add pasted.png to the app’s files")
    chatting.wait((chatting.draft / "static" / "pasted.png").exists)


def test_a_full_context_offers_a_fresh_start_with_the_message_kept(chatting, server):
    server.will(Answer("prompt is too long", status=400))
    chatting.say("one more thing")
    chatting.wait_for_turn()
    chatting.press("Start fresh", chatting.view.chat.log)
    chatting.wait(lambda: chatting.view.chat.composer.field.toPlainText() == "one more thing")
    assert [item.kind for item in chatting.view.chat.log.items.values()] == ["prompt", "notice", "fresh"]


def test_a_running_ollama_is_listed_tested_and_used_in_one_click(maquette, server, monkeypatch):
    monkeypatch.setattr("maquette.agent.servers.LOCAL_SERVERS", {"Ollama": f"{server.url}/v1"})
    server.pages = {
        "/api/version": {"version": "1"},
        "/api/create": {"status": "success"},
        "/api/show": {"parameters": "num_ctx 8192"},
    }
    server.will("OK")
    maquette.press("Choose a model")
    maquette.press("Another server")
    page = maquette.shell.services.models.dialog.services["compatible"]
    page.url.setText(f"{server.url}/v1")
    maquette.press("List models")
    maquette.wait(lambda: page.names.count() == 1)
    maquette.press("Test connection")
    maquette.wait(lambda: "context is 8,192 tokens" in page.note.text())
    maquette.press("Use Ollama")
    assert maquette.wait(lambda: maquette.shell.services.models.choice).model == "scripted-maquette"
    assert server.posted["/api/create"]["parameters"] == {"num_ctx": 32_768}
