"""Walks a revision's imports and makes its build, compiling only what has changed."""

import functools
import hashlib
import itertools
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field, replace

from maquette import limits
from maquette.build import mend
from maquette.build.compile import Compiled, compiled, loader_of, module_flags
from maquette.build.diagnostics import Diagnostic
from maquette.build.esbuild import CompilerLost, Esbuild, Output
from maquette.build.fields import missing_fields
from maquette.build.kit import OWN, PACKAGED, packaged, read_own
from maquette.build.link import NOTHING, Module, asset_url, link, link_asset, missing_exports
from maquette.build.styles import Styles, styles_of
from maquette.bundle import manifest
from maquette.drafts.paths import CONTENT, SCRIPT_SUFFIXES, TAILWIND_CONFIGS, THEME
from maquette.drafts.text import decode
from maquette.drafts.tree import Snapshot, Tree, difference, excess
from maquette.errors import Refused

KEPT_BUILDS = 4
MENDING_ROUNDS = 25
AT_ONCE = 8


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

    @functools.cached_property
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
        self._last: tuple[Tree, Build] = ({}, Build("", "", ()))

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
            build = self._update(key, snapshot, deadline)
        except CompilerLost:
            build = self._update(key, snapshot, deadline)
        self._last = (tree, build)
        weights = [
            len(m.code) + (tree[m.path].size if m.kind == "asset" else 0) for m in build.modules.values()
        ]
        if sum(weights) > limits.OUTPUT_BYTES:
            message = (
                f"The app's code and imported assets pass the limit of {limits.OUTPUT_BYTES // limits.MB} MB."
            )
            return replace(build, diagnostics=(Diagnostic(message=message), *build.diagnostics))
        return build

    def _update(self, key: str, snapshot: Snapshot, deadline: float) -> Build:
        tree, (old_tree, last), entry = snapshot.tree, self._last, _start(snapshot)
        old = last.modules if last.entry == entry else {}
        changed = difference(old_tree, tree)
        # An import can change its meaning only when a file comes, goes or becomes unreadable.
        same_names = all(
            new and not new.refusal and path in old_tree and not old_tree[path].refusal
            for path, new in changed.items()
        )
        edited = self._compile([path for path in changed if path in old and path in tree], snapshot, deadline)
        if old and same_names and edited.keys() == changed.keys():
            # Most edits stay inside their files, and then cost the same in an app of any size.
            linked = {path: link(tree, path, each) for path, each in edited.items()}
            blamed = {each.file for each in last.diagnostics}
            is_whole = len(last.diagnostics) < limits.DIAGNOSTICS
            if is_whole and all(
                _is_local(old[path], new) and path not in blamed for path, new in linked.items()
            ):
                return replace(last, id=key, modules={**old, **linked})

        def module(path: str, fresh: Compiled | None) -> Module:
            if loader_of(path) is None:
                return old[path] if path in old and path not in changed else link_asset(path, tree[path])
            if fresh or not same_names or old[path].kind == "style":
                return link(tree, path, fresh or old[path].compiled)
            return old[path]

        modules: dict[str, Module] = {}
        seen = set(wave := _roots(snapshot))
        while wave:
            edited |= self._compile([path for path in wave if path not in old], snapshot, deadline)
            modules |= {path: module(path, edited.get(path)) for path in wave}
            targets = {target: None for path in wave for target in modules[path].imports.values()}
            wave = [t for t in targets if t not in seen and t != NOTHING and not t.startswith(PACKAGED)]
            seen.update(wave)
        return _assembled(key, snapshot, modules)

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
            for path, output in self._outputs({p: text for p, (text, _) in sources.items()}, deadline):
                source, warnings = sources.pop(path)
                result = compiled(path, source, output)
                results[path] = replace(result, diagnostics=(*result.diagnostics, *warnings))
                if path.endswith(SCRIPT_SUFFIXES) and (
                    mends := mend.after_compiling(result, is_entry=path == start)
                ):
                    source, more = mend.apply(path, source, mends)
                    sources[path] = (source, warnings + more)
                if time.monotonic() > deadline:
                    raise TimeoutError
        return results

    def _outputs(self, texts: Mapping[str, str], deadline: float) -> Iterator[tuple[str, Output]]:
        """Only a few are under way at once, because each takes memory in the compiler."""
        begun = ((p, self._esbuild.build(module_flags(p, text), text.encode())) for p, text in texts.items())
        running = deque(itertools.islice(begun, AT_ONCE))
        while running:
            path, future = running.popleft()
            output = future.result(deadline - time.monotonic())
            running.extend(itertools.islice(begun, 1))
            yield path, output


def _is_local(old: Module, new: Module) -> bool:
    """Whether an edit leaves all that `_assembled` reads of a module as it was."""

    def outline(module: Module) -> object:
        code = module.compiled
        return (
            [*module.imports.items()],
            code.imports,
            code.exports,
            code.mentions_dark,
            mend.has_router(module),
        )

    is_plain = new.path.endswith(SCRIPT_SUFFIXES) and new.path not in TAILWIND_CONFIGS
    is_clean = not new.diagnostics and CONTENT not in new.imports.values()
    return is_plain and is_clean and outline(old) == outline(new)


def _assembled(key: str, snapshot: Snapshot, modules: Mapping[str, Module]) -> Build:
    tree, entry = snapshot.tree, _start(snapshot)
    assets = {f"/{path}": e for path, e in tree.items() if path.startswith("static/") and not e.refusal}
    # Projects address their public folder from the root.
    assets = {url.removeprefix("/static"): found for url, found in assets.items()} | assets
    assets |= {asset_url(path, tree[path]): tree[path] for path in modules if modules[path].kind == "asset"}
    unrouted = mend.missing_router(modules)
    diagnostics = [*_diagnose(modules, entry), *missing_fields(modules), *unrouted]
    diagnostics.sort(key=lambda diagnostic: diagnostic.severity != "error")
    digests = {url: found.digest for url, found in assets.items()}
    styles = styles_of(snapshot, modules, _roots(snapshot))
    return Build(
        key, entry, tuple(diagnostics[: limits.DIAGNOSTICS]), modules, styles, digests, bool(unrouted)
    )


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
