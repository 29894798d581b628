"""What can be asked of a workspace. A `pane` of None is the focused one."""

from dataclasses import dataclass, field

from maquette.workspace.state import Direction, Kind, new_handle


@dataclass(frozen=True)
class Open:
    """In a new tab or, with `reuse`, wherever that view already is."""

    app: str
    kind: Kind = "preview"
    reuse: bool = False
    handle: str = field(default_factory=new_handle)


@dataclass(frozen=True)
class Divide:
    """The new pane shows the code beside a preview, and otherwise a preview, unless told."""

    direction: Direction
    pane: str | None = None
    app: str | None = None
    kind: Kind | None = None
    handle: str = field(default_factory=new_handle)


@dataclass(frozen=True)
class Replace:
    pane: str | None
    app: str
    kind: Kind
    handle: str = field(default_factory=new_handle)


@dataclass(frozen=True)
class Move:
    """To one side of another pane or, with none, to a tab of its own."""

    pane: str | None
    beside: str | None = None
    direction: Direction = "right"


@dataclass(frozen=True)
class Resize:
    """A split of the tab in front, found by the halves (0 or 1) that lead to it."""

    path: tuple[int, ...]
    ratio: float


@dataclass(frozen=True)
class Focus:
    pane: str


@dataclass(frozen=True)
class Close:
    pane: str | None = None


@dataclass(frozen=True)
class Activate:
    tab: int | None


@dataclass(frozen=True)
class Rename:
    tab: int
    title: str


@dataclass(frozen=True)
class Reorder:
    tab: int
    to: int


@dataclass(frozen=True)
class CloseTab:
    tab: int


@dataclass(frozen=True)
class Forget:
    """An app has been deleted."""

    app: str


Event = (
    Open | Divide | Replace | Move | Resize | Focus | Close | Activate | Rename | Reorder | CloseTab | Forget
)
