"""Walks a revision's imports and makes its build, compiling only what has changed."""

import hashlib
import itertools
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from dataclasses import replace

from maquette import limits
from maquette.build import mend
from maquette.build.assembly import Build, assembled, is_local, roots_of, start_of
from maquette.build.compile import Compiled, compiled, loader_of, module_flags
from maquette.build.diagnostics import Diagnostic
from maquette.build.esbuild import CompilerLost, Esbuild, Output
from maquette.build.kit import OWN, PACKAGED, read_own
from maquette.build.link import NOTHING, Module, link, link_asset
from maquette.bundle import manifest
from maquette.drafts.paths import SCRIPT_SUFFIXES
from maquette.drafts.text import decode
from maquette.drafts.tree import Snapshot, Tree, difference, excess
from maquette.errors import Refused

KEPT_BUILDS = 4
MENDING_ROUNDS = 25
AT_ONCE = 8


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
        self._compiled: dict[str, tuple[object, Compiled]] = {}
        """Also of files that the last build did not reach, as when their importer has a typing error."""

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
        tree, entry = snapshot.tree, start_of(snapshot)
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
            diagnostics = (Diagnostic(message=message), *build.diagnostics)
            return replace(build, diagnostics=diagnostics[: limits.DIAGNOSTICS])
        return build

    def _update(self, key: str, snapshot: Snapshot, deadline: float) -> Build:
        tree, (old_tree, last), entry = snapshot.tree, self._last, start_of(snapshot)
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
                is_local(old[path], new) and path not in blamed for path, new in linked.items()
            ):
                return replace(last, id=key, modules={**old, **linked})

        def module(path: str, fresh: Compiled | None) -> Module:
            if loader_of(path) is None:
                return old[path] if path in old and path not in changed else link_asset(path, tree[path])
            if fresh or not same_names or old[path].kind == "style":
                return link(tree, path, fresh or old[path].compiled)
            return old[path]

        modules: dict[str, Module] = {}
        seen = set(wave := roots_of(snapshot))
        while wave:
            edited |= self._compile([path for path in wave if path not in old], snapshot, deadline)
            modules |= {path: module(path, edited.get(path)) for path in wave}
            targets = {target: None for path in wave for target in modules[path].imports.values()}
            wave = [t for t in targets if t not in seen and t != NOTHING and not t.startswith(PACKAGED)]
            seen.update(wave)
        return assembled(key, snapshot, modules)

    def _compile(self, paths: list[str], snapshot: Snapshot, deadline: float) -> dict[str, Compiled]:
        results, sources, start = {}, {}, start_of(snapshot) if paths else None
        keys = {path: (snapshot.tree.get(path), path == start) for path in filter(loader_of, paths)}
        for path, key in keys.items():
            if (known := self._compiled.get(path)) and known[0] == key:
                results[path] = known[1]
                continue
            try:
                source = decode(path, read_own(path) if path.startswith(OWN) else snapshot.read(path) or b"")
            except Refused as error:
                problem = Diagnostic(file=path, line=1, column=1, message=str(error))
                results[path] = Compiled("", diagnostics=(problem,))
            else:
                sources[path] = mend.apply(path, source, mend.before_compiling(source))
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
        self._compiled |= {path: (keys[path], result) for path, result in results.items()}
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


def _entry_problem(snapshot: Snapshot) -> str | None:
    if (entry := snapshot.tree.get(snapshot.entry)) is None:
        return f"The draft has no {snapshot.entry}, which is where an app starts."
    return entry.refusal and f"{snapshot.entry} {entry.refusal}."
