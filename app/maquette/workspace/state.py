"""Tabs, each of which holds a tree of panes."""

import uuid
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from maquette.errors import Refused
from maquette.schema import Message

Kind = Literal["preview", "code", "published"]
Direction = Literal["left", "right", "up", "down"]
LEAST_RATIO = 0.1


class Invalid(Refused):
    code = "invalid"


class Session(Message):
    """One view of one app. Its handle also names the pane that it is in."""

    handle: str
    app: str
    kind: Kind


class Split(Message):
    side_by_side: bool
    first: Node
    second: Node
    ratio: float = Field(default=0.5, ge=LEAST_RATIO, le=1 - LEAST_RATIO)
    """The first's share."""


Node = Session | Split


class Tab(Message):
    root: Node
    focus: str
    title: str = ""
    """Empty while it goes by its app's name."""

    @property
    def sessions(self) -> dict[str, Session]:
        return {session.handle: session for session in leaves(self.root)}


class Workspace(Message):
    tabs: tuple[Tab, ...] = ()
    active: int | None = None
    """None on the home screen."""

    @property
    def sessions(self) -> dict[str, Session]:
        return {session.handle: session for tab in self.tabs for session in leaves(tab.root)}

    @property
    def front(self) -> Tab | None:
        return None if self.active is None else self.tabs[self.active]

    @property
    def shown(self) -> dict[str, Session]:
        return self.front.sessions if self.front else {}

    @property
    def focused(self) -> Session | None:
        return self.shown[self.front.focus] if self.front else None

    @property
    def sound(self) -> bool:
        return (
            (self.active is None or 0 <= self.active < len(self.tabs))
            and all(tab.focus in tab.sessions for tab in self.tabs)
            and len(self.sessions) == sum(len([*leaves(tab.root)]) for tab in self.tabs)
        )

    def find(self, handle: str | None) -> tuple[int, Session]:
        """A session and its tab's number. None stands for the focused one."""
        if handle is None:
            if not self.front:
                raise Invalid("No pane has the focus. Name one, or open a session.")
            handle = self.front.focus
        for index, tab in enumerate(self.tabs):
            if session := tab.sessions.get(handle):
                return index, session
        raise Invalid(f"No open session has the handle “{handle[:80]}”.")

    def tab(self, index: int) -> Tab:
        if not 0 <= index < len(self.tabs):
            raise Invalid(f"There is no tab {index}. Tabs count from 0, and {len(self.tabs)} are open.")
        return self.tabs[index]


def new_handle() -> str:
    """Never one that was used before, so a closed pane's handle cannot come to mean another."""
    return f"s-{uuid.uuid4().hex[:10]}"


def leaves(node: Node) -> Iterator[Session]:
    if isinstance(node, Session):
        yield node
    else:
        yield from leaves(node.first)
        yield from leaves(node.second)


def replaced(node: Node, handle: str, new: Node | None) -> Node | None:
    """A split that loses one half becomes the other."""
    if isinstance(node, Session):
        return new if node.handle == handle else node
    first, second = replaced(node.first, handle, new), replaced(node.second, handle, new)
    return node.model_copy(update={"first": first, "second": second}) if first and second else first or second
