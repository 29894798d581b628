import json

import pytest

from maquette.agent.context import REMOVED
from maquette.source.selection import Selection
from maquette_ui.testing.model import Answer, call, write
from tests.support.apps import COUNTER, THROWS, build, showing, with_effect

ROWS = "".join(
    f'      <p className="px-4 py-2 text-sm text-slate-600">Row number {n} of the list</p>\n'
    for n in range(180)
)


def large(version):
    return f"export default function App() {{\n  return (\n    <main>\n      <h1>Version {version}</h1>\n{ROWS}    </main>\n  );\n}}\n"


def wire(request):
    """Tools, system prompt and messages, in the order that a provider caches them."""
    parts = [request.get(name) for name in ("tools", "system", "messages")]
    # Anthropic's marker says where to cache, and is not part of what is cached.
    return json.dumps(parts).replace(', "cache_control": {"type": "ephemeral", "ttl": "5m"}', "")


@pytest.mark.parametrize(("provider", "turns"), [(None, 30), ("anthropic", 4)])
def test_a_long_chat_stays_small_and_its_prefix_never_changes(ask, app, server, provider, turns):
    build(app, {"App.tsx": large(0)})
    assert len(large(0)) > 15_000
    previous = None
    for turn in range(1, turns + 1):
        # Each turn handles the whole file. One that only reads it is far quicker, and leaves as much behind.
        writes = turn in (1, 2, turns - 1, turns)
        server.will(
            write(large(turn)) if writes else call("read_file", path="App.tsx"),
            f"The heading now says version {turn}, and everything else is as it was.",
        )
        ending = ask(f"Change the heading to version {turn}, and keep the list.", provider).ending
        assert ending == ("changed" if writes else "unchanged")
        first, last = map(wire, server.requests[-2:])
        assert (first.count(REMOVED), first.count("Row number 7 "), first.count("</draft>")) == (
            turn - 1,
            1,
            1,
        )
        assert len(last) / 3 < 20_000  # no tokenizer in use needs a token for fewer than three bytes of this
        if previous:
            assert first.startswith(previous[: previous.index('"<draft>')])
        previous = last


def test_the_context_has_hand_edits_errors_assets_and_the_selection(ask, app, server):
    server.will(write(COUNTER), "Done.", "I see.", "I see.")
    ask()
    build(app, {"App.tsx": THROWS, "static/logo.svg": "<svg/>", "docs/brief.md": "Secret plans"})
    ask(selection=Selection(file="App.tsx", line=3, column=10, tag="p", source="<p>{user.name}</p>"))
    told = server.last_told()
    for expected in (
        "const user = null",
        "RUNTIME ERROR",
        "/static/logo.svg",
        "docs/brief.md",
        '"line":3',
        "someone else",
    ):
        assert expected in told
    assert "Secret plans" not in told
    build(app, {"App.tsx": with_effect('console.error("Out of ink")')})
    ask()
    assert "Console error: Out of ink" in server.last_told()


def test_a_large_app_sends_what_matters_and_an_unread_file_is_not_overwritten(ask, app, server):
    files = {
        f"parts/Part{n:03}.tsx": f"export function Part{n}() {{}}\n// {'filler ' * 300}\n" for n in range(120)
    }
    build(app, {**files, "App.tsx": showing("Hi"), "z/Pricing.tsx": "export const plans = 'three';"})
    last = "parts/Part119.tsx"
    server.will(write("export {};", last), call("read_file", path=last), write("export {};", last), "Done.")
    states = [item.state for item in ask("Change the pricing").items if item.kind == "edit"]
    context = json.dumps(server.requests[0]["messages"][-1])
    assert len(context) < 60_000
    assert "plans = 'three'" in context
    assert f"{last} (2 lines) Part119" in context
    assert states == ["refused", "ready"]


def test_at_the_context_limit_starting_fresh_needs_no_model_and_keeps_the_old_chat(ask, app, server, studio):
    server.will(
        "An old answer.", Answer("This model's maximum context length is 8192 tokens", status=400), "Hello."
    )
    ask("an old request")
    assert ask("one too many").items[-1].action == "start-fresh"
    studio.chat(app.id).start_fresh()
    assert len(server.requests) == 2
    ask("a new request")
    assert "an old request" not in json.dumps(server.requests[-1])
    assert studio.chat(app.id).items()[0].text == "an old request"
