"""The address, model and key of a hosted provider or another server."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidget

from maquette.agent import servers
from maquette.agent.connection import try_out
from maquette.agent.providers import OUTSIDE, SERVICES, Endpoint, Models, address
from maquette.errors import explain
from maquette.settings import ModelChoice, Provider
from maquette_ui.look.widgets import STRETCH, Button, Frame, Label, column, restyle, row
from maquette_ui.models.local import LocalServers
from maquette_ui.tasks import Tasks

IN_KEYRING = "The key is stored in this computer’s keyring."
IN_MEMORY = "This computer has no keyring that Maquette can use, so the key is held in memory until you quit."
# What it is, an example of its address, and what it uses when no model is named.
OTHERS: dict[Provider, tuple[str, str, str]] = {
    "compatible": (
        "Any server that speaks OpenAI’s Chat Completions. Ollama gets a second name for the model,"
        " with a larger context; it takes no space.",
        "http://localhost:11434/v1",
        "The server’s first model",
    ),
    "contract": (
        "Your own backend, which is posted the action contract.",
        "http://localhost:8000/design",
        "",
    ),
    "mcp": (
        "An MCP server with a tool that speaks the action contract.",
        "http://localhost:8000/mcp, or a command",
        "The first that takes a prompt and sources",
    ),
}


class ServicePage(Frame):
    def __init__(
        self,
        provider: Provider,
        name: str,
        models: Models,
        tasks: Tasks,
        use: Callable[[ModelChoice], None],
        cancel: Callable[[], None],
    ) -> None:
        super().__init__()
        self._provider = provider
        self._models = models
        self._tasks = tasks
        self._use = use
        self._told_of_memory = False
        service = SERVICES.get(provider)
        sent = f"Your messages and the app’s code are sent to {name}, which may also search the web."
        about, example, default = (sent, "", service.model) if service else OTHERS[provider]
        self.url = QLineEdit(self, placeholderText=example)
        self.model = QLineEdit(default if service else "", self, placeholderText=default)
        self.key = QLineEdit(
            echoMode=QLineEdit.EchoMode.Password, placeholderText="" if service else "If it needs one"
        )
        self.names = QListWidget()
        self.names.setAccessibleName("Models")
        self.names.setProperty("role", "card")
        self.names.currentTextChanged.connect(lambda chosen: self.model.setText(chosen or self.model.text()))
        self.local = LocalServers(tasks, use)
        self.note = Label(role="small", wrap=True)
        test = Button("Test", lambda: self._ask(try_out, self._worked))
        test.setAccessibleName("Test connection")
        self._checks = Frame("", row(test))
        listing = Button("List models", lambda: self._ask(servers.model_names, self._listed))

        layout = column(Label(name, "heading"), Label(about, "muted", wrap=True), self.local, margins=24)
        fields = {
            "Address": self.url,
            "API key": self.key,
            "Tool" if provider == "mcp" else "Model": self.model,
        }
        for title, field in fields.items():
            field.setAccessibleName(title)
            field.returnPressed.connect(self._submit)
            if field.placeholderText() or field is self.key:
                line = row(field, listing) if field is self.model and provider not in OUTSIDE else field
                layout.addLayout(column(Label(title, "strong"), line, gap=4, margins=(0, 4, 0, 0)))
            else:
                field.hide()
        layout.addWidget(self.names, 10)
        layout.addWidget(self.note)
        self.confirm = Button("Use this model", self._submit, "primary")
        layout.addLayout(
            column(STRETCH, row(self._checks, STRETCH, Button("Cancel", cancel), self.confirm)), 1
        )
        self.setLayout(layout)
        self.names.hide()

    def fill(self, choice: ModelChoice) -> None:
        self.url.setText(choice.base_url or "")
        self.model.setText(choice.model)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        choice, keys = self._choice(), self._models.keys
        known = choice.base_url or self._provider in SERVICES
        self._tasks.run(
            self,
            lambda: (keys.has_keyring(), bool(known and self._models.key(choice))),
            self._found,
            self._refuse,
        )
        if self._provider == "compatible":
            self.local.look()

    def _choice(self) -> ModelChoice:
        service = SERVICES.get(self._provider)
        model = self.model.text().strip() or (service.model if service else "")
        return ModelChoice(provider=self._provider, model=model, base_url=self.url.text().strip() or None)

    def _found(self, found: tuple[bool, bool]) -> None:
        has_keyring, has_key = found
        self._told_of_memory = not has_keyring
        self._say(IN_KEYRING if has_keyring else IN_MEMORY, "muted" if has_keyring else "warning")
        if has_key:
            self.key.setPlaceholderText("Leave empty to use the key that is already set")

    def _ask[T](
        self, question: Callable[[Endpoint], Coroutine[Any, Any, T]], then: Callable[[T], None]
    ) -> None:
        choice, key = self._choice(), self.key.text()
        self._say("Connecting…", "muted")
        self._checks.setEnabled(False)
        self._tasks.run(
            self, lambda: asyncio.run(question(self._models.endpoint(choice, key))), then, self._refuse
        )

    def _worked(self, words: str) -> None:
        self._say(words, "success")

    def _listed(self, names: list[str]) -> None:
        self.names.clear()
        self.names.addItems(names)
        self.names.setVisible(bool(names))
        self._say(f"It has {len(names)} model{'s' * (len(names) != 1)}.", "muted")

    def _submit(self) -> None:
        choice, key = self._choice(), self.key.text().strip()

        def store() -> tuple[bool, str]:
            endpoint = self._models.endpoint(choice, key)
            kept = self._models.keys.put(address(choice), key) if key else True
            may_be_ollama = choice.provider == "compatible" and choice.model
            return kept, asyncio.run(servers.with_room(endpoint)) if may_be_ollama else choice.model

        def stored(result: tuple[bool, str]) -> None:
            self.key.clear()
            # A keyring that is there but locked shows itself only now.
            if result[0] or self._told_of_memory:
                self._use(choice.model_copy(update={"model": result[1]}))
            else:
                self._found((False, True))

        self._tasks.run(self, store, stored, self._refuse)

    def _refuse(self, error: Exception) -> None:
        self._say(explain(error), "danger")

    def _say(self, text: str, tone: str) -> None:
        self._checks.setEnabled(True)
        self.note.setText(text)
        restyle(self.note, tone=tone)
