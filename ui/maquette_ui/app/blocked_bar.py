"""The bar that says what an app wanted from the internet."""

from maquette.host.messages import Blocked
from maquette_ui.look.widgets import Button, Frame, Icon, Line, row, tooltip


class BlockedBar(Frame):
    def __init__(self) -> None:
        super().__init__("caution")
        self._hosts: dict[str, list[str]] = {}
        self.message = Line()
        close = Button("Dismiss", self.hide, "quiet", "x", icon_only=True)
        layout = row(Icon("wifi-off", "warning"), self.message, close, margins=(12, 2, 8, 2))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFixedHeight(34)
        self.hide()

    def add(self, blocked: Blocked) -> None:
        hosts = self._hosts.setdefault(blocked.kind, [])
        if blocked.host in hosts:
            return
        hosts.append(blocked.host)
        parts = [f"{kind} from {', '.join(each)}" for kind, each in self._hosts.items()]
        self.message.setText(f"Apps run offline. Blocked: {'; '.join(parts)}.")
        self.message.setToolTip(tooltip("\n".join(parts)))
        self.show()

    def reset(self) -> None:
        self._hosts.clear()
        self.hide()
