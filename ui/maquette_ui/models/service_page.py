"""The address, model and key of a hosted provider or a compatible server."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit

from maquette.agent.providers import SERVICES, Models, address
from maquette.errors import explain
from maquette.settings import ModelChoice, Provider
from maquette_ui.look.widgets import STRETCH, Button, Frame, Label, column, restyle, row
from maquette_ui.tasks import Tasks

IN_KEYRING = "The key is stored in this computer’s keyring."
IN_MEMORY = "This computer has no keyring that Maquette can use, so the key is held in memory until you quit."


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
        service = SERVICES.get(provider)
        self._told_of_memory = False
        self.url = QLineEdit(self, placeholderText="http://localhost:11434/v1")
        self.url.setVisible(not service)
        self.model = QLineEdit(service.model if service else "")
        self.model.setPlaceholderText(service.model if service else "The server’s first model")
        self.key = QLineEdit(
            echoMode=QLineEdit.EchoMode.Password, placeholderText="" if service else "If it needs one"
        )
        self.note = Label(role="small", wrap=True)
        self.confirm = Button("Use this model", self._submit, "primary")
        about = (
            f"Your messages and the app’s code are sent to {name}."
            if service
            else "Ollama, LM Studio, llama.cpp, or any server that speaks OpenAI’s Chat Completions."
        )
        layout = column(Label(name, "heading"), Label(about, "muted", wrap=True), 4, margins=24)
        fields = {"Address": self.url, "Model": self.model, "API key": self.key}
        for title, field in list(fields.items())[bool(service) :]:
            field.setAccessibleName(title)
            field.returnPressed.connect(self._submit)
            layout.addLayout(column(Label(title, "strong"), field, gap=4, margins=(0, 4, 0, 0)))
        layout.addWidget(self.note)
        layout.addLayout(column(STRETCH, row(STRETCH, Button("Cancel", cancel), self.confirm)), 1)
        self.setLayout(layout)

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

    def _submit(self) -> None:
        choice, key = self._choice(), self.key.text().strip()

        def store() -> bool:
            kept = self._models.keys.put(address(choice), key) if key else True
            self._models.endpoint(choice)
            return kept

        def stored(kept: bool) -> None:
            self.key.clear()
            # A keyring that is there but locked shows itself only now.
            if kept or self._told_of_memory:
                self._use(choice)
            else:
                self._found((False, True))

        self._tasks.run(self, store, stored, self._refuse)

    def _refuse(self, error: Exception) -> None:
        self._say(explain(error), "danger")

    def _say(self, text: str, tone: str) -> None:
        self.note.setText(text)
        restyle(self.note, tone=tone)
