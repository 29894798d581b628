"""Replaces one passage of a file, as a model quoted it."""

import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from maquette.errors import Refused

# Each becomes one character, so that places in the plain text are places in the real one.
_PLAIN = str.maketrans("‘’‚‛“”„‟\N{NO-BREAK SPACE}", "''''\"\"\"\" ")
_WORD = re.compile(r"\w+|[^\w\s]|(?<=\S) (?=\S)")
MOST_PLACES = 10
NEAREST_LINES, SEARCHED_LINES = 12, 20_000


def replaced(path: str, source: str, old: str, new: str) -> str:
    """Matches exactly if it can, then whatever the quotes, then whatever the indentation."""
    old, new = (text.replace("\r\n", "\n") for text in (old, new))
    if not old:
        raise Refused(f"The text to replace in {path} is empty, so nothing changed.")
    plain, wanted = source.translate(_PLAIN), old.translate(_PLAIN)
    for haystack, needle in ((source, old), (plain, wanted)):
        if span := _only(path, haystack, needle):
            start, end = span
            return source[:start] + _requoted(old, source[start:end], new) + source[end:]
    if not wanted.strip() or not (span := _unindented(path, plain, wanted.strip())):
        raise Refused(
            f"The text to replace was not found in {path}, so nothing changed.{_nearest(source, old)}"
        )
    start, end = span
    line_start = source.rfind("\n", 0, start) + 1
    lead = _indent(source[line_start:start])
    before, after = old[: len(old) - len(old.lstrip())], old[len(old.rstrip()) :]
    # The blank lines around the quoted passage are not among what matched.
    new = re.sub(rf"\A(?:[ \t]*\n){{0,{before.count(chr(10))}}}", "", new)
    new = re.sub(rf"(?:\n[ \t]*){{0,{after.count(chr(10))}}}\Z", "", new)
    quoted = before.rpartition("\n")[2] + old.strip()
    new = _reindented(quoted, lead + source[start:end], new)
    new = _requoted(old.strip(), source[start:end], new)
    if source[line_start:start] != lead:
        return source[:start] + new.lstrip(" \t") + source[end:]
    whole_lines = not new and source[end : end + 1] == "\n"
    return source[:line_start] + new + source[end + whole_lines :]


def _unindented(path: str, haystack: str, needle: str) -> tuple[int, int] | None:
    def bare(text: str) -> str:
        return "\n".join(line.strip(" \t") for line in text.split("\n"))

    if not (span := _only(path, stripped := bare(haystack), bare(needle))):
        return None
    lines = haystack.split("\n")

    def real(offset: int) -> int:
        number, column = stripped.count("\n", 0, offset), offset - stripped.rfind("\n", 0, offset) - 1
        return sum(map(len, lines[:number])) + number + len(_indent(lines[number])) + column

    return real(span[0]), real(span[1])


def _only(path: str, haystack: str, needle: str) -> tuple[int, int] | None:
    """Overlapping matches count too. A pattern would take minutes on text that repeats."""
    spans, start = list[tuple[int, int]](), -1
    while len(spans) < MOST_PLACES and (start := haystack.find(needle, start + 1)) >= 0:
        spans.append((start, start + len(needle)))
    if len(spans) > 1:
        lines = ", ".join(dict.fromkeys(str(haystack.count("\n", 0, each) + 1) for each, _ in spans))
        raise Refused(
            f"The text to replace occurs more than once in {path}, at lines {lines}, so nothing changed."
            " Quote more of what is around it."
        )
    return spans[0] if spans else None


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _reindented(quoted: str, real: str, new: str) -> str:
    pairs = [
        (_indent(theirs), _indent(ours))
        for theirs, ours in zip(quoted.split("\n"), real.split("\n"), strict=False)
        if theirs.strip()
    ]
    # A quote often starts after its first line's indentation, so the later lines say more.
    known = dict(pairs)
    convert = _converter(known)
    first, *rest = new.split("\n")
    opening = pairs[0][1] if _indent(first) == pairs[0][0] else convert(_indent(first))
    lines = [(opening, first), *((convert(_indent(line)), line) for line in rest)]
    return "\n".join(indent + line.lstrip(" \t") if line.strip() else "" for indent, line in lines)


def _converter(known: dict[str, str]) -> Callable[[str], str]:
    """From the model's indentation to the file's, also at depths that the quote did not have."""
    (low, our_low), (high, our_high) = min(known.items()), max(known.items())
    tabs = "\t" in our_high
    ratio = (len(our_high) - len(our_low)) / (len(high) - len(low)) if len(high) != len(low) else 0
    if ratio <= 0:
        ratio = 1 if tabs == ("\t" in high) else 0.5 if tabs else 2

    def convert(indent: str) -> str:
        width = len(our_low) + round((len(indent) - len(low)) * ratio)
        return known.get(indent, ("\t" if tabs else " ") * width)

    return convert


def _requoted(quoted: str, real: str, new: str) -> str:
    """Whatever the model left as it was keeps the file's own quotation marks."""
    if quoted == real:
        return new
    result = list(new)
    ours = {index: real[at] for index, at in _alike(quoted, real)}
    for index, at in _alike(quoted, new):
        if new[at] == quoted[index]:
            result[at] = ours.get(index, new[at])
    return "".join(result)


def _alike(one: str, other: str) -> Iterator[tuple[int, int]]:
    """Pairs of places that correspond, found word by word."""
    words = [list(_WORD.finditer(text.translate(_PLAIN))) for text in (one, other)]
    first, second = ([word[0] for word in side] for side in words)
    matcher = difflib.SequenceMatcher(None, first, second, autojunk=len(one) > 20_000)
    for left, right, size in matcher.get_matching_blocks():
        for step in range(size):
            yield words[0][left + step].start(), words[1][right + step].start()


def _nearest(source: str, old: str) -> str:
    lines, wanted = source.split("\n")[:SEARCHED_LINES], old.strip().split("\n")[:NEAREST_LINES]
    votes: dict[int, float] = defaultdict(float)
    words = [set(re.findall(r"\w+", line)) for line in lines]
    for offset, line in enumerate(wanted):
        mine = set(re.findall(r"\w+", line))
        for number, theirs in enumerate(words):
            if shared := len(mine & theirs):
                votes[max(0, number - offset)] += shared / len(mine | theirs)
    if not votes:
        return ""
    best = max(votes, key=votes.__getitem__)
    shown = range(max(0, best - 1), min(len(lines), best + len(wanted) + 1))
    return " The nearest lines are:\n" + "\n".join(f"{n + 1} | {lines[n][:300]}" for n in shown)
