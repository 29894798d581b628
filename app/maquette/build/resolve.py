"""Decides what an import means. It looks only at the tree, so nothing outside the draft can be named."""

import difflib
import posixpath
import re
import unicodedata
from collections.abc import Iterable

from maquette.bundle import manifest
from maquette.drafts.paths import SCRIPT_SUFFIXES, is_ignored, parents
from maquette.drafts.tree import Tree

KIT = "kit:"
"""Starts the target of an import that the kit supplies."""
MISSING_FILE = "does not exist in the draft"
_IMPLIED = (*SCRIPT_SUFFIXES, ".json")


class Unresolved(Exception):
    pass


def is_remote(specifier: str) -> bool:
    return re.match(r"(https?:)?//", specifier, re.IGNORECASE) is not None


def suggestion(wanted: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(wanted[:200], sorted(known), n=1, cutoff=0.7)
    return f" Did you mean “{close[0]}”?" if close else ""


def resolve(tree: Tree, importer: str, specifier: str) -> str:
    """A path in the tree, or a kit module."""
    if specifier in manifest().modules:
        return KIT + specifier
    if is_remote(specifier):
        raise Unresolved(f"“{specifier}” is on the internet, and apps run offline.")
    if specifier.startswith(("@/", "/static/")):
        path = specifier.lstrip("@").lstrip("/")
    elif re.match(r"\.\.?(/|$)", specifier):
        path = posixpath.join(posixpath.dirname(importer), specifier)
    elif re.match(r"[/\\~]|file:|[A-Za-z]:[/\\]|\.\.?\\", specifier):
        raise Unresolved(f"“{specifier}” is outside the draft. Apps can import only their own files.")
    else:
        shipped = ", ".join(package.name for package in manifest().packages)
        raise Unresolved(f"The package “{specifier}” is not available. Apps can import: {shipped}.")
    path = posixpath.normpath(path)
    if path == ".." or path.startswith("../"):
        raise Unresolved(f"“{specifier}” is outside the draft. Apps can import only their own files.")
    return _file(tree, "" if path == "." else path, specifier)


def _file(tree: Tree, path: str, specifier: str) -> str:
    if is_ignored(path):
        raise Unresolved(f"“{specifier}” cannot be imported: dotfiles, key files and node_modules stay out.")
    found = _candidates(tree, path)
    if len(found) > 1:
        raise Unresolved(f"“{specifier}” is ambiguous: it could be {' or '.join(found)}. Add the extension.")
    for blocked in [*parents(path), *found]:
        if blocked in tree and tree[blocked].refusal:
            raise Unresolved(f"{blocked} {tree[blocked].refusal}.")
    if not found:
        raise Unresolved(f"“{specifier}” {MISSING_FILE}.{suggestion(path, tree)}")
    return found[0]


def _candidates(tree: Tree, path: str) -> list[str]:
    # macOS hands out accented names decomposed, while people type them composed.
    spellings = {path, unicodedata.normalize("NFC", path), unicodedata.normalize("NFD", path)}
    if exact := sorted(spellings & tree.keys()):
        return [path] if path in tree else exact
    names = [
        stem + suffix
        for spelling in sorted(spellings)
        for stem in (spelling, posixpath.join(spelling, "index"))
        for suffix in _IMPLIED
    ]
    if path.endswith((".js", ".jsx")):  # TypeScript's way of naming a file by what it compiles to
        names += [posixpath.splitext(path)[0] + suffix for suffix in (".ts", ".tsx")]
    return [name for name in names if name in tree]
