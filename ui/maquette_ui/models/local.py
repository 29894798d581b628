"""Offers the model servers that are running on this computer."""

import asyncio
from collections.abc import Callable
from functools import partial

from maquette.agent import servers
from maquette.agent.providers import Endpoint
from maquette.settings import ModelChoice
from maquette_ui.look.widgets import Button, Frame, Icon, Label, Line, clear, column, row
from maquette_ui.tasks import Tasks


class LocalServers(Frame):
    def __init__(self, tasks: Tasks, use: Callable[[ModelChoice], None]) -> None:
        super().__init__()
        self._tasks = tasks
        self._use = use
        self._rows = column()
        self.setLayout(self._rows)

    def look(self) -> None:
        self._tasks.run(self, lambda: asyncio.run(servers.running_here()), self._found)

    def _found(self, running: dict[str, tuple[str, list[str]]]) -> None:
        clear(self._rows)
        for name, (url, models) in running.items():
            words = column(Label(f"{name} is running", "strong"), Line(models[0], "small"), gap=1)
            use = Button(f"Use {name}", partial(self._choose, url, models[0]))
            line = row(Icon("circle-check", "success"), words, use, gap=10, margins=(12, 8, 8, 8))
            line.setStretch(1, 1)
            self._rows.addWidget(Frame("card", line))

    def _choose(self, url: str, model: str) -> None:
        self._tasks.run(
            self,
            lambda: asyncio.run(servers.with_room(Endpoint("compatible", model, url))),
            lambda name: self._use(ModelChoice(provider="compatible", model=name, base_url=url)),
        )
