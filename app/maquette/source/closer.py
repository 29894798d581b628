"""Closes TSX that stops in the middle, at the last point where its markup was whole.

A parser's error recovery throws away the unfinished element, which is the part to show. So this only scans
for what is open. It can be wrong; the compiler has the last word.
"""

import re
from dataclasses import dataclass
from typing import Literal

DEEPEST = 200
_STRING = r""""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_TOKENS = {
    "code": re.compile(rf"{_COMMENT}|{_STRING}|[\w$]+|=>|\?\?|\?(?:\.|\s*[:),=])|\+\+|--|\S", re.DOTALL),
    "template": re.compile(r"\\.|\$\{|`", re.DOTALL),
    "tag": re.compile(rf""""[^"]*"?|'[^']*'?|{_COMMENT}|/?>|\{{""", re.DOTALL),
    "children": re.compile(r"\{|</[^<>]*>?|<(?![\s\d=])"),
}
_TAG_NAME = re.compile(r"(?=>)|[A-Za-z_$][\w$.:-]*+(?!\s*,|\s+extends\b)(<[^<>]*>)?")
_PATTERN = re.compile(r"(?:\\.|\[(?:\\.|[^\]\\\n])*+\]?|[^/\\\n\[])*+/?")
_BEFORE_A_VALUE = {*"([{,;=:?&|!+-*%~", "=>", "??", "return", "case", "typeof", "yield", "default", ""}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass(frozen=True)
class _Open:
    """The innermost thing that is open. It never changes, so a cut can keep it."""

    kind: Literal["code", "template", "tag", "children"]
    closer: str
    outer: _Open | None = None
    depth: int = 0

    def inner(self, kind: Literal["code", "template", "tag", "children"], closer: str) -> _Open:
        return _Open(kind, closer, self, self.depth + 1)

    def closing(self) -> str:
        return ("/>" if self.kind == "tag" else self.closer) + (self.outer.closing() if self.outer else "")


_OTHERWISE = " : null"


def closed(source: str) -> str | None:
    """None until some markup has begun."""
    top = now = _Open("code", "")
    cut: tuple[int, _Open] | None = None
    position, previous = 0, ""
    while now.depth < DEEPEST and (found := _TOKENS[now.kind].search(source, position)):
        token, position = found[0], found.end()
        if now.kind == "children":
            cut = found.start(), now
        if token.startswith(("//", "/*")):
            continue
        if token == "<" and (now.kind == "children" or previous in _BEFORE_A_VALUE):
            if name := _TAG_NAME.match(source, position):
                now, position = now.inner("tag", f"</{name[0].partition('<')[0]}>"), name.end()
            elif now.kind == "children":
                break
        elif now.kind == "tag" and token == ">":
            now = _Open("children", now.closer, now.outer, now.depth)
        elif now.kind != "code" and (token == "/>" or (token.startswith("</") and token.endswith(">"))):
            now = now.outer or top
            cut = (position, now) if now.kind != "tag" else cut
        elif token.startswith("</"):
            break
        elif token in ("{", "${") or (now.kind == "code" and token in _CLOSERS):
            now = now.inner("code", "} finally {}" if previous == "try" else _CLOSERS[token[-1]])
        elif token == "`":
            now = (now.outer or top) if now.kind == "template" else now.inner("template", "`")
        elif now.kind == "code":
            now = _after(token, now) or top
            if token == "/" and previous in _BEFORE_A_VALUE and (pattern := _PATTERN.match(source, position)):
                position = pattern.end()
        previous = token[-1] if token.endswith(("{", ":", ",", "=")) else token
    else:
        if now.kind == "children":  # text is shown as it comes, but not half of an entity
            cut = len(re.sub(r"&#?\w{0,9}\Z", "", source)), now
    return cut and source[: cut[0]] + cut[1].closing() + "\n"


def _after(token: str, now: _Open) -> _Open | None:
    """A `?` is open until its `:`. The `?` of an optional type is part of a longer token."""
    if token == "?":
        return now.inner("code", _OTHERWISE)
    if token == ":" and now.closer == _OTHERWISE:
        return now.outer
    ends = token[-1] if token.startswith("?") else token
    if ends in (")", "]", "}", ";"):
        while now.closer == _OTHERWISE and now.outer:
            now = now.outer
        return now if ends == ";" else now.outer
    return now
