"""Moves a key out of the code."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from maquette import publishing
from maquette.app import App
from maquette.source.keylike import Key
from maquette_ui.look.sheet import Sheet
from maquette_ui.look.widgets import Button, Label, column
from maquette_ui.services import Services

ABOUT = (
    "The key moves to this computer’s keyring, and is blanked in the history and the chat."
    " The code gets a placeholder."
)


class SecretSheet(Sheet):
    def __init__(self, parent: QWidget, services: Services, app: App, key: Key) -> None:
        super().__init__(parent, "Make it a secret", 460)
        self.name, self.hosts = QLineEdit(key.name), QLineEdit(placeholderText="api.example.com")
        body = column(Label(ABOUT, "muted", wrap=True), gap=6, margins=16)
        for title, field in (("Name", self.name), ("The hosts that may be sent it", self.hosts)):
            field.setAccessibleName(title)
            body.addLayout(column(Label(title, "strong"), field, gap=4, margins=(0, 6, 0, 0)))

        def move() -> None:
            work = partial(
                publishing.make_secret,
                app,
                key,
                self.name.text().strip(),
                self.hosts.text().replace(",", " ").split(),
            )
            services.tasks.run(self, work, lambda _: self.accept(), self.complain)

        self.present(body, Button("Cancel", self.reject), Button("Move the key", move, "primary"))
        services.tasks.run(
            self,
            partial(publishing.likely_hosts, app, key),
            lambda hosts: self.hosts.setText(", ".join(hosts)),
        )
