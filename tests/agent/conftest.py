from contextlib import closing
from types import SimpleNamespace

import pytest

from maquette.agent.ask import Ask
from maquette.agent.providers import choice_from
from maquette.home import Home
from maquette.studio import Studio


@pytest.fixture
def studio(renderer):
    def render(program, watch, design=False, **more):
        """Only an app that makes a request is watched."""
        fetches = any("fetch(" in module.code for module in program.code.modules.values())
        return renderer.render(program, watch * fetches, **more)

    quick = SimpleNamespace(
        render=render,
        visit=renderer.visit,
    )
    with closing(Studio(Home(), quick, lambda _: None)) as opened:
        yield opened


@pytest.fixture
def ask(qtbot, studio, app, server):
    def turn(prompt="an app", model=None, meanwhile=lambda: None, url=None, **more):
        url = url or (server.url if (model or "").startswith(("anthropic", "google")) else f"{server.url}/v1")
        result = studio.chat(app.id).send(Ask(prompt, **more), choice_from(model, url))
        meanwhile()
        qtbot.waitUntil(result.done, timeout=60_000)
        return result.result()

    return turn
