"""Walks a revision's imports and makes its build, compiling only what has changed."""

import hashlib
import threading
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field, replace

from maquette import limits
from maquette.build import mend
from maquette.build.compile import Compiled, compiled, loader_of, module_flags
from maquette.build.diagnostics import Diagnostic
from maquette.build.esbuild import CompilerLost, Esbuild
from maquette.build.fields import missing_fields
from maquette.build.kit import OWN, PACKAGED, packaged, read_own
from maquette.build.link import NOTHING, Module, asset_url, link, link_asset, missing_exports
from maquette.build.styles import Styles, styles_of
from maquette.bundle import manifest
from maquette.drafts.paths import SCRIPT_SUFFIXES, TAILWIND_CONFIGS, THEME
from maquette.drafts.text import decode
from maquette.drafts.tree import Snapshot, Tree, difference, excess
from maquette.errors import Refused

KEPT_BUILDS = 4
MENDING_ROUNDS = 25


@dataclass(frozen=True, eq=False)
class Build:
    id: str
    entry: str
    diagnostics: tuple[Diagnostic, ...]
    modules: Mapping[str, Module] = field(default_factory=dict)
    styles: Styles = field(default_factory=Styles)
    assets: Mapping[str, str] = field(default_factory=dict)
    """Blob digests by URL path."""
    needs_router: bool = False

    @property
    def frame(self) -> object:
        """What a hot swap cannot change. A page never asks twice for a file at the same address."""
        static = {url: digest for url, digest in self.assets.items() if url.startswith("/static/")}
        return self.entry, self.needs_router, static

    @property
    def ok(self) -> bool:
        return all(diagnostic.severity != "error" for diagnostic in self.diagnostics)


def build_id(snapshot: Snapshot) -> str:
    files = sorted([f"{path}\0{entry.digest}" for path, entry in snapshot.tree.items()])
    return hashlib.sha256("\0".join([manifest().runtime, snapshot.entry, *files]).encode()).hexdigest()[:20]


class Builder:
    """One per draft. Callers that ask for the same content at once share one build."""

    def __init__(self, esbuild: Esbuild) -> None:
        self._esbuild = esbuild
        self._lock = threading.Lock()
        self._builds: dict[str, Future[Build]] = {}
        self._last: tuple[Tree, Mapping[str, Module], str] = ({}, {}, "")

    def build(self, snapshot: Snapshot) -> Build:
        key = build_id(snapshot)
        mine: Future[Build] = Future()
        with self._lock:
            shared = self._builds.setdefault(key, mine)
            for old in list(self._builds)[:-KEPT_BUILDS]:
                del self._builds[old]
        if shared is mine:
            try:
                mine.set_result(self._attempt(key, snapshot))
            except Exception as error:
                # It says nothing about the content, so the next caller tries again.
                with self._lock:
                    self._builds.pop(key, None)
                if isinstance(error, TimeoutError):
                    self._esbuild.stop()
                    message = (
                        f"The build took longer than the limit of {limits.BUILD_SECONDS:g} s and was stopped."
                    )
                    mine.set_result(Build(key, snapshot.entry, (Diagnostic(message=message),)))
                else:
                    mine.set_exception(error)
        return shared.result()

    def _attempt(self, key: str, snapshot: Snapshot) -> Build:
        tree, entry = snapshot.tree, _start(snapshot)
        if problem := excess(tree) or _entry_problem(snapshot):
            return Build(key, entry, (Diagnostic(file=entry, line=1, column=1, message=problem),))
        deadline = time.monotonic() + limits.BUILD_SECONDS
        try:
            modules = self._walk(snapshot, deadline)
        except CompilerLost:
            modules = self._walk(snapshot, deadline)
        assets = {f"/{path}": e for path, e in tree.items() if path.startswith("static/") and not e.refusal}
        # Projects address their public folder from the root.
        assets = {url.removeprefix("/static"): found for url, found in assets.items()} | assets
        assets |= {
            asset_url(path, tree[path]): tree[path] for path in modules if modules[path].kind == "asset"
        }
        unrouted = mend.missing_router(modules)
        diagnostics = [*_diagnose(modules, entry), *missing_fields(modules), *unrouted]
        size = sum(len(module.code) for module in modules.values())
        size += sum(tree[path].size for path, module in modules.items() if module.kind == "asset")
        if size > limits.OUTPUT_BYTES:
            message = (
                f"The app's code and imported assets pass the limit of {limits.OUTPUT_BYTES // limits.MB} MB."
            )
            diagnostics.append(Diagnostic(message=message))
        diagnostics.sort(key=lambda diagnostic: diagnostic.severity != "error")
        digests = {url: found.digest for url, found in assets.items()}
        styles = styles_of(snapshot, modules, _roots(snapshot))
        return Build(
            key, entry, tuple(diagnostics[: limits.DIAGNOSTICS]), modules, styles, digests, bool(unrouted)
        )

    def _walk(self, snapshot: Snapshot, deadline: float) -> dict[str, Module]:
        tree = snapshot.tree
        old_tree, old, old_start = self._last
        if (start := _start(snapshot)) != old_start:
            old = {}
        changed = difference(old_tree, tree)
        # An import can change its meaning only when a file comes, goes or becomes unreadable.
        same_names = all(
            entry and not entry.refusal and path in old_tree and not old_tree[path].refusal
            for path, entry in changed.items()
        )
        modules: dict[str, Module] = {}
        seen = set(wave := _roots(snapshot))
        while wave:
            fresh = self._compile([p for p in wave if p in changed or p not in old], snapshot, deadline)
            following = []
            for path in wave:
                if loader_of(path) is None:
                    module = (
                        old[path] if path in old and path not in changed else link_asset(path, tree[path])
                    )
                elif path in fresh:
                    module = link(tree, path, fresh[path])
                elif not same_names or old[path].kind == "style":
                    module = link(tree, path, old[path].compiled)
                else:
                    module = old[path]
                modules[path] = module
                for target in module.imports.values():
                    if target not in seen and target != NOTHING and not target.startswith(PACKAGED):
                        seen.add(target)
                        following.append(target)
            wave = following
        self._last = (tree, modules, start)
        return modules

    def _compile(self, paths: list[str], snapshot: Snapshot, deadline: float) -> dict[str, Compiled]:
        results, sources = {}, {}
        for path in filter(loader_of, paths):
            try:
                source = decode(path, read_own(path) if path.startswith(OWN) else snapshot.read(path) or b"")
            except Refused as error:
                problem = Diagnostic(file=path, line=1, column=1, message=str(error))
                results[path] = Compiled("", diagnostics=(problem,))
            else:
                sources[path] = mend.apply(path, source, mend.before_compiling(source))
        start = _start(snapshot) if sources else None
        for _ in range(MENDING_ROUNDS):
            running = {
                p: self._esbuild.build(module_flags(p), text.encode()) for p, (text, _) in sources.items()
            }
            for path, future in running.items():
                source, warnings = sources.pop(path)
                result = compiled(path, source, future.result(deadline - time.monotonic()))
                results[path] = replace(result, diagnostics=(*result.diagnostics, *warnings))
                if path.endswith(SCRIPT_SUFFIXES) and (
                    mends := mend.after_compiling(result, is_entry=path == start)
                ):
                    source, more = mend.apply(path, source, mends)
                    sources[path] = (source, warnings + more)
                if time.monotonic() > deadline:
                    raise TimeoutError
        return results


def _start(snapshot: Snapshot) -> str:
    """The entry, or the file that an imported project mounted it from."""
    named = snapshot.setting("start")
    usable = isinstance(named, str) and named in snapshot.tree and not snapshot.tree[named].refusal
    return str(named) if usable and str(named).endswith(SCRIPT_SUFFIXES) else snapshot.entry


def _roots(snapshot: Snapshot) -> list[str]:
    """The entry, and the files that apply without being imported."""
    implied = [path for path in (THEME, *TAILWIND_CONFIGS) if path in snapshot.tree]
    return [_start(snapshot), *(path for path in implied if not snapshot.tree[path].refusal)]


def _entry_problem(snapshot: Snapshot) -> str | None:
    if (entry := snapshot.tree.get(snapshot.entry)) is None:
        return f"The draft has no {snapshot.entry}, which is where an app starts."
    return entry.refusal and f"{snapshot.entry} {entry.refusal}."


def _diagnose(modules: Mapping[str, Module], entry: str) -> Iterator[Diagnostic]:
    exports = {path: module.compiled.exports for path, module in modules.items()}
    for module in modules.values():
        yield from module.diagnostics
        for specifier, names in module.compiled.imports.items():
            if not names or (target := module.imports.get(specifier)) is None:
                continue
            if target not in exports:
                exports[target] = kit_module.exports if (kit_module := packaged(specifier)) else None
            if (known := exports[target]) is not None and not names <= known:
                yield from missing_exports(module, specifier, known)
    if (known := exports[entry]) is not None and "default" not in known:
        message = (
            f"{entry} has no default export. Export the app's component: export default function App() {{…}}"
        )
        yield Diagnostic(file=entry, line=1, column=1, message=message)
