"""Finds what code asks for, without running it: secrets, hosts, and the designer's model."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from maquette.drafts.paths import is_source
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused
from maquette.host.net.approvals import host_name
from maquette.schema import Message
lazy from maquette.syntax.script import Script, bare, parts

NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,63}")
# A link, a namespace or a comment makes no request.
_ADDRESS = re.compile(
    r"""(href|to|xmlns(?::\w+)?|url|link|placeholder)["']?\s*[=:]\s*\{?["'`]https?:|^\s*(?://|\*|/\*).*|["'`(](https?://[\w.:-]+)""",
    re.MULTILINE,
)
_REMEMBERED = 10_000


class Declaration(Message):
    name: str
    description: str
    hosts: list[str]


@dataclass(frozen=True)
class Wants:
    secrets: dict[str, Declaration] = field(default_factory=dict)
    hosts: frozenset[str] = frozenset()
    """Those written out in the code. One that is put together at run time shows only when it is asked for."""
    model: bool = False


_by_digest: dict[str, Wants] = {}


def placeholder(name: str) -> str:
    """What `secret()` in the SDK returns."""
    return f"maquette-secret.{name}.placeholder"


def wants_of(snapshot: Snapshot) -> Wants:
    if len(_by_digest) > _REMEMBERED:
        _by_digest.clear()
    files = [
        _by_digest.get(entry.digest)
        or _by_digest.setdefault(entry.digest, _read(snapshot.blob(entry.digest)))
        for path, entry in sorted(snapshot.tree.items())
        if is_source(path) and not entry.refusal
    ]
    secrets: dict[str, Declaration] = {}
    for found in [each for wants in files for each in wants.secrets.values()]:
        first = secrets.get(found.name, found)
        secrets[found.name] = first.model_copy(update={"hosts": sorted({*first.hosts, *found.hosts})})
    return Wants(
        secrets, frozenset().union(*(each.hosts for each in files)), any(each.model for each in files)
    )


def _read(content: bytes) -> Wants:
    source = content.decode(errors="replace")
    uses_sdk = re.search(r"""from\s*["']maquette["']""", source) is not None
    secrets = {each.name: each for each in _declarations(content)} if uses_sdk and "secret" in source else {}
    named = [found[2] for found in _ADDRESS.finditer(source) if found[2]] if "http" in source else []
    hosts = {*_hosts(named), *(host for each in secrets.values() for host in each.hosts)} - {"www.w3.org"}
    return Wants(
        secrets, frozenset(hosts), "claude.complete" in source or (uses_sdk and "ai.complete" in source)
    )


def _declarations(content: bytes) -> Iterator[Declaration]:
    script = Script(content)
    aliases = {
        script.field(each, "alias")
        for each in script.find("import_specifier")
        if script.field(each, "name") == "secret"
    }
    for call in script.find("call_expression"):
        called, arguments = script.field(call, "function"), parts(call.child_by_field_name("arguments"))
        name = script.string(arguments[0]) if arguments else None
        if name and NAME.fullmatch(name) and (called in aliases or called.rpartition(".")[2] == "secret"):
            pairs = parts(bare(arguments[1])) if arguments[1:] else []
            options = {
                script.field(pair, "key").strip("\"'"): pair.child_by_field_name("value") for pair in pairs
            }
            listed = parts(bare(hosts)) if (hosts := options.get("hosts")) else []
            description = (script.string(options.get("description")) or "")[:300]
            yield Declaration(
                name=name,
                description=description,
                hosts=sorted(_hosts([script.string(n) or "" for n in listed])),
            )


def _hosts(named: list[str]) -> set[str]:
    hosts = set()
    for each in named:
        with suppress(Refused):
            hosts.add(host_name(each))
    return hosts
