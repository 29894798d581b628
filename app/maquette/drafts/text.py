"""Authors see text with plain line ends; a file keeps its own byte-order mark and line ends."""

import codecs
import re

from merge3 import Merge3

from maquette.drafts.tree import Snapshot
from maquette.errors import Refused

_TITLE_OR_COMMENT = re.compile(
    r"""^[ \t]*/\*.*?\*/ | ^[ \t]*export\s+const\s+title\s*(?::\s*string\s*)?=\s*
        (?P<quote>["'`]) (?P<text>(?:\\.|(?!(?P=quote)|\$\{)[^\\\n])*) (?P=quote)""",
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)


def decode(path: str, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        raise Refused(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def readable(content: bytes | None) -> str:
    """For text that is only shown or searched, and never written back."""
    return (content or b"").decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def encode(text: str, like: bytes | None) -> bytes:
    content = text.replace("\r\n", "\n").encode(errors="replace")
    if like and b"\r\n" in like:
        content = content.replace(b"\n", b"\r\n")
    return codecs.BOM_UTF8 + content if like and like.startswith(codecs.BOM_UTF8) else content


def merge(base: str, mine: str, theirs: str) -> str | None:
    """Both sides' changes, or None where they changed the same lines."""
    if theirs in (base, mine):
        return mine
    merged: list[str] = []
    for kind, lines, *_ in Merge3(
        base.splitlines(True), mine.splitlines(True), theirs.splitlines(True)
    ).merge_groups():
        if kind == "conflict":
            return None
        merged += lines
    return "".join(merged)


def title_in(source: str) -> str | None:
    """The text of `export const title`."""
    for match in _TITLE_OR_COMMENT.finditer(source) if re.search(r"const\s+title\b", source) else ():
        if match["quote"]:
            return re.sub(r"\\(u[0-9a-fA-F]{4}|.)", _unescape, match["text"]).strip()[:200] or None
    return None


def title_of(snapshot: Snapshot) -> str | None:
    return title_in(readable(snapshot.read(snapshot.entry)))


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) > 1:
        return chr(int(code[1:], 16)).encode(errors="ignore").decode()
    return " " if code in "nrt" else code
