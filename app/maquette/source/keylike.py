"""Finds literals that look like API keys, and turns one into a declared secret."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from maquette.drafts.paths import SCRIPT_SUFFIXES, is_source
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused
lazy from maquette.source.splices import Splice, newline, spliced
lazy from maquette.syntax.script import Script, parts

# By the name that the secret would get: the key's shape, and the host that takes it.
KINDS = {
    "anthropic_key": (r"sk-ant-[\w-]{20,}", "api.anthropic.com"),
    "openrouter_key": (r"sk-or-[\w-]{20,}", "openrouter.ai"),
    "openai_key": (r"sk-(?=[\w-]*\d)[\w-]{20,}", "api.openai.com"),
    "google_key": (r"AIza[\w-]{30,}", ""),
    "stripe_key": (r"[sr]k_(?:live|test)_\w{16,}", "api.stripe.com"),
    "github_token": (r"gh[pousr]_\w{30,}|github_pat_\w{30,}", "api.github.com"),
    "slack_token": (r"xox[abpr]-[\w-]{16,}", "slack.com"),
    "hugging_face_token": (r"hf_[A-Za-z0-9]{30,}", ""),
    "groq_key": (r"gsk_\w{30,}", "api.groq.com"),
    "aws_key": (r"AKIA[A-Z0-9]{16}", ""),
    "private_key": (r"-----BEGIN [A-Z ]*PRIVATE KEY-----", ""),
}
_SHAPED = "|".join(f"(?P<{name}>{shape})" for name, (shape, _) in KINDS.items())
_NAMED = (
    r"""(?i:(?:api[_-]?key|secret|token|appid|access[_-]?key)\w*["']?\s*(?::\s*string\s*)?[:=]\s*\\?["'`]?|bearer\s|[?&]key=)"""
    r"(?P<api_key>(?=[\w-]*\d[\w-]*\d)(?=[\w-]*[A-Za-z0-9]{16})[\w-]{20,})(?![\w.(-])"
)
KEY = re.compile(rf"(?<![\w+/-])(?:{_SHAPED})|{_NAMED}".encode())
_TEXT_ASSETS = (".json", ".js", ".txt", ".csv", ".md", ".html", ".yaml", ".yml")


@dataclass(frozen=True)
class Key:
    file: str
    line: int
    name: str
    value: str = field(repr=False)

    @property
    def words(self) -> str:
        return f"{self.file}, line {self.line}, has what looks like a key ({self.value[:6]}…)."


def may_hold_keys(path: str) -> bool:
    return is_source(path) or path.lower().endswith(_TEXT_ASSETS)


def keys_in(snapshot: Snapshot, paths: Iterable[str]) -> Iterator[Key]:
    for path in sorted(paths):
        if path in snapshot.tree and may_hold_keys(path):
            content = snapshot.read(path) or b""
            for found in KEY.finditer(content):
                name = found.lastgroup or ""
                value = found[name].decode()
                if not re.search(r"(?i)your|example|x{6}|placeholder", value):
                    yield Key(path, content.count(b"\n", 0, found.start(name)) + 1, name, value)


def as_secret(content: bytes, key: Key, name: str, hosts: list[str]) -> bytes:
    """A script with each string that holds the key reading the secret instead."""
    script, value = Script(content), key.value.encode()
    described = f"description: {json.dumps(name.replace('_', ' '))}, hosts: {json.dumps(hosts)}"
    call = f"secret({json.dumps(name)}, {{ {described} }})"
    splices = []
    for found in re.finditer(re.escape(value), content):
        node = script.root.descendant_for_byte_range(*found.span())
        literal = node.parent if node and node.type == "string_fragment" else None
        if literal is None or not key.file.endswith(SCRIPT_SUFFIXES):
            raise Refused(f"The key in {key.file} is not in a string of the code. Remove it by hand.")
        quote = chr(content[literal.start_byte])
        if quote == "`":
            splices.append(Splice(*found.span(), f"${{{call}}}"))
            continue
        before, _, after = script.text(literal).partition(key.value)
        pieces = [before + quote] * (len(before) > 1) + [call] + [quote + after] * (len(after) > 1)
        brackets = (
            "{}" if literal.parent and literal.parent.type == "jsx_attribute" else "()" * (len(pieces) > 1)
        )
        splices.append(
            Splice(literal.start_byte, literal.end_byte, brackets[:1] + " + ".join(pieces) + brackets[1:])
        )
    if not re.search(rb"""import\s*\{[^}]*\bsecret\b[^}]*\}\s*from\s*["']maquette""", content):
        first = next(
            each
            for each in parts(script.root)
            if each.type != "expression_statement" or script.string(parts(each)[0]) is None
        )
        splices.append(
            Splice(
                first.start_byte, first.start_byte, f'import {{ secret }} from "maquette";{newline(content)}'
            )
        )
    return spliced(content, splices)
