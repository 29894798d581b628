"""Tells React Refresh about a compiled module's components and their hooks.

esbuild prints each top-level statement from the first column and, as we run it, each string on
one line. That regular layout is what these patterns read; they never see hand-written text.
"""

import hashlib
import json
import re
from collections.abc import Iterator

_STATEMENT = re.compile(r"\n(?=[^\s})\]])")
_DECLARATION = re.compile(r"(?:(?:async )?function\*? |var |let |const |class )([\w$]+)")
_LATER_DECLARATOR = re.compile(r", ([A-Z][\w$]*|use[A-Z][\w$]*) = ")
_WORTH_REGISTERING = re.compile(r"[A-Z]|use[A-Z0-9]|.*_default$")
_HOOK_CALL = re.compile(r"(?<![\w$.])(?P<callee>(?:[\w$]+\.)*(?P<name>use(?:[A-Z0-9][\w$]*)?))\)?\(")
STRING = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""")
_POSITION = re.compile(r"(line|column)Number: \d+")
# Their arguments seed the state, so a change to those must be seen.
_SEEDED = ("useState", "useReducer", "useRef")


def registrations(code: str) -> str:
    """Calls to append to the module; the loader supplies `$register`."""
    calls = []
    for statement in _STATEMENT.split(code):
        if not (declared := _DECLARATION.match(statement)):
            continue
        names = [name for name in [declared[1]] if _WORTH_REGISTERING.match(name)]
        names += _LATER_DECLARATOR.findall(statement)
        # A second name for a component would drag that component along when the name is reassigned.
        if not names or not ("(" in statement or "class" in statement):
            continue
        signature, hooks = _hooks(statement[declared.end() :])
        calls += [
            f"$register(() => {name}, {json.dumps(name)}, {json.dumps(signature)},"
            f" () => [{', '.join(hooks)}]);\n"
            for name in names
        ]
    return "".join(calls)


def _hooks(body: str) -> tuple[str, list[str]]:
    """A key that changes when state could no longer be carried over, and the hooks called."""
    parts = []
    callees: dict[str, None] = {}
    for offset, line in lines_with(body, "use"):
        for call in _HOOK_CALL.finditer(STRING.sub('""', line)):
            callees[call["callee"]] = None
            parts.append(
                _POSITION.sub("", _statement(body, offset)) if call["name"] in _SEEDED else call["name"]
            )
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16], list(callees)


def lines_with(body: str, word: str) -> Iterator[tuple[int, str]]:
    """Each with its offset."""
    end = 0
    while (found := body.find(word, end)) >= 0:
        start, end = body.rfind("\n", 0, found) + 1, _line_end(body, found)
        yield start, body[start:end]


def _line_end(body: str, offset: int) -> int:
    return end if (end := body.find("\n", offset)) >= 0 else len(body)


def _statement(body: str, offset: int) -> str:
    """From the line at `offset` to the line that closes it."""
    indent = len(line := body[offset : _line_end(body, offset)]) - len(line.lstrip(" "))
    following = re.compile(rf"\n {{0,{indent}}}[^\s)}}\]]").search(body, offset)
    return body[offset : following.start() if following else len(body)]
