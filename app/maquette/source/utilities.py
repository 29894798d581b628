"""The styles that the inspector can set, and the Tailwind classes that set them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

BREAKPOINTS = {"": 0, "sm": 640, "md": 768, "lg": 1024, "xl": 1280, "2xl": 1536}
SIDES = {"": "trbl", "x": "lr", "y": "tb", "t": "t", "r": "r", "b": "b", "l": "l", "s": "l", "e": "r"}
SIDE_NAMES = {"t": "top", "r": "right", "b": "bottom", "l": "left"}
SPACING = [0, 2, 4, 6, 8, 10, 12, 14, *range(16, 49, 4), 56, 64, *range(80, 257, 16), 288, 320, 384]
TEXT_SIZES = {
    12: "xs",
    14: "sm",
    16: "base",
    18: "lg",
    20: "xl",
    24: "2xl",
    30: "3xl",
    36: "4xl",
    48: "5xl",
    60: "6xl",
    72: "7xl",
    96: "8xl",
    128: "9xl",
}
WEIGHTS = ["thin", "extralight", "light", "normal", "medium", "semibold", "bold", "extrabold", "black"]
# The sizes between these follow the theme's radius, so they have no fixed number.
RADII = {0: "-none", 4: "", 12: "-xl", 16: "-2xl", 24: "-3xl", 9999: "-full"}

_COLOUR = (
    r"(?:[a-z]+-(?:50|[1-9]00|950)|white|black|transparent|current|inherit"
    r"|(?:background|foreground|card|popover|primary|secondary|muted|accent|destructive|border|input|ring|sidebar)"
    r"(?:-[a-z]+)*|chart-\d|\[(?:#|rgb|hsl|okl|color:|var\().*\])(?:/[\w.\[\]]+)?|opacity-\d+"
)
_LENGTH = r"(?:[\d./]+|px|auto|full|fit|min|max|screen|[dsl]v[wh]|\d?x?[slm][mdg]?|\dxl|\[.+\])"
_BORDERS = tuple(f"border-{side}-width" for side in SIDE_NAMES.values())
_CORNERS = tuple(f"border-{y}-{x}-radius" for y in ("top", "bottom") for x in ("left", "right"))
# From the pattern of a class to the CSS properties that it sets.
_SETS: dict[str, tuple[str, ...]] = {
    rf"text-(?:{_COLOUR})": ("color",),
    rf"bg-(?:{_COLOUR})": ("background-color",),
    r"bg-(?:gradient|linear)-to-\w+|(?:from|via|to)-.+": ("background-image",),
    rf"border-(?:[trblxyse]-)?(?:{_COLOUR})": ("border-top-color",),
    r"text-(?:xs|sm|base|lg|\d?xl|\[(?:[\d.]|length:|clamp|calc).*\])(?:/.+)?": ("font-size",),
    rf"font-(?:{'|'.join(WEIGHTS)}|\[\d+\])": ("font-weight",),
    r"font-(?:sans|serif|mono|\[\D.*\])": ("font-family",),
    r"text-(?:left|center|right|justify|start|end)": ("text-align",),
    r"leading-.+": ("line-height",),
    r"tracking-.+": ("letter-spacing",),
    rf"w-{_LENGTH}": ("width",),
    rf"h-{_LENGTH}": ("height",),
    rf"size-{_LENGTH}": ("width", "height"),
    r"rounded(?:-.+)?": _CORNERS,
    r"border(?:-[trblxyse])?(?:-\d+|-\[[\d.]+\w*\])?": _BORDERS,
    r"shadow(?:-(?:2?xs|sm|md|lg|2?xl|inner|none|\[(?:-?\d|inset).*\]))?": ("box-shadow",),
    r"opacity-.+": ("opacity",),
    r"(?:inline-)?(?:block|flex|grid|table)|inline|hidden|contents": ("display",),
    r"flex-(?:row|col)(?:-reverse)?": ("flex-direction",),
    r"flex-(?:nowrap|wrap|wrap-reverse)": ("flex-wrap",),
    r"justify-(?:normal|start|end|center|between|around|evenly|stretch)": ("justify-content",),
    r"items-(?:start|end|center|baseline|stretch)": ("align-items",),
    rf"gap-(?:[xy]-)?{_LENGTH}": ("row-gap", "column-gap"),
    r"grid-cols-.+": ("grid-template-columns",),
    **{
        rf"-?{kind[0]}{axis}-{_LENGTH}": tuple(f"{kind}-{SIDE_NAMES[side]}" for side in sides)
        for kind in ("padding", "margin")
        for axis, sides in SIDES.items()
    },
}
_CLASS = re.compile(r"((?:(?:[^:\[]|\[[^\]]*\])+:)*)(!?)(.*?)(!?)")


class Class(NamedTuple):
    variants: frozenset[str]
    important: bool
    utility: str
    sets: frozenset[str]


def read_class(name: str) -> Class:
    found = _CLASS.fullmatch(name)
    assert found
    sets = next((each for pattern, each in _SETS.items() if re.fullmatch(pattern, found[3])), ())
    return Class(
        frozenset(filter(None, found[1].split(":"))), bool(found[2] or found[4]), found[3], frozenset(sets)
    )


@dataclass(frozen=True)
class Style:
    sets: tuple[str, ...]
    """The first is the one that the inspector shows."""
    utility: Callable[[str], str]
    """From a number of pixels, a colour or a keyword."""


def _length(prefix: str, names: Mapping[int, str] | None = None) -> Callable[[str], str]:
    scale = names or {pixels: f"-{pixels / 4:g}" for pixels in SPACING} | {1: "-px"}

    def utility(value: str) -> str:
        if not re.fullmatch(r"-?\d+", value):
            return f"{prefix}-{value}"
        pixels = abs(int(value))
        return "-" * (int(value) < 0) + prefix + scale.get(pixels, f"-[{pixels}px]")

    return utility


def _named(prefix: str) -> Callable[[str], str]:
    return lambda value: f"{prefix}-[{value}]" if value.startswith("#") else f"{prefix}-{value}"


STYLES = {
    "colour": Style(("color",), _named("text")),
    "fill": Style(("background-color", "background-image"), _named("bg")),
    "border colour": Style(("border-top-color",), _named("border")),
    "font": Style(("font-family",), _named("font")),
    "text size": Style(
        ("font-size",), _length("text", {size: f"-{name}" for size, name in TEXT_SIZES.items()})
    ),
    "weight": Style(("font-weight",), _named("font")),
    "alignment": Style(("text-align",), _named("text")),
    "line height": Style(("line-height",), _named("leading")),
    "letter spacing": Style(("letter-spacing",), _named("tracking")),
    "width": Style(("width",), _length("w")),
    "height": Style(("height",), _length("h")),
    "radius": Style(_CORNERS, _length("rounded", RADII)),
    "border width": Style(_BORDERS, _length("border", {0: "-0", 1: "", 2: "-2", 4: "-4", 8: "-8"})),
    "shadow": Style(("box-shadow",), _named("shadow")),
    "opacity": Style(
        ("opacity",), lambda value: f"opacity-{value}" if value[-1] in "05" else f"opacity-[{value}%]"
    ),
    "layout": Style(("display",), str),
    "direction": Style(("flex-direction",), _named("flex")),
    "wrap": Style(("flex-wrap",), _named("flex")),
    "justify": Style(("justify-content",), _named("justify")),
    "align": Style(("align-items",), _named("items")),
    "gap": Style(("row-gap", "column-gap"), _length("gap")),
    "columns": Style(("grid-template-columns",), _named("grid-cols")),
    **{
        f"{kind} {name}": Style(
            tuple(f"{kind}-{SIDE_NAMES[side]}" for side in SIDES[axis]), _length(kind[0] + axis)
        )
        for kind in ("padding", "margin")
        for axis, name in {"x": "horizontal", "y": "vertical", **SIDE_NAMES}.items()
    },
}
