"""Decides what an import means. It looks only at the tree, so nothing outside the draft can be named."""

import difflib
import posixpath
import re
import unicodedata
from collections.abc import Container, Iterable

from maquette.build.kit import OWN, PACKAGED, components, nearest_package, own_files, packaged
from maquette.drafts.paths import SCRIPT_SUFFIXES, is_document, is_ignored, parents
from maquette.drafts.tree import Tree

MISSING_FILE = "does not exist in the draft"
_IMPLIED = (*SCRIPT_SUFFIXES, ".json")
# Models reach for the kit's files by whatever path their own project would have had.
_KIT_FILE = re.compile(
    r"(?:^|/)(components/ui(?:/[\w-]+)?|lib/utils|hooks/use-\w+|ui/[\w-]+)(?:\.[jt]sx?|/)?$"
)


class Unresolved(Exception):
    pass


class Absent(Unresolved):
    """It names nothing forbidden; it is just not there."""


def is_remote(specifier: str) -> bool:
    return re.match(r"(https?:)?//", specifier, re.IGNORECASE) is not None


def suggestion(wanted: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    close = difflib.get_close_matches(wanted[:200], sorted(known), n=1, cutoff=cutoff)
    return f" Did you mean “{close[0]}”?" if close else ""


def local_path(importer: str, specifier: str) -> str | None:
    """The path that a specifier spells, which may lead out of the draft; None for a package."""
    if specifier.startswith(("@/", "/static/")):
        return posixpath.normpath(specifier.lstrip("@").lstrip("/"))
    if re.match(r"\.\.?(/|$)", specifier):
        return posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))
    return None


def resolve(tree: Tree, importer: str, specifier: str) -> str:
    """A path in the tree, one of the kit's own files, or a packaged module."""
    if module := packaged(specifier):
        return PACKAGED + module.chunk
    path = local_path(importer, specifier)
    if importer.startswith(OWN):
        return candidates(own_files(), path or "")[0]
    if path is None and specifier.startswith("/") and f"static{specifier}" in tree:
        path = f"static{specifier}"
    outside = path == ".." or (path or "").startswith("../")
    if path is not None and not outside and (found := _file(tree, path, specifier)):
        return found
    if own := _own_file(specifier):
        return own
    if is_remote(specifier):
        raise Absent(f"“{specifier}” is on the internet, and code cannot be imported from there.")
    if outside or (path is None and re.match(r"[/\\~]|file:|[A-Za-z]:[/\\]|\.\.?\\", specifier)):
        raise Unresolved(f"“{specifier}” is outside the draft. Apps can import only their own files.")
    if path is None:
        raise Absent(f"The package “{specifier}” is not available. {nearest_package(specifier)}")
    if "components/ui/" in path:
        near = suggestion(posixpath.basename(path).lower(), components(), 0.3)
        raise Absent(f"“{specifier}” is not among the kit's components, and {MISSING_FILE}.{near}")
    raise Absent(f"“{specifier}” {MISSING_FILE}.{suggestion(path, tree)}")


def spellings(path: str) -> tuple[list[str], list[str]]:
    """The files that a path names exactly, and those that it names without an extension."""
    # macOS hands out accented names decomposed, while people type them composed.
    exact = list({path: 0, unicodedata.normalize("NFC", path): 0, unicodedata.normalize("NFD", path): 0})
    stems = [stem for each in exact for stem in (each, posixpath.normpath(f"{each}/index"))]
    implied = [stem + suffix for stem in stems for suffix in _IMPLIED]
    if path.endswith((".js", ".jsx")):  # TypeScript's way of naming a file by what it compiles to
        implied += [posixpath.splitext(path)[0] + suffix for suffix in (".ts", ".tsx")]
    return exact, implied


def candidates(files: Container[str], path: str) -> list[str]:
    if path in files:
        return [path]
    exact, implied = spellings(path)
    return [name for name in exact if name in files] or [name for name in implied if name in files]


def _file(tree: Tree, path: str, specifier: str) -> str | None:
    if path != "." and is_ignored(path):
        raise Unresolved(f"“{specifier}” cannot be imported: dotfiles, key files and node_modules stay out.")
    found = candidates(tree, path)
    if len(found) > 1:
        raise Unresolved(f"“{specifier}” is ambiguous: it could be {' or '.join(found)}. Add the extension.")
    if found and is_document(found[0]):
        raise Unresolved(
            f"{found[0]} is a document, and documents are never published."
            " Put what the app needs from it in a file outside docs/."
        )
    for blocked in [*parents(path), *found]:
        if blocked in tree and tree[blocked].refusal:
            raise Unresolved(f"{blocked} {tree[blocked].refusal}.")
    return next(iter(found), None)


def _own_file(specifier: str) -> str | None:
    if not specifier.startswith("next/") and specifier != "maquette":
        if not (named := _KIT_FILE.search(specifier)):
            return None
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", named[1]).lower()
        specifier = f"components/{words}" if words.startswith("ui/") else words
    return next(iter(candidates(own_files(), OWN + specifier)), None)
