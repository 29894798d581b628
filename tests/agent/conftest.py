from contextlib import closing

import pytest
from PySide6.QtCore import QEvent

from maquette.agent.providers import choice_from
from maquette.home import Home
from maquette.studio import Studio
from maquette_ui.tasks import Tasks
from maquette_ui.web.renderer import HiddenRenderer


@pytest.fixture(scope="module")
def renderer(qapp):
    with closing(Tasks()) as tasks, closing(HiddenRenderer(tasks)) as hidden:
        yield hidden
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def studio(renderer):
    with closing(Studio(Home(), lambda program, _: renderer.render(program, 0), lambda _: None)) as opened:
        yield opened


@pytest.fixture
def ask(qtbot, studio, app, server):
    def turn(prompt="an app", model=None, meanwhile=lambda: None):
        url = server.url if model in ("anthropic", "google") else f"{server.url}/v1"
        result = studio.chat(app.id).send(prompt, choice_from(model, url))
        meanwhile()
        qtbot.waitUntil(result.done, timeout=60_000)
        return result.result()

    return turn
