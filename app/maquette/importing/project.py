"""Lays a project's files out as a draft."""

import json
import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from maquette.drafts.paths import ENTRIES, ENTRY, SETTINGS, TAILWIND_CONFIGS, THEME
from maquette.drafts.tree import Entry, Snapshot
from maquette.errors import Refused

MAINS = [f"{stem}.{suffix}" for stem in ("main", "index") for suffix in ("tsx", "jsx", "js")]
_PAGES = ["app/page.tsx", "app/page.jsx"]
_PLUMBING = re.compile(
    r"(dist|build|out|coverage)/.*|index\.html|package(-lock)?\.json|.*\.lockb?|pnpm-.*|[jt]sconfig.*|components\.json"
    r"|(?!tailwind)[\w-]+\.config\.\w+"
)
_MOUNTS = re.compile(rb"createRoot\(|ReactDOM\.render\(")
_TAILWIND_4 = re.compile(
    rb"""@import\s+["']tailwindcss(/(theme|preflight)[.\w]*)?["']|^\s*@theme\b""", re.MULTILINE
)
NAMES_SHOWN = 8


class NotOneApp(Refused):
    pass


@dataclass(frozen=True)
class Loose:
    """Files that are not an app yet."""

    snapshot: Snapshot
    left_out: Sequence[str] = ()
    origins: Mapping[str, str] = field(default_factory=dict)
    """By path here, the path that a file had."""

    @property
    def notice(self) -> str:
        names = sorted(self.left_out, key=lambda name: (not name.startswith((".env", "node_modules")), name))
        more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
        return f"Left out: {', '.join(names[:NAMES_SHOWN])}{more}." if names else ""

    def as_draft(self) -> dict[str, bytes]:
        """A file that cannot be copied stops the import: nothing is dropped silently."""
        for path, entry in self.snapshot.tree.items():
            if entry.refusal:
                raise Refused(f"{self.origins.get(path, path)} {entry.refusal}.")
        files, start = self.snapshot.contents(), self.snapshot.entry
        if start in ENTRIES:
            return files
        if ENTRY in files:
            raise Refused(
                f"{start} imports {ENTRY}, the name that an app starts at. Open their folder instead."
            )
        if len(files) == 1 or "/" not in start:
            return {ENTRY if path == start else path: content for path, content in files.items()}
        return files | {ENTRY: _showing(start)}


def source_folder(paths: Mapping[str, Entry]) -> str | None:
    """Where a project keeps its app; None when these files are not one project."""
    if any(name in paths for name in ENTRIES):
        return ""
    if any(f"src/{name}" in paths for name in (*ENTRIES, *MAINS, *_PAGES)):
        return "src/"
    return "" if any(name in paths for name in (*_PAGES, "index.tsx", "index.jsx")) else None


def within(files: Snapshot, folder: str) -> Snapshot:
    tree = {path.removeprefix(folder): entry for path, entry in files.tree.items() if path.startswith(folder)}
    return replace(files, tree=tree)


def arrange(files: Snapshot, left_out: Sequence[str], name: str) -> Loose:
    while source_folder(files.tree) is None and len(tops := {p.partition("/")[:2] for p in files.tree}) == 1:
        if not (wrapper := "".join(tops.pop())).endswith("/"):
            break
        files, left_out = within(files, wrapper), [path.removeprefix(wrapper) for path in left_out]
    if (source := source_folder(files.tree)) is None:
        scripts = [path for path in files.tree if path.endswith((".tsx", ".jsx")) and "/" not in path]
        if len(scripts) != 1:
            raise NotOneApp(f"{name} has no {ENTRY} or src/{ENTRY}, so it is not one app.")
        return Loose(with_settings(replace(files, entry_file=scripts[0])), left_out)

    origins, dropped = {}, list(left_out)
    for path in files.tree:
        if target := _place(path, source, is_package="package.json" in files.tree):
            origins[target] = path
        else:
            dropped.append("".join(path.partition("/")[:2]))
    snapshot = replace(files, tree={target: files.tree[path] for target, path in origins.items()})
    main = next((path for path in MAINS if path in snapshot.tree), None)
    if snapshot.entry in snapshot.tree:
        start = main if main and _MOUNTS.search(snapshot.read(main) or b"") else None
        snapshot = with_settings(snapshot, start)
    elif page := next((path for path in _PAGES if path in snapshot.tree), None):
        styles = b'import "./app/globals.css";\n' if "app/globals.css" in snapshot.tree else b""
        snapshot = with_settings(_adding(snapshot, ENTRY, styles + _showing(page)))
    else:
        snapshot = with_settings(replace(snapshot, entry_file=main))
    return Loose(snapshot, list(dict.fromkeys(dropped)), origins)


def with_settings(snapshot: Snapshot, start: str | None = None) -> Snapshot:
    """Record what is decided once, at import. A draft that has its settings keeps them."""
    sheets = [path for path in snapshot.tree if path.endswith(".css") and path != THEME]
    settings: dict[str, object] = {"start": start} if start else {}
    if any(_TAILWIND_4.search(snapshot.read(path) or b"") for path in sheets):
        settings["tailwind"] = 4
    if SETTINGS in snapshot.tree or not settings:
        return snapshot
    return _adding(snapshot, SETTINGS, json.dumps(settings, indent=2).encode() + b"\n")


def _place(path: str, source: str, *, is_package: bool) -> str | None:
    if path.startswith("public/") and (source or is_package):
        return f"static/{path.removeprefix('public/')}"
    if source:
        return path.removeprefix(source) if path.startswith(source) or path in TAILWIND_CONFIGS else None
    return None if is_package and _PLUMBING.fullmatch(path) else path


def _showing(path: str) -> bytes:
    return f"export {{ default }} from {json.dumps(f'./{posixpath.splitext(path)[0]}')};\n".encode()


def _adding(snapshot: Snapshot, path: str, content: bytes) -> Snapshot:
    entry = Entry.of(content)
    return replace(
        snapshot,
        tree={**snapshot.tree, path: entry},
        blob=lambda digest: content if digest == entry.digest else snapshot.blob(digest),
    )
