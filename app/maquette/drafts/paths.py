"""Which paths belong to a draft, and what kind of file each is."""

import functools
import posixpath
import re
import unicodedata
from collections.abc import Mapping

from maquette import limits
from maquette.errors import Refused

ENTRY = "App.tsx"
ENTRIES = (ENTRY, "App.jsx", "App.ts", "App.js")
THEME = "theme.css"
SETTINGS = "maquette.json"
CONTENT = "content.json"
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg")
DOCUMENT_SUFFIXES = (".md", ".markdown", ".txt", ".json", ".csv", ".pdf")
TAILWIND_CONFIGS = tuple(f"tailwind.config.{suffix}" for suffix in ("ts", "js", "mjs", "cjs"))
SCRIPT_SUFFIXES = (".tsx", ".ts", ".jsx", ".js", ".mjs", ".cjs")
SOURCE_SUFFIXES = (*SCRIPT_SUFFIXES, ".css", ".json")

# Dotfiles, packages, key files, and what editors leave behind while they save.
_IGNORED = re.compile(
    r"""\..* | node_modules | id_(rsa|dsa|ecdsa|ed25519).* | .*\.(pem|key|p12|pfx|jks|keystore|ppk|env)
      | .*~ | \#.*\# | 4913 | .*\.(sw[a-p]|tmp|crswap)(\.[\w.-]*\d[\w-]*)? | .*___jb_\w+___""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_UNPORTABLE = re.compile(
    r'[\x00-\x1f\ud800-\udfff\\:*?"<>|]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I
)


def is_ignored_name(name: str) -> bool:
    return _IGNORED.fullmatch(name) is not None


def is_ignored(path: str) -> bool:
    return any(map(is_ignored_name, path.split("/")))


def ignored_part(path: str) -> str | None:
    """The beginning of a path, up to the name that keeps it out."""
    return next((start for start in [*parents(path), path] if is_ignored(start)), None)


@functools.lru_cache(4 * limits.FILES)  # asked of every file at every change
def is_source(path: str) -> bool:
    return path.endswith(SOURCE_SUFFIXES) and not path.startswith("static/") and not is_document(path)


def is_document(path: str) -> bool:
    """Something for a model to read. It is never built, and so never published."""
    return path.startswith("docs/") and path.lower().endswith(DOCUMENT_SUFFIXES)


def parents(path: str) -> list[str]:
    """`a/b/c` gives `a` and `a/b`."""
    return [path[:index] for index, character in enumerate(path) if character == "/"]


def check_inside(path: str) -> None:
    if any(part in ("", ".", "..") for part in path.split("/")):
        raise Refused(f"“{path}” is not a path inside the draft. Use one like components/Card.tsx.")
    if is_ignored(path):
        raise Refused(f"“{path}” cannot be part of a draft: dotfiles, key files and node_modules stay out.")


def check_new_name(path: str) -> None:
    if len(path) > 200 or any(_UNPORTABLE.search(part) for part in path.split("/")):
        raise Refused(f"{path[:200]!r} is not a file name that works on every system.")


def free_path(path: str, taken: set[str]) -> str:
    """The path, numbered if it is among the casefolded ones that are taken."""
    (stem, suffix), number = posixpath.splitext(path), 1
    while path.casefold() in taken:
        path = f"{stem}-{(number := number + 1)}{suffix}"
    return path


def asset_path(name: str, digest: str, holders: Mapping[str, str]) -> str:
    """A path under static/ that needs no escaping, and that no file with another digest holds."""
    stem, suffix = posixpath.splitext(unicodedata.normalize("NFC", name).lower())
    wanted = "static/" + ("-".join(re.findall(r"\w+", stem))[:60] or "picture") + suffix
    return free_path(wanted, {path.casefold() for path, holds in holders.items() if holds != digest})
