"""Asks, one thing at a time, about what a running app wants from outside."""

from collections.abc import Callable
from functools import partial

from maquette.errors import Refused
from maquette.host.net.access import Network
from maquette.host.net.approvals import MODEL_CALLS, host_name, looks_private
from maquette.host.net.messages import Blocked
from maquette_ui.look.widgets import Button, Frame, Icon, Label, row
from maquette_ui.tasks import Tasks


class AskingBar(Frame):
    """With no network, as for a file that is not an app, it only tells."""

    def __init__(self, tasks: Tasks, network: Network | None, reload: Callable[[], None]) -> None:
        super().__init__("caution")
        self.show_secrets: Callable[[], None] | None = None
        self.has_failed: Callable[[], bool] = lambda: False
        self._tasks = tasks
        self._network = network
        self._reload = reload
        self._waiting: dict[tuple[str, str], Blocked] = {}
        self._needs_reload = False
        self.message = Label(wrap=True)
        self.allow, self.block = (
            Button("Allow", partial(self._decide, True), "primary"),
            Button("Block", partial(self._decide, False)),
        )
        self._dismiss = Button("Dismiss", self._next, "quiet", "x", icon_only=True)
        layout = row(
            Icon("globe", "warning"),
            self.message,
            self.block,
            self.allow,
            self._dismiss,
            margins=(12, 6, 8, 6),
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.hide()

    def add(self, blocked: Blocked) -> None:
        if network := self._network:
            self._tasks.run(self, partial(_still_open, network, blocked), self._queue)
        else:
            self._queue(
                blocked.model_copy(update={"needs": "nothing", "reason": "Only an app can use the network."})
            )

    def review(self) -> None:
        """A question may have been answered elsewhere."""
        if network := self._network:
            for key, blocked in self._waiting.items():
                if blocked.needs != "nothing":
                    self._tasks.run(
                        self, partial(_still_open, network, blocked), partial(self._reviewed, key)
                    )

    def reset(self) -> None:
        self._waiting.clear()
        self.hide()

    def _reviewed(self, key: tuple[str, str], blocked: Blocked | None) -> None:
        if blocked is None and key in self._waiting:
            del self._waiting[key]
            self._draw()

    def _queue(self, blocked: Blocked | None) -> None:
        if blocked:
            key = (blocked.host, blocked.needs)
            if key not in self._waiting or blocked.kind != "request":
                self._waiting[key] = blocked
            self._draw()

    def _draw(self) -> None:
        blocked = next(iter(self._waiting.values()), None)
        self.setVisible(blocked is not None)
        if blocked is None:
            if self._needs_reload:
                self._needs_reload = False
                self._reload()
            return
        questions = {
            "host": f"This app wants to connect to {blocked.host}, and could send it anything that it has.",
            "private": f"This app wants to connect to {blocked.host}, on this computer or its network.",
            "model": f"This app wants to use your model, up to {MODEL_CALLS} times a day.",
        }
        asks = blocked.needs in questions
        self.message.setText(questions.get(blocked.needs, f"Blocked: {blocked}"))
        self.allow.label(
            "Allow the private address"
            if blocked.needs == "private"
            else "Allow"
            if asks
            else "Set the secret"
        )
        self.allow.setVisible(asks or (blocked.needs == "secret" and self.show_secrets is not None))
        self.block.setVisible(asks)
        self._dismiss.setVisible(not asks)

    def _next(self) -> None:
        self._waiting.pop(next(iter(self._waiting), ("", "")), None)
        self._draw()

    def _decide(self, allowed: bool) -> None:
        key, blocked = next(iter(self._waiting.items()))
        if blocked.needs == "secret" and self.show_secrets:
            self.show_secrets()
        elif network := self._network:
            # A request waits for the answer, but a picture or a script has already failed.
            self._needs_reload |= allowed and (blocked.kind != "request" or self.has_failed())
            self._tasks.run(
                self, partial(_record, network, blocked, allowed), lambda _: self._reviewed(key, None)
            )


def _still_open(network: Network, blocked: Blocked) -> Blocked | None:
    """The question as it should be put, unless it has been answered."""
    if blocked.needs == "model":
        return blocked if network.approvals.model_cap() is None else None
    if blocked.needs == "nothing":
        return None if network.approvals.hosts().get(blocked.host) == "denied" else blocked
    try:
        host = host_name(blocked.host)
    except Refused:
        return None
    if blocked.needs == "secret":
        return blocked
    verdict, private = network.approvals.hosts().get(host), blocked.needs == "private" or looks_private(host)
    if verdict is None or (private and verdict == "public"):
        return blocked.model_copy(update={"host": host, "needs": "private" if private else "host"})
    return None


def _record(network: Network, blocked: Blocked, allowed: bool) -> None:
    if blocked.needs == "model":
        network.approvals.cap_model(MODEL_CALLS * allowed)
    else:
        network.approvals.decide(
            blocked.host, "denied" if not allowed else "private" if blocked.needs == "private" else "public"
        )
    network.changed()
