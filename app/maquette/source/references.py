"""Finds where files name one another, and keeps those names true when a file moves."""

import posixpath
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from urllib.parse import quote, unquote

from maquette.build.resolve import candidates, local_path
from maquette.drafts import text
from maquette.drafts.paths import is_source
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused

_IMPORT = re.compile(
    r"""\b(?:from|import|require|url)\s*\(?\s*(?:"([^"\n]+)"|'((?:\\'|[^'\n])+)')|\burl\(([^"'()\s]+)\)"""
)
_STATIC = r"""(?:(?<=["'`(\s,])(?:\./|/)?static/|(?<=["'`(])/)(%s)(?=["'`)?#\s,\\])"""


def named_paths(path: str, source: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each import or `url()` that names a file, with the path that it spells."""
    for found in _IMPORT.finditer(source):
        specifier = re.split("[?#]", found[found.lastindex or 1])[0]
        if path.endswith(".css") and not re.match(r"[./@]|\w+:|$", specifier):
            specifier = f"./{specifier}"
        if spelled := local_path(path, unquote(specifier).replace("\\'", "'")):
            yield found, spelled


def imported_files(files: Container[str], path: str, source: str) -> set[str]:
    return {target for _, spelled in named_paths(path, source) for target in candidates(files, spelled)}


def moved(snapshot: Snapshot, old: str, new: str) -> dict[str, bytes | None]:
    """The files of a change that renames `old`."""
    files: dict[str, bytes | None] = {old: None, new: snapshot.read(old)}
    for path in filter(is_source, snapshot.tree):
        with suppress(Refused):
            content = snapshot.read(path) or b""
            source = text.decode(path, content)
            updated = _with_addresses(_with_imports(snapshot, path, source, old, new), old, new)
            if updated != source:
                files[new if path == old else path] = text.encode(updated, content)
    return files


def _with_imports(snapshot: Snapshot, path: str, source: str, old: str, new: str) -> str:
    for found, spelled in reversed(list(named_paths(path, source))):
        targets, group = candidates(snapshot.tree, spelled), found.lastindex or 1
        specifier = re.split("[?#]", found[group])[0]
        rooted = specifier.startswith(("@/", "/"))
        if len(targets) != 1 or not (targets == [old] or (path == old and not rooted)):
            continue
        target = spelled
        if targets == [old]:
            target = (
                new
                if posixpath.splitext(spelled)[1] == posixpath.splitext(old)[1]
                else posixpath.splitext(new)[0]
            )
        if specifier.startswith("/") and target.startswith("static/"):
            written = f"/{target}"
        elif rooted:
            written = f"@/{target}"
        else:
            written = posixpath.relpath(f"/{target}", "/" + posixpath.dirname(new if path == old else path))
            written = written if written.startswith("../") else f"./{written}"
        start = found.start(group)
        if found[0].startswith("url"):
            written = _encoded(written)
        elif source[start - 1] == "'":
            written = written.replace("'", "\\'")
        source = source[:start] + written + source[start + len(specifier) :]
    return source


def _with_addresses(source: str, old: str, new: str) -> str:
    """Addresses such as `/static/logo.png`, wherever they stand."""
    if not (old.startswith("static/") and new.startswith("static/")):
        return source
    before, after = old.removeprefix("static/"), new.removeprefix("static/")
    pattern = _STATIC % "|".join(map(re.escape, {before, quote(before), _encoded(before)}))
    return re.sub(pattern, lambda found: found[0].removesuffix(found[1]) + _encoded(after), source)


def _encoded(path: str) -> str:
    """Written so that it cannot end the string or the `url()` that holds it."""
    return re.sub(r"[ '`()#%$,]", lambda found: f"%{ord(found[0]):02X}", path)
