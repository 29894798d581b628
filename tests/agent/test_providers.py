import asyncio
import logging
import socket

import pytest

from maquette.agent import servers
from maquette.agent.connection import try_out
from maquette.agent.providers import Endpoint
from maquette_ui.testing.model import Answer, write
from tests.support.apps import COUNTER, build, showing

PROVIDERS = [None, "anthropic", "openai", "google"]
KEY = "made-up-key-1234"


def address(server, provider):
    return server.url if provider in ("anthropic", "google") else f"{server.url}/v1"


@pytest.mark.parametrize("provider", PROVIDERS)
def test_each_failure_is_plain_and_can_be_retried_and_never_shows_the_key(
    ask, studio, server, provider, caplog
):
    caplog.set_level(logging.DEBUG)
    studio.models.keys.put(address(server, provider), KEY)
    for status, words, action in [
        (401, "did not accept the key", "choose-model"),
        (429, "limiting requests", "retry"),
        (529, "overloaded", "retry"),
    ]:
        server.answers[:] = [Answer(f"No: {KEY}", status=status)] * 5
        notice = ask(model=provider).items[-1]
        assert (words in notice.text, notice.action, KEY in notice.text) == (True, action, False)
    assert KEY in server.headers[-1]
    assert KEY not in caplog.text
    assert not any(
        KEY.encode() in file.read_bytes() for file in studio.home.path.rglob("*") if file.is_file()
    )


@pytest.mark.parametrize("provider", PROVIDERS)
def test_no_network_is_said_plainly(ask, provider):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        notice = ask(model=provider, url=f"http://127.0.0.1:{deaf.getsockname()[1]}").items[-1]
    assert ("The connection to 127.0.0.1" in notice.text, notice.action) == (True, "retry")


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_write_at_the_token_limit_is_not_applied_and_its_tokens_are_counted(ask, app, server, provider):
    server.will(write(COUNTER, at_limit=True, tokens=(10_000, 1_000)))
    result = ask(model=provider)
    assert ("length limit" in result.items[-1].text, app.draft.sync().revision) == (True, 1)
    assert result.items[-2].spending.startswith("10,000 tokens in, 1,000 out")
    assert result.usage.cost == (pytest.approx(0.045) if provider == "anthropic" else None)


@pytest.mark.parametrize("provider", PROVIDERS)
def test_each_provider_lists_its_models_and_passes_the_connection_test(server, provider):
    endpoint = Endpoint(provider or "compatible", "scripted", address(server, provider), KEY)
    server.will("OK")
    assert asyncio.run(servers.model_names(endpoint)) == ["scripted"]
    assert asyncio.run(try_out(endpoint)).startswith("scripted answered in")


@pytest.mark.parametrize(
    "pages",
    [
        {
            "/api/version": {"version": "0.24.0"},
            "/api/show": {"capabilities": ["completion", "tools"]},
            "/api/generate": {},
            "/api/ps": {"models": [{"name": "scripted:latest", "context_length": 2048}]},
        },
        {"/api/v0/models": {"data": [{"id": "scripted", "type": "llm", "loaded_context_length": 2048}]}},
    ],
    ids=["Ollama", "LM Studio"],
)
def test_a_prompt_that_a_local_server_would_cut_is_not_sent(ask, app, server, pages):
    server.pages = pages
    build(app, {"App.tsx": showing("word " * 2_000)})
    assert "gives it 2,048 tokens" in ask().items[-1].text
    assert server.requests == []


def test_a_small_context_gets_the_short_guide_and_the_sources_that_fit(ask, app, server):
    shown = {"parameters": "num_ctx 4096", "capabilities": ["tools"]}
    server.pages = {"/api/version": {"version": "0"}, "/api/show": shown}
    build(app, {f"part{n}.ts": f"export const part{n} = '{'word ' * 400}';" for n in range(7)})
    server.will(f"```tsx App.tsx\n{COUNTER}```")
    assert (ask().ending, "tools" in server.requests[0]) == ("changed", False)


def test_an_answer_to_a_prompt_that_was_cut_is_not_used(ask, app, server):
    before = build(app, {"App.tsx": showing("word " * 5_000)})
    server.will(write(COUNTER, tokens=(4_096, 200)))
    assert "read only 4,096 tokens" in ask().items[-1].text
    assert app.build()[1] is before
