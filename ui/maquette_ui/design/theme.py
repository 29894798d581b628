"""The tokens of theme.css: presets, palette, font and radius."""

import re
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout

from maquette.design import edits
from maquette.source.theme import Block, Theme, Tokens, presets
from maquette_ui.design.colours import ColourButton, swatch
from maquette_ui.design.controls import Choice, Scrub, labelled
from maquette_ui.design.editor import Editor
from maquette_ui.design.readings import colour_of, pixels_of
from maquette_ui.design.style_form import section
from maquette_ui.look.widgets import STRETCH, Button, Frame, Label, column

COLOURS = {
    "primary": "Primary",
    "primary-foreground": "On primary",
    "background": "Page",
    "foreground": "Text",
    "card": "Card",
    "muted": "Muted",
    "muted-foreground": "Quiet text",
    "accent": "Accent",
    "border": "Border",
    "destructive": "Danger",
}
FONTS = {
    "Inter, system-ui, sans-serif": "Inter",
    "system-ui, sans-serif": "System",
    "Georgia, serif": "Serif",
    '"JetBrains Mono", monospace': "JetBrains Mono",
}
MODES: dict[Block, str] = {":root": "light", ".dark": "dark"}


class ThemeForm(Frame):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._adapts = False
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(6)
        for index, (name, tokens) in enumerate(presets().items()):
            button = Button(name, partial(self._apply_preset, name), "field")
            button.setIcon(
                swatch(*(colour_of(tokens[":root"][each]) for each in ("muted", "foreground", "primary")))
            )
            button.setIconSize(QSize(44, 16))
            grid.addWidget(button, index // 2, index % 2)
        self.colours = {
            (block, name): ColourButton(f"{words}, {mode}")
            for name, words in COLOURS.items()
            for block, mode in MODES.items()
        }
        for (block, name), button in self.colours.items():
            button.chosen.connect(partial(self._set, block, name))
        rows = [
            labelled(words, *(self.colours[block, name] for block in MODES))
            for name, words in COLOURS.items()
        ]
        heads = labelled(
            "", *(Frame("", column(Label(mode.capitalize(), "small"))) for mode in MODES.values())
        )
        self.font_choice = Choice("Theme font", FONTS)
        self.font_choice.chosen.connect(partial(self._set, "@theme", "font-sans"))
        self.radius = Scrub("Theme radius", "square-round-corner", range(0, 33, 2))
        self.radius.chosen.connect(lambda pixels: self._set(":root", "radius", f"{pixels or 8}px"))
        about = Label(
            "These change whatever uses the theme’s colours, as the kit’s components do.", "small", wrap=True
        )
        self.setLayout(
            column(
                column(Label("Presets", "strong"), Frame("", grid), about, gap=6, margins=12),
                section("Shape", labelled("Font", self.font_choice), labelled("Corners", self.radius)),
                section("Palette", heads, *rows),
                STRETCH,
                gap=0,
            )
        )

    def describe(self, theme: Theme, *, adapts: bool) -> None:
        self._adapts = adapts
        for (block, name), button in self.colours.items():
            value = theme.value(block, name) or ""
            button.show_value(value, value.removeprefix("#"))
        font = theme.value("@theme", "font-sans")
        self.font_choice.show_value(font, (font or "Default").partition(",")[0])
        radius = theme.value(":root", "radius") or "8px"
        self.radius.show_value(
            round(float(radius[:-3]) * 16) if re.fullmatch(r"\d*\.?\d+rem", radius) else pixels_of(radius)
        )

    def _apply_preset(self, name: str) -> None:
        # A dark palette would turn an app that has no dark look half dark.
        self._perform(
            f"Applied the {name} theme",
            {b: v for b, v in presets()[name].items() if b != ".dark" or self._adapts},
        )

    def _set(self, block: Block, name: str, value: str) -> None:
        self._perform(f"Set the theme’s {name}", {block: {name: value}})

    def _perform(self, description: str, tokens: Tokens) -> None:
        self._editor.perform(partial(edits.theme, description, tokens, self._adapts))
