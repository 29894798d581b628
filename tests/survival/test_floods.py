import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from maquette import limits
from tests.support.apps import showing, with_effect


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    """On a slow machine the heartbeat would end a flood before the guard that is being tested."""
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 60)
    monkeypatch.setattr(limits, "RENDER_SECONDS", 60)


def still_works(maquette):
    maquette.write("App.tsx", showing("Calm"))
    maquette.wait_for_text("Calm")


@pytest.mark.parametrize(
    ("flood", "words"),
    [
        ("const held = []; setInterval(() => held.push(new Uint8Array(2e7).fill(1)), 10)", "MB of memory"),
        (
            "const text = 'x'.repeat(15e6); for (let n = 0; n < 8; n++) fetch('https://a.example', { headers: { text } }).catch(() => {})",
            "sent more than",
        ),
    ],
    ids=["memory", "messages"],
)
def test_an_app_that_takes_too_much_is_closed_with_the_reason(maquette, monkeypatch, flood, words):
    monkeypatch.setattr(limits, "PREVIEW_BYTES", (700 if "memory" in words else 2_000) * limits.MB)
    maquette.create(with_effect(flood))
    maquette.wait(lambda: words in maquette.preview.failure.message.text())
    still_works(maquette)


def test_a_flood_of_large_writes_is_gathered_and_the_last_is_kept(maquette):
    maquette.create(
        with_effect(
            "let n = 0; const timer = setInterval(() => { localStorage.a = ++n + 'x'.repeat(4e6); if (n === 60) clearInterval(timer) })"
        )
    )
    maquette.wait(lambda: maquette.view.app.data.areas["local"].get('"a"', "").startswith('"60x'))
    assert maquette.preview.state == "ready"


def test_a_flood_of_messages_and_lines_leaves_the_app_and_the_window_running(maquette):
    maquette.create(
        with_effect(
            "let n = 0; const timer = setInterval(() => { for (let i = 0; i < 500; i++) { parent.postMessage({ i }, '*');"
            " console.error('x'.repeat(900), i); if (i < 20) new Image().src = `https://h${i}.example/${n}` }"
            " if (++n === 3) { clearInterval(timer); localStorage.over = 1 } })"
        )
    )
    maquette.wait(lambda: maquette.storage)
    assert maquette.view.panel.console.count() <= 500
    still_works(maquette)


def test_an_endless_run_of_dialogs_can_be_stopped(maquette):
    def answer():
        if dialog := QApplication.activeModalWidget():
            seen.append(dialog)
            maquette.press("OK" if len(seen) < 3 else "Stop the app")

    seen, clock = [], QTimer(interval=20, timeout=answer)
    clock.start()
    maquette.create(with_effect("setTimeout(() => { for (;;) alert('Again') })"))
    maquette.wait(lambda: "was stopped" in maquette.preview.failure.message.text())
    clock.stop()
    still_works(maquette)
