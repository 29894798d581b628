"""The one set of colours behind the style sheet, Monaco and the preview's frame."""

# Each token's light and dark value.
_COLOURS = {
    "surface": ("#ffffff", "#131316"),
    "panel": ("#f8f8fa", "#19191d"),
    "raised": ("#ffffff", "#202026"),
    "hover": ("#efeff3", "#27272e"),
    "border": ("#e5e5ea", "#2a2a31"),
    "border_strong": ("#d3d3db", "#3c3c46"),
    "text": ("#1b1b20", "#ececf1"),
    "muted": ("#62626e", "#a0a0ad"),
    "faint": ("#8e8e9b", "#6f6f7c"),
    "accent": ("#5753d4", "#625ee0"),
    "accent_hover": ("#4945c2", "#726ee9"),
    "accent_text": ("#4f4bcb", "#a5a2fb"),
    "accent_soft": ("#efeefd", "#26254a"),
    "on_accent": ("#ffffff", "#ffffff"),
    "selection": ("#d9d8fa", "#37356e"),
    "success": ("#18794e", "#4cc38a"),
    "success_soft": ("#ecf9f1", "#152a20"),
    "warning": ("#9a5b00", "#f0b354"),
    "warning_soft": ("#fff6e3", "#332815"),
    "danger": ("#c62a33", "#ff8b8f"),
    "danger_soft": ("#fff1f1", "#301b1e"),
    "danger_border": ("#f4c7c9", "#5a2a2e"),
    "code_keyword": ("#7c3aba", "#c4a0f5"),
    "code_string": ("#17734f", "#7fd3a8"),
    "code_number": ("#b3500f", "#f2ab73"),
    "code_type": ("#1f63b8", "#82b8f7"),
}
UI_FONT = "Inter"
CODE_FONT = "JetBrains Mono"


def tokens(dark: bool) -> dict[str, str]:
    return {name: values[dark] for name, values in _COLOURS.items()}
