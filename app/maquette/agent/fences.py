"""Reads a reply's fenced code as file writes, for models that do not call tools."""

import json
import re
from collections.abc import Iterator

from maquette.agent.speech import Call, Part

_OPENING = re.compile(r"^ {0,3}(?P<fence>`{3,})(?P<info>[^`\n]*)\n", re.MULTILINE)
_PATH = re.compile(r"(?<![\w./@-])(?:\./)?((?:[\w-]+/)*[\w-][\w.-]*\.(?:tsx|ts|jsx|js|css|json))(?![\w/])")
_NAMING_COMMENT = re.compile(r"\s*(?://|/\*)\s*(?:file(?:name)?:\s*)?\S+\s*(?:\*/)?$", re.IGNORECASE)
_SCRIPT_LANGUAGES = {"", "tsx", "jsx", "ts", "js", "typescript", "javascript", "react"}
_DEFAULT_EXPORT = re.compile(r"^\s*export\s+default\b", re.MULTILINE)
_COMPONENT = re.compile(r"^(?:export\s+)?(?:function|const)\s+App\b", re.MULTILINE)


def split(text: str, entry: str, *, finished: bool) -> Iterator[Part]:
    """Prose, and a `write_file` call for each fence that holds a whole file."""
    position = prose = 0
    while opening := _OPENING.search(text, position):
        closing = re.compile(rf"^ {{0,3}}{opening['fence']}`*[ \t]*$", re.MULTILINE).search(
            text, opening.end()
        )
        code = text[opening.end() : closing.start() if closing else None]
        position = closing.end() if closing else len(text)
        lead = text[prose : opening.start()].rstrip().rpartition("\n")[2]
        if path := _target(opening["info"].strip(), lead, code, entry, growing=not closing and not finished):
            yield text[prose : opening.start()]
            arguments = json.dumps({"path": path, "content": code})
            yield Call("", "write_file", arguments if closing or finished else arguments[:-2])
            prose = position
    # A fence whose first line is still arriving may turn out to be a file.
    yield text[prose:] if finished else re.sub(r"(?m)^ {0,3}`+[^`\n]*\Z", "", text[prose:])


def _target(info: str, lead: str, code: str, entry: str, *, growing: bool) -> str | None:
    """None for a snippet: written over a file, it would destroy the rest."""
    first = code.partition("\n")[0]
    labels = [info, first if _NAMING_COMMENT.match(first) else "", lead if len(lead.split()) <= 3 else ""]
    path = next((found[1] for label in labels if (found := _PATH.search(label))), None)
    if path is None and re.split(r"\W", info.lower())[0] not in _SCRIPT_LANGUAGES:
        return None
    if path is None or re.fullmatch(r"(src/)?App\.[jt]sx?", path):
        begun = growing and (path or code.lstrip().startswith(("import", "export", "function")))
        return entry if begun or _DEFAULT_EXPORT.search(code) or (path and _COMPONENT.search(code)) else None
    is_script = not path.endswith((".css", ".json"))
    return path if growing or not is_script or re.search(r"^\s*export\b", code, re.MULTILINE) else None
