"""Turns what a page reports into numbers and colours. An app can report anything."""

import re

from PySide6.QtGui import QColor


def pixels_of(value: str | None) -> int:
    found = re.match(r"-?\d{1,9}(\.\d+)?(e\+\d\d)?", value or "")
    return round(max(min(float(found[0]), 9_999), -9_999)) if found else 0


def colour_of(value: str | None) -> QColor:
    found = re.fullmatch(r"#([0-9a-fA-F]{6})([0-9a-fA-F]{2})?", value or "")
    return QColor(f"#{found[2] or 'ff'}{found[1]}") if found else QColor(0, 0, 0, 0)


def font_of(families: str) -> str:
    """Which of Tailwind's three a `font-family` is nearest to."""
    if "mono" in families:
        return "mono"
    return "serif" if "serif" in families and "sans" not in families else "sans"
