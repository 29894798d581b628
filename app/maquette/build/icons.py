"""Finds the icon that an invented name most likely meant."""

import difflib
import functools
import re

from maquette.build.kit import packaged

_WORD = re.compile(r"[A-Z][a-z]*|\d+")
_FILLER = {"Icon", "Lucide", "Fa", "Fi", "Md", "Outline", "Outlined", "Solid", "Filled", "Alt"}


def _words(name: str) -> list[str]:
    return [word for word in _WORD.findall(name) if word not in _FILLER]


@functools.cache
def _by_words(specifier: str) -> dict[str, str]:
    module = packaged(specifier)
    assert module
    assert module.exports
    icons = (name for name in module.exports if name[0].isupper() and not name.endswith("Provider"))
    # Of several names for one drawing, the shortest is kept.
    named = {"".join(_words(name)): name for name in sorted(icons, key=lambda name: (-len(name), name))}
    return {words: name for words, name in named.items() if words}


@functools.lru_cache(1024)
def nearest_icon(specifier: str, name: str) -> str | None:
    icons, words = _by_words(specifier), _words(name[:80])
    runs = [
        words[start : start + size]
        for size in range(len(words), 0, -1)
        for start in range(len(words) - size + 1)
    ]
    guesses = [
        "".join(words),
        "".join(reversed(words)),
        *difflib.get_close_matches("".join(words), icons, 1, 0.85),
        *("".join(run) for run in runs),
        *difflib.get_close_matches("".join(words), icons, 1, 0.7),
    ]
    return next((icons[guess] for guess in guesses if guess in icons), None)
