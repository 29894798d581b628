from PySide6.QtTest import QTest

from maquette_ui.testing.model import write
from tests.support.apps import COUNTER

COLOUR = "getComputedStyle(document.querySelector('h1')).color"


def test_describe_watch_edit_publish_and_reopen(maquette, server):
    server.will(write(COUNTER, text="I will make a **counter**."), "It counts, and Reset goes back to zero.")

    maquette.say("a counter with a reset button")
    dialog = maquette.wait(lambda: maquette.shell.services.models.dialog)
    maquette.press("Another server")
    QTest.keyClicks(dialog.services["compatible"].url, f"{server.url}/v1")
    maquette.press("Use this model")
    maquette.wait_for_turn()
    maquette.wait_for_text("Count 0")
    assert maquette.top_bar.title.text() == "Counter"
    assert "builds and renders" in server.last_told()

    for count in (1, 2):
        maquette.click("#add")
        maquette.wait_for_text(f"Count {count}")
    red = maquette.in_app(COLOUR)
    maquette.press("Side by side")
    maquette.type_over("red-500", "sky-600")
    maquette.wait(lambda: maquette.in_app("!!document.querySelector('.text-sky-600')"))
    blue = maquette.in_app(COLOUR)
    assert blue not in (red, "rgb(0, 0, 0)")
    assert "Count 2" in maquette.in_app("document.body.innerText")

    maquette.publish()
    maquette.wait(lambda: maquette.top_bar.standing.text() == "Published as version 1")

    maquette.restart()
    maquette.wait_for_text("Count 0")
    assert maquette.in_app(COLOUR) == blue
    assert maquette.top_bar.standing.text() == "Published as version 1"
    items = list(maquette.wait(lambda: maquette.view.chat.log.items).values())
    assert [item.kind for item in items] == ["prompt", "reply", "edit", "reply", "receipt"]
    assert items[0].text == "a counter with a reset button"
    assert items[2].state == "ready"
