"""What a window adds to an agent's calls. This one stands for having none."""

from maquette.app import App
from maquette.control.messages import Caller
from maquette.drafts.capabilities import Forbidden
from maquette.drafts.versions import Version
from maquette.source.selection import Selection


class Front:
    """Its methods block, and are called from an agent's thread."""

    exists = False

    def previews(self, app: App) -> bool:
        """Whether a running preview will say how the next revision fares."""
        return False

    def selection(self, app: App) -> Selection | None:
        return None

    def publish(self, app: App, caller: Caller, note: str) -> Version:
        """Lets the operator decide."""
        raise Forbidden(
            "Publishing needs the operator’s approval, and no window is open to ask in."
            " It can be granted beforehand, under Settings, Agents."
        )
