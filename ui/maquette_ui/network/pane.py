"""An app's secrets, the hosts that it may reach, its use of the model, and its requests."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIntValidator, QShowEvent
from PySide6.QtWidgets import QLineEdit

from maquette import events
from maquette.app import App
from maquette.host.net.access import Secret
from maquette.host.net.approvals import Verdict, looks_private
from maquette.host.net.declarations import Wants, wants_of
from maquette_ui.app.lines import Lines
from maquette_ui.look.beside import Beside
from maquette_ui.look.widgets import (
    STRETCH,
    Button,
    Frame,
    Icon,
    Label,
    Line,
    clear,
    column,
    restyle,
    row,
    scrolling,
)
from maquette_ui.services import Services

REDRAW_MS = 100
STANDINGS: dict[Verdict | None, tuple[str, str]] = {
    "public": ("Allowed", "success"),
    "private": ("Allowed, as a private address", "success"),
    "denied": ("Blocked", "danger"),
    None: ("Named in the code", "muted"),
}


class _Facts(NamedTuple):
    secrets: list[Secret]
    hosts: dict[str, Verdict | None]
    cap: int | None
    calls: int


class NetworkPane(Frame):
    def __init__(self, services: Services, app: App, reload: Callable[[], None]) -> None:
        super().__init__("surface")
        self.values: dict[str, QLineEdit] = {}
        self._services = services
        self._app = app
        self._network = app.network
        self._reload = reload
        self._facts: _Facts | None = None
        self._secrets, self._hosts = column(), column()
        self.cap, self._calls = QLineEdit(placeholderText="Ask"), Label(role="small")
        self.cap.setAccessibleName("Model calls a day")
        self.cap.setValidator(QIntValidator(0, 100_000, self))
        self.cap.setFixedWidth(80)
        self.cap.editingFinished.connect(self._set_cap)
        model = Frame(
            "card", row(Label("Calls a day", "strong"), self._calls, STRETCH, self.cap, margins=(12, 8, 8, 8))
        )
        self.log = Lines("Requests", services.theme)
        sections = [
            (
                "Secrets",
                "Values stay in this computer’s keyring. The app only ever has a placeholder.",
                self._secrets,
            ),
            ("Hosts", "Nothing gets out unless you allow its host.", self._hosts),
            (
                "Your model",
                "How often the app may ask the model that you chose. Zero blocks it.",
                column(model),
            ),
        ]
        parts = [
            column(Label(title, "title"), Label(about, "muted", wrap=True), 2, body, gap=4)
            for title, about, body in sections
        ]
        requests = Frame(
            "side",
            column(
                row(Label("Requests", "title"), margins=(16, 16, 16, 4)),
                self.log,
                gap=0,
                margins=(1, 0, 0, 0),
            ),
        )
        main = scrolling(Frame("", column(*parts, STRETCH, gap=24, margins=16)))
        self.setLayout(column(Beside(main, requests, 420, 0.3, after=True)))
        self._soon = QTimer(self, interval=REDRAW_MS, singleShot=True)
        self._soon.timeout.connect(self._read)
        for kind in (events.NetworkChanged, events.Summarised):
            services.bus.listen(
                self, kind, app.id, lambda _: None if self._soon.isActive() else self._soon.start()
            )

    def showEvent(self, _: QShowEvent) -> None:
        self._read()

    def _read(self) -> None:
        if self.isVisible():
            self._services.tasks.run(self, partial(_facts_of, self._app), self._show)
            self.log.wipe("The app has made no request since Maquette started.")
            for each in reversed(list(self._network.log)):
                level = "log" if each.result[:1] in "23Cf" else "warning"
                self.log.add(level, f"{each.time:%H:%M:%S} {each.method} {each.address}\n{each.result}")

    def _show(self, facts: _Facts) -> None:
        known, self._facts = self._facts, facts
        if not known or known.secrets != facts.secrets:
            typed = {name: field.text() for name, field in self.values.items()}
            clear(self._secrets)
            self.values = {}
            for secret in facts.secrets:
                self._secrets.addWidget(self._secret_card(secret, typed.get(secret.name, "")))
            if not facts.secrets:
                self._secrets.addWidget(
                    _nothing("The app declares no secret. Ask the chat to use an API with a key.")
                )
        if not known or known.hosts != facts.hosts:
            clear(self._hosts)
            for host, verdict in facts.hosts.items():
                self._hosts.addWidget(self._host_card(host, verdict))
            if not facts.hosts:
                self._hosts.addWidget(_nothing("The app has asked for no host."))
        if not self.cap.hasFocus():
            self.cap.setText("" if facts.cap is None else str(facts.cap))
        self._calls.setText(f"{facts.calls} used today")

    def _secret_card(self, secret: Secret, typed: str) -> Frame:
        field = self.values[secret.name] = QLineEdit(typed, echoMode=QLineEdit.EchoMode.Password)
        field.setAccessibleName(secret.name)
        field.setPlaceholderText("Type a new value to replace it" if secret.has_value else "Paste the value")

        def save() -> None:
            if value := field.text():
                field.clear()
                self._change(lambda: self._network.set_secret(secret, value))

        field.returnPressed.connect(save)
        buttons = [_named(Button("Save", save), f"Save {secret.name}")]
        if secret.has_value and secret.unapproved:
            approve = partial(self._change, partial(self._network.approve, secret.name, secret.hosts))
            buttons.append(Button("Approve the new hosts", approve, "primary"))
        if secret.has_value:
            remove = partial(self._change, partial(self._network.remove_secret, secret.name))
            buttons.append(Button(f"Remove {secret.name}", remove, "quiet", "trash-2", icon_only=True))
        wanting = "Needs approval" if secret.has_value else "Keyring locked" if secret.locked else "Not set"
        state = Label(wanting if secret.problem else "Set", "pill")
        restyle(state, tone="warning" if secret.problem else "success")
        hosts = ", ".join(
            host + " (new)" * (secret.has_value and host in secret.unapproved) for host in secret.hosts
        )
        about = " ".join(
            filter(
                None,
                [
                    secret.description and f"{secret.description.rstrip('.')}.",
                    f"Sent only to {hosts}." if hosts else "The code names no host for it.",
                ],
            )
        )
        head = row(Icon("key-round"), Label(secret.name, "strong"), STRETCH, state)
        return Frame("card", column(head, Label(about, "small", wrap=True), row(field, *buttons), margins=12))

    def _host_card(self, host: str, verdict: Verdict | None) -> Frame:
        state = Label(STANDINGS[verdict][0], "small")
        restyle(state, tone=STANDINGS[verdict][1])
        wanted: Verdict | None = (
            None if verdict in ("public", "private") else "private" if looks_private(host) else "public"
        )
        words = {None: "Revoke", "private": "Allow the private address", "public": "Allow"}[wanted]
        button = Button(
            words, partial(self._change, partial(self._network.approvals.decide, host, wanted), reload=True)
        )
        line = row(
            column(Line(host, "strong"), state, gap=1),
            _named(button, f"{words} {host}"),
            margins=(12, 8, 8, 8),
        )
        line.setStretch(0, 1)
        return Frame("card", line)

    def _set_cap(self) -> None:
        digits = "".join(filter(str.isdecimal, self.cap.text()))
        self._change(partial(self._network.approvals.cap_model, int(digits) if digits else None))

    def _change(self, work: Callable[[], object], *, reload: bool = False) -> None:
        def changed(kept: object) -> None:
            self._network.changed()
            if kept is False:
                self._services.toast.say(
                    f"{self._network.keys.obstacle}, so the secret is held only until you quit.", stays=True
                )
            if reload:
                self._reload()

        self._services.tasks.run(self, work, changed)


def _facts_of(app: App) -> _Facts:
    approvals, wants = app.network.approvals, wants_of(app.draft.history.head())
    secrets = app.network.secrets(Wants(app.declared_secrets()))
    hosts: dict[str, Verdict | None] = {**dict.fromkeys(sorted(wants.hosts)[:50]), **approvals.hosts()}
    return _Facts(secrets, hosts, approvals.model_cap(), approvals.model_calls())


def _named(button: Button, name: str) -> Button:
    button.setAccessibleName(name)
    return button


def _nothing(words: str) -> Frame:
    return Frame("outline", column(Label(words, "small", wrap=True), margins=12))
