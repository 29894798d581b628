"""What an agent can call. A class's docstring and fields are what it is told."""

from typing import Any

from pydantic import ConfigDict, Field, ValidationError, create_model

from maquette import limits
from maquette.agent import contract
from maquette.agent.tools import TOOLS as CHAT_TOOLS
from maquette.schema import Message
from maquette.templates import TEMPLATES
from maquette.workspace.state import Direction, Invalid, Kind

_PANE = "A session's handle; the focused pane if left out"


class _Tool(Message):
    # A misspelt `pane` would otherwise mean the focused one.
    model_config = ConfigDict(extra="forbid", strict=True)


class OnApp(_Tool):
    app: str = Field(description="The app's name or id")


class ListApps(_Tool):
    """List every app, and how its draft stands to what is published."""


class ListSessions(_Tool):
    """List the open sessions. A session is one view of one app, in a pane."""


class Snapshot(_Tool):
    """The whole workspace: each tab's tree of panes, the sessions, and where the focus is."""


class OpenSession(_Tool):
    """Open a view of an app in a new tab."""

    project: str = Field(description="The app's name or id")
    kind: Kind = "preview"


class SplitPane(_Tool):
    """Split a pane, and focus the new one. By default it shows the same app's code, or its preview."""

    direction: Direction = Field(description="The side that the new pane takes")
    pane: str | None = Field(None, description=_PANE)
    project: str | None = Field(None, description="Another app to show in the new pane")
    kind: Kind | None = None


class FocusPane(_Tool):
    """Bring a session's tab to the front, and focus its pane."""

    session: str


class RenameTab(_Tool):
    """Give a tab a title. An empty one brings back the app's name."""

    tab: int = Field(description="Counted from 0")
    title: str


class ClosePane(_Tool):
    """Close a pane. Closing a lone pane closes its tab."""

    pane: str | None = Field(None, description=_PANE)


class RunInSession(_Tool):
    """Send a message to the chat of a session's app, with your capabilities. Does not wait."""

    session: str
    text: str


class WaitForSession(_Tool):
    """Wait for the chat turn of a session's app to end. `idle` is false if it is still running."""

    session: str
    timeout: float = Field(45, ge=0, le=limits.AGENT_WAIT_SECONDS, description="In seconds")


class CreateApp(_Tool):
    """Create an app, and open its preview. Read the resource maquette://guide before writing one."""

    name: str
    template: str = Field("blank", description=f"One of {', '.join(TEMPLATES)}")


class GetSelection(OnApp):
    """The element that the designer is pointing at in design mode, with its place in the source."""


class History(OnApp):
    """List an app's revisions, newest first."""

    before: int | None = Field(None, ge=1, le=2**53, description="Only those older than this revision")
    limit: int = Field(50, ge=1, le=500)


class Revert(OnApp):
    """Make the draft what it was at a revision, or else what is published, as a new revision."""

    revision: int | None = Field(None, ge=1, le=2**53)


class Publish(OnApp):
    """Publish the draft. It waits for the operator's approval, unless that was granted beforehand."""

    note: str = Field("", max_length=limits.NOTE_CHARACTERS)


def _on_app(tool: type[Message], purpose: str | None = None) -> type[Message]:
    return create_model(tool.__name__, __base__=(tool, OnApp), __doc__=purpose or tool.__doc__)


TOOLS: dict[str, type[Message]] = {
    "list_apps": ListApps,
    "list_sessions": ListSessions,
    "snapshot": Snapshot,
    "open_session": OpenSession,
    "split_pane": SplitPane,
    "focus_pane": FocusPane,
    "rename_tab": RenameTab,
    "close_pane": ClosePane,
    "run_in_session": RunInSession,
    "wait_for_session": WaitForSession,
    "create_app": CreateApp,
    **{name: _on_app(tool) for name, tool in CHAT_TOOLS.items()},
    contract.APPLY: _on_app(
        contract.Reply,
        "Apply a reply of the action contract as one revision. A refKey is `view:App.tsx` or `field:title`.",
    ),
    "get_selection": GetSelection,
    "history": History,
    "revert": Revert,
    "publish": Publish,
}


def parse(name: str, arguments: str) -> Any:
    if name not in TOOLS:
        raise Invalid(f"There is no tool called {name[:80]}.")
    try:
        return TOOLS[name].model_validate_json(arguments)
    except ValidationError as error:
        raise Invalid(f"The arguments of {name} are not valid: {contract.faults(error)}") from error
