"""Draws the placeholder pictures that models ask other hosts for."""

import html
import re
from urllib.parse import parse_qs

_ADDRESS = re.compile(
    r"/api/placeholder(?:/(\d{1,5})(?:[/x](\d{1,5}))?)?/?|/(?:[\w/-]*/)?placeholder[\w-]*\.(?:svg|png|jpe?g)"
)
DEFAULT_SIZE = 400


def placeholder(path: str, query: str) -> bytes | None:
    """An SVG; None when the address is not a placeholder's."""
    if not (named := _ADDRESS.fullmatch(path)):
        return None
    given = {name: values[0] for name, values in parse_qs(query).items()}
    width = _size(named[1] or given.get("width"), DEFAULT_SIZE)
    height = _size(named[2] or given.get("height"), width)
    words = "".join(filter(str.isprintable, given.get("text", "")))[:60]
    side = min(width, height)
    if words:
        size = min(side / 3, 1.5 * width / len(words), 48)
        mark = (
            f'<text x="50%" y="50%" fill="#71717a" font-family="sans-serif" font-size="{size:.1f}"'
            f' text-anchor="middle" dominant-baseline="central">{html.escape(words)}</text>'
        )
    else:
        mark = (
            f'<g transform="translate({width / 2} {height / 2}) scale({min(side / 60, 3):.2f})"'
            ' fill="#b8b8c2">'
            '<path d="M-12 9l8-12 6 8 4-4 6 8z"/><circle cx="7" cy="-7" r="3"/></g>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}">'
        f'<rect width="100%" height="100%" fill="#e6e6ea"/>{mark}</svg>'
    ).encode()


def _size(text: str | None, default: int) -> int:
    return min(max(int(text), 1), 8000) if text and re.fullmatch("[0-9]{1,5}", text) else default
