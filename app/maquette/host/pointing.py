"""The messages about a page's elements. They only ever describe: no edit begins in a frame."""

from typing import Annotated, Literal

from pydantic import Field

from maquette.schema import Message

Words = Annotated[str, Field(max_length=20_000)]
Pixels = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Box = tuple[Pixels, Pixels, Pixels, Pixels]
"""Left, top, width and height, in CSS pixels."""
Way = Literal["parent", "child", "previous", "next", "origin"]
Rule = Literal["contrast", "overflow", "tap-size", "missing-label", "broken-image"]


class Site(Message):
    """Where the designer's own code makes an element."""

    file: Words
    line: int
    column: int


class Layer(Message):
    site: Site
    instance: int
    depth: int
    text: Words


class Hover(Message):
    type: Literal["hover"] = "hover"
    x: float
    y: float


class Point(Message):
    """Selects by a place on the page, by a site, or by a step from the selection. With none, nothing."""

    type: Literal["point"] = "point"
    ticket: int
    """Comes back with the answer."""
    at: tuple[float, float] | None = None
    site: Site | None = None
    instance: int = 0
    way: Way | None = None
    reveal: bool = False
    properties: list[str] = []
    """The CSS properties to report."""


class Tint(Message):
    """Shows a class on the selection until the next build."""

    type: Literal["tint"] = "tint"
    name: str | None


class ListLayers(Message):
    type: Literal["list-layers"] = "list-layers"


class Hovered(Message):
    type: Literal["hovered"] = "hovered"
    site: Site | None
    box: Box | None


class Picked(Message):
    site: Site
    instance: int
    instances: int
    trail: Annotated[list[Layer], Field(max_length=100)]
    """From the root down to it."""
    children: Annotated[list[Words | None], Field(max_length=500)]
    props: Annotated[dict[Words, Words], Field(max_length=100)]
    """Those that are text or numbers."""
    hit: Words | None
    """The text that was under the pointer."""
    computed: Annotated[dict[Words, Words], Field(max_length=100)]
    inline: list[Words]
    """The CSS properties that its `style` sets."""
    sheets: list[Words]
    """Those that the app's own style sheets set."""
    is_wrapper: bool
    """A component of the app's, whose own elements draw it."""


class Pointed(Message):
    type: Literal["pointed"] = "pointed"
    ticket: int
    build: Words
    picked: Picked | None


class Outlined(Message):
    """Where the selection is now, then its other instances."""

    type: Literal["outlined"] = "outlined"
    boxes: Annotated[list[Box], Field(max_length=200)]


class Layers(Message):
    type: Literal["layers"] = "layers"
    layers: Annotated[list[Layer], Field(max_length=6_000)]


class Audit(Message):
    """Answered with `Audited`, as JSON."""

    type: Literal["audit"] = "audit"
    rules: list[Rule]
    width: int


class Finding(Message):
    rule: Rule
    file: Words | None
    line: int | None
    column: int | None
    message: Words

    def __str__(self) -> str:
        return f"{self.file}:{self.line} " * bool(self.file) + f"{self.rule}: {self.message}"


class Audited(Message):
    findings: list[Finding]


class Scroll(Message):
    """Answered with `Scrolled`."""

    type: Literal["scroll"] = "scroll"
    to: int


class Scrolled(Message):
    top: Annotated[int, Field(ge=0, le=1_000_000)]
    height: int


class Survey(Message):
    """Answered with `Surveyed`."""

    type: Literal["survey"] = "survey"
    selected: Site | None


class Thing(Message):
    look: int
    """A hash of its text and styles, but not of where it is."""
    box: Box
    depth: int
    selected: bool


class Surveyed(Message):
    things: list[Thing]


ToPicker = Hover | Point | Tint | ListLayers
FromPicker = Hovered | Pointed | Outlined | Layers
Answer = Audited | Scrolled | Surveyed
