"""What Python, the host page and the app's frame say to each other.

runtime/messages.gen.ts is generated from these. Everything from a frame is untrusted.
"""

from typing import Annotated, Literal

from pydantic import Field

from maquette.build.styles import Styles
from maquette.host.net.messages import Abort, Chunk, End, Fetch, Head
from maquette.host.net.messages import Blocked as Blocked
from maquette.host.pointing import Audit, FromPicker, Scroll, Survey, ToPicker
from maquette.schema import Message

Level = Literal["log", "info", "warn", "error"]
Area = Literal["local", "session", "window"]
Short = Annotated[str, Field(max_length=20_000)]


class Identity(Message):
    app: Short
    revision: int
    build: Short
    runtime: Short


class ModuleCode(Message):
    code: str
    imports: dict[str, str]


class _Framing(Message):
    url: str
    sandbox: str


class Prepare(_Framing):
    """Asks the host page for a frame ahead of need, which loads what nearly every app needs."""

    type: Literal["prepare"] = "prepare"
    thoroughly: bool
    """Whether to spend half a second now, to save a tenth later."""


class Mount(_Framing):
    """Asks for a frame that has held no app code. The frame answers with a hello."""

    type: Literal["mount"] = "mount"
    identity: Identity


class Unmount(Message):
    type: Literal["unmount"] = "unmount"


class Load(Message):
    """The first carries every module; each later one, those to swap in."""

    type: Literal["load"] = "load"
    build: str
    entry: str
    needs_router: bool
    modules: dict[str, ModuleCode]
    removed: list[str]
    styles: Styles | None
    """None when they have not changed."""


class LoadBundle(Message):
    type: Literal["load-bundle"] = "load-bundle"
    build: str
    script: str
    style: str | Styles
    """Finished CSS, or the sheets for Tailwind to finish."""
    sources: list[str]
    """The code that Tailwind finds class names in."""


class Restore(Message):
    """What the app has stored, sent before its code. Keys and values are JSON that Python never opens."""

    type: Literal["restore"] = "restore"
    areas: dict[Area, dict[str, str]]
    quota: int
    hosts: list[str]
    """Those that it may load pictures, fonts and scripts from."""
    root: str


class SetTheme(Message):
    type: Literal["theme"] = "theme"
    dark: bool


class Freeze(Message):
    """Stops the clock and seeds randomness, before any app code."""

    type: Literal["freeze"] = "freeze"


class Ping(Message):
    type: Literal["ping"] = "ping"


class Inspect(Message):
    type: Literal["inspect"] = "inspect"


class Look(Message):
    """Asks for the accessibility tree."""

    type: Literal["look"] = "look"


class Step(Message):
    action: Literal["click", "type", "press"]
    role: str | None = Field(None, description="An ARIA role, such as button or textbox")
    name: str | None = Field(None, description="The element's accessible name or visible text")
    index: int = Field(0, ge=0, description="Which one, when several match")
    text: str = Field(
        "", max_length=2_000, description="What to type in place of a field's value, or a key such as Enter"
    )


class Act(Message):
    """Answered with the page's text afterwards."""

    type: Literal["act"] = "act"
    step: Step


class Find(Message):
    """Answered with how many elements match, and where one of them is, as JSON."""

    type: Literal["find"] = "find"
    role: str | None
    name: str | None
    index: int
    focus: bool


class Advance(Message):
    """Lets frozen time pass."""

    type: Literal["advance"] = "advance"
    milliseconds: int


class DescribeStyles(Message):
    """Answered with a style sheet and a Tailwind theme, as JSON."""

    type: Literal["describe-styles"] = "describe-styles"
    styles: Styles


class Answered(Message):
    type: Literal["answered"] = "answered"
    text: Annotated[str, Field(max_length=2_000_000)]
    failed: bool = False


class Hello(Message):
    type: Literal["hello"] = "hello"
    identity: Identity


class Pong(Message):
    type: Literal["pong"] = "pong"


class Rendered(Message):
    type: Literal["rendered"] = "rendered"
    build: Short


class Blank(Message):
    """It has run and shows nothing, so far."""

    type: Literal["blank"] = "blank"
    build: Short


class Crashed(Message):
    type: Literal["crashed"] = "crashed"
    build: Short
    message: Short
    stack: Short


class StylesFailed(Message):
    type: Literal["styles-failed"] = "styles-failed"
    build: Short
    message: Short


class Printed(Message):
    type: Literal["printed"] = "printed"
    level: Level
    text: Short


class Inspected(Message):
    type: Literal["inspected"] = "inspected"
    visible: bool
    text: str
    css: str


class Stored(Message):
    type: Literal["stored"] = "stored"
    area: Area
    cleared: bool
    items: dict[str, str | None]


class Copy(Message):
    """The host page passes it on only just after a click or a key."""

    type: Literal["copy"] = "copy"
    text: str


class OpenLink(Message):
    type: Literal["open-link"] = "open-link"
    url: Annotated[str, Field(max_length=8_000, pattern=r"^(https?://|mailto:|tel:)[!-~]+$")]


class Navigated(Message):
    """From the host page: the frame holds another document than the one it was given."""

    type: Literal["navigated"] = "navigated"
    reloaded: bool


Query = Look | Act | Find | Advance | Audit | Scroll | Survey | DescribeStyles
Request = Blank | Printed | Copy | OpenLink | Blocked | Answered | FromPicker
Loading = Prepare | Mount | Unmount | Freeze | Restore | Load | LoadBundle
ToFrame = Loading | SetTheme | Ping | Inspect | Stored | Head | Chunk | End | Query | ToPicker
Progress = Hello | Pong | Rendered | Crashed | StylesFailed | Inspected | Navigated
FromFrame = Progress | Stored | Fetch | Abort | Request
