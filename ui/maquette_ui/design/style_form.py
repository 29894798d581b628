"""Layout, size, spacing, type, colour and edges."""

from functools import partial

from maquette.design.inspection import Inspection
from maquette.source import classes
from maquette.source.utilities import SPACING, STYLES, TEXT_SIZES, WEIGHTS
from maquette_ui.design.colours import ColourButton
from maquette_ui.design.controls import Choice, Scrub, labelled
from maquette_ui.design.editor import Editor
from maquette_ui.design.readings import font_of, pixels_of
from maquette_ui.look.widgets import Frame, Label, column, row

SIZES = [*SPACING, *range(400, 1_601, 40)]
EITHER_WAY = [*(-pixels for pixels in SPACING[:0:-1]), *SPACING]
SIDES = {
    "top": "arrow-up-to-line",
    "right": "arrow-right-to-line",
    "bottom": "arrow-down-to-line",
    "left": "arrow-left-to-line",
}
PLACES = {"start": "Start", "center": "Centre", "end": "End"}
CHOICES = {
    "layout": {
        "block": "Block",
        "flex": "Flex",
        "grid": "Grid",
        "inline-flex": "Inline flex",
        "inline-block": "Inline block",
        "inline": "Inline",
        "hidden": "Hidden",
    },
    "direction": {"row": "Row", "col": "Column"},
    "wrap": {"nowrap": "No wrap", "wrap": "Wrap"},
    "justify": {**PLACES, "between": "Between", "evenly": "Evenly"},
    "align": {**PLACES, "stretch": "Stretch", "baseline": "Baseline"},
    "font": {"sans": "Sans", "serif": "Serif", "mono": "Mono"},
    "weight": {name: name.replace("extra", "extra ").capitalize() for name in WEIGHTS},
    "alignment": {"left": "Left", "center": "Centre", "right": "Right", "justify": "Justify"},
    "line height": {
        name: name.capitalize() for name in ("none", "tight", "snug", "normal", "relaxed", "loose")
    },
    "letter spacing": {
        name: name.capitalize() for name in ("tighter", "tight", "normal", "wide", "wider", "widest")
    },
    "shadow": {
        "none": "None",
        "sm": "Small",
        "md": "Medium",
        "lg": "Large",
        "xl": "Larger",
        "2xl": "Largest",
        "inner": "Inner",
    },
}
# CSS's word for a value, where Tailwind has another.
SYNONYMS = {
    "column": "col",
    "flex-start": "start",
    "flex-end": "end",
    "space-between": "between",
    "space-evenly": "evenly",
}
SYNONYMS |= {str(100 * number): name for number, name in enumerate(WEIGHTS, 1)}


class StyleForm(Frame):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        lengths = ("auto", "full", "fit")
        scrubs: dict[str, tuple[str, list[int], tuple[str, ...]]] = {
            "gap": ("between-vertical-start", SPACING, ()),
            "columns": ("columns-3", list(range(1, 13)), ()),
            "width": ("move-horizontal", SIZES, lengths),
            "height": ("move-vertical", SIZES, lengths),
            "padding horizontal": ("move-horizontal", SPACING, ()),
            "padding vertical": ("move-vertical", SPACING, ()),
            **{f"padding {side}": (icon, SPACING, ()) for side, icon in SIDES.items()},
            **{f"margin {side}": (icon, EITHER_WAY, ("auto",)) for side, icon in SIDES.items()},
            "text size": ("a-large-small", [10, 11, *TEXT_SIZES], ()),
            "radius": ("square-round-corner", [*range(0, 13, 2), 16, 20, 24, 32, 9_999], ("full",)),
            "border width": ("square-dashed", [0, 1, 2, 4, 8], ()),
            "opacity": ("blend", list(range(0, 101, 5)), ()),
        }
        self.controls: dict[str, Scrub | Choice | ColourButton] = {
            **{
                style: Scrub(style.capitalize(), icon, scale, words)
                for style, (icon, scale, words) in scrubs.items()
            },
            **{style: Choice(style.capitalize(), options) for style, options in CHOICES.items()},
            **{style: ColourButton(style.capitalize()) for style in ("colour", "fill", "border colour")},
        }
        for style, control in self.controls.items():
            control.tried.connect(partial(editor.try_style, style))
            control.chosen.connect(partial(editor.set_style, style))

        def line(name: str, *styles: str) -> Frame:
            return labelled(name, *(self.controls[style] for style in styles))

        def sides(kind: str) -> Frame:
            return Frame("", row(*(self.controls[f"{kind} {side}"] for side in SIDES), gap=4))

        self._flex, self._grid = line("Flow", "direction", "wrap"), line("Columns", "columns")
        self._either = [line("Place", "justify", "align"), line("Gap", "gap")]
        sections: dict[str, list[Frame | Label]] = {
            "Colour": [line("Text", "colour"), line("Fill", "fill")],
            "Type": [
                line("Font", "font", "text size"),
                line("Style", "weight", "alignment"),
                line("Spacing", "line height", "letter spacing"),
            ],
            "Layout": [
                line("Kind", "layout"),
                self._flex,
                self._grid,
                *self._either,
                line("Size", "width", "height"),
            ],
            "Spacing": [
                line("Padding", "padding horizontal", "padding vertical"),
                sides("padding"),
                Label("Margin", "small"),
                sides("margin"),
            ],
            "Edges": [
                line("Corners", "radius"),
                line("Border", "border width", "border colour"),
                line("Effects", "shadow", "opacity"),
            ],
        }
        self.setLayout(column(*(section(title, *lines) for title, lines in sections.items()), gap=0))

    def offer_colours(self, named: list[tuple[str, str]]) -> None:
        for control in self.controls.values():
            if isinstance(control, ColourButton):
                control.named = named

    def describe(self, target: Inspection) -> None:
        computed, setting = target.picked.computed, self._editor.setting()
        for style, control in self.controls.items():
            value = computed.get(STYLES[style].sets[0], "")
            utility = classes.current(target.element, style, setting) or ""
            word = utility.partition("-")[2]
            if isinstance(control, ColourButton):
                control.show_value(
                    value,
                    "Gradient"
                    if utility.startswith(("from-", "via-", "to-", "bg-grad"))
                    else word.strip("[]"),
                )
            elif isinstance(control, Choice):
                known = [
                    word,
                    font_of(value) if style == "font" else SYNONYMS.get(value, value),
                    "left" * (style == "alignment"),
                ]
                control.show_value(next((each for each in known if each in CHOICES[style]), None))
            elif style == "columns":
                control.show_value(len(value.split()))
            elif style == "opacity":
                control.show_value(100 if value == "1" else pixels_of(f"{value[2:]:0<2}"[:2]))
            else:
                is_word = word in ("auto", "full", "fit", "screen") and style.startswith(
                    ("width", "height", "margin", "radius")
                )
                control.show_value(pixels_of(value), word if is_word else "auto" * (value == "auto"))
        display = computed.get("display", "")
        self._flex.setVisible("flex" in display)
        self._grid.setVisible("grid" in display)
        for each in self._either:
            each.setVisible("flex" in display or "grid" in display)


def section(title: str, *lines: Frame | Label) -> Frame:
    return Frame("section", column(Label(title, "strong"), *lines, gap=6, margins=(12, 10, 12, 12)))
