"""A folder, watched in place as a gallery of the apps in it. Nothing is ever written there."""

import re
import threading
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from maquette import events
from maquette.build.builder import Builder
from maquette.build.esbuild import Esbuild
from maquette.drafts.folder import Folder
from maquette.drafts.paths import TAILWIND_CONFIGS, THEME, is_source
from maquette.drafts.tree import Snapshot, excess
from maquette.drafts.watcher import Watcher
from maquette.errors import MaquetteError, Refused, explain
from maquette.host.data import AppData
from maquette.host.outcome import Outcome, Renderer, judge, observe
from maquette.host.program import Program
from maquette.host.verdict import Verdict
from maquette.importing.project import MAINS, Loose, arrange, source_folder, with_settings, within
from maquette.source.references import imported_files

WATCH_SECONDS = 0.6
_SHARED = (THEME, *TAILWIND_CONFIGS)
_PARTS = re.compile(r"(^|/)(components|lib|hooks|utils|ui|dist|build|__tests__)/|\.(test|spec|stories)\.")


@dataclass(frozen=True)
class Rescanned(events.Event):
    exhibits: list[Exhibit]
    problem: str


class Exhibit:
    """One app of a gallery. To a preview, it is like any other."""

    def __init__(self, name: str, esbuild: Esbuild, emit: events.Emit) -> None:
        self.id = uuid.uuid4().hex
        self.name = name
        self.data = AppData()
        self.loose = Loose(Snapshot(0, {}, lambda _: b""))
        self.viewed = False
        self._esbuild = esbuild
        self._emit = emit
        self._builder = Builder(esbuild)

    def update(self, loose: Loose) -> None:
        before = self.loose.snapshot
        if loose.snapshot.tree != before.tree:
            self.loose = replace(loose, snapshot=replace(loose.snapshot, revision=before.revision + 1))
            self.refresh()

    def refresh(self, *, rebuild: bool = False) -> None:
        if self.viewed:
            snapshot = self.loose.snapshot
            self._emit(events.Revised(self.id, snapshot))
            self._emit(events.built(self._program(snapshot)))

    def previewed(self, program: Program, verdict: Verdict, viewer: int) -> None:
        self._emit(events.Observed(self.id, judge(self._esbuild, program, verdict), viewer=viewer))

    def check(self, render: Renderer) -> Outcome:
        snapshot = self.loose.snapshot
        return observe(self._esbuild, render, self._program(snapshot), WATCH_SECONDS)

    def _program(self, snapshot: Snapshot) -> Program:
        return Program(self.id, snapshot.revision, self._builder.build(snapshot), snapshot.blob)


class Gallery:
    def __init__(self, folder: Path, esbuild: Esbuild, emit: events.Emit) -> None:
        self.id = uuid.uuid4().hex
        self.folder = Folder(folder.resolve())
        self._esbuild = esbuild
        self._emit = emit
        self._lock = threading.Lock()
        self._exhibits: dict[str, Exhibit] = {}
        self._watcher: Watcher | None = None
        self._closed = False

    def watch(self) -> None:
        with self._lock:
            if not self._closed and not self._watcher:
                self._watcher = Watcher(self.folder.root, lambda _: self.scan())
        self.scan()

    def close(self) -> None:
        with self._lock:
            self._closed, watcher, self._watcher = True, self._watcher, None
        if watcher:
            watcher.stop()

    def scan(self) -> None:
        with self._lock:
            if self._closed:
                return
            try:
                found = dict(apps_in(self.folder.glance(), self.folder.root.name))
                known = self._exhibits
                self._exhibits = {
                    name: known.get(name) or Exhibit(name, self._esbuild, self._emit) for name in found
                }
                for name, loose in found.items():
                    self._exhibits[name].update(loose)
            except (MaquetteError, OSError) as error:
                self._emit(Rescanned(self.id, [], explain(error)))
            else:
                self._emit(
                    Rescanned(self.id, sorted(self._exhibits.values(), key=lambda e: e.name.casefold()), "")
                )


def apps_in(files: Snapshot, label: str) -> Iterator[tuple[str, Loose]]:
    """The folder's project, each project below it, and each component that nothing imports."""
    if problem := excess(files.tree):
        raise Refused(problem.replace("A draft", "A folder"))
    sources = {
        path: (files.read(path) or b"").decode(errors="replace") for path in files.tree if is_source(path)
    }
    imports = {path: imported_files(files.tree, path, source) for path, source in sources.items()}
    claimed: tuple[str, ...] = ()
    if source_folder(files.tree) is not None:
        yield label, (project := arrange(files, [], label))
        files, claimed = project.snapshot, (project.snapshot.entry, *MAINS, "app/")
        sources = {
            path: sources.get(project.origins.get(path, path), "") for path in files.tree if is_source(path)
        }
        imports = {path: imported_files(files.tree, path, source) for path, source in sources.items()}
    for folder in sorted({path.partition("/")[0] + "/" for path in sources if "/" in path}):
        used = any(
            t.startswith(folder)
            for p, targets in imports.items()
            if not p.startswith(folder)
            for t in targets
        )
        if (
            not used
            and not _PARTS.search(folder)
            and source_folder((inner := within(files, folder)).tree) is not None
        ):
            claimed += (folder,)
            yield folder[:-1], arrange(inner, [], folder)
    imported = set().union(*imports.values())
    for path, source in sources.items():
        stands_alone = path not in imported and not path.startswith(claimed) and not _PARTS.search(path)
        if (
            stands_alone
            and path.endswith((".tsx", ".jsx"))
            and ("/" not in path or "export default" in source)
        ):
            yield path, Loose(with_settings(_reached(files, path, imports)))


def _reached(files: Snapshot, start: str, imports: dict[str, set[str]]) -> Snapshot:
    """Only what `start` leads to, so that a neighbour's edit is no change to it."""
    paths, waiting = {start}, [start]
    while waiting:
        waiting += (fresh := imports.get(waiting.pop(), set()) - paths)
        paths |= fresh
    tree = {p: e for p, e in files.tree.items() if p in paths or p.startswith("static/") or p in _SHARED}
    return replace(files, tree=tree, entry_file=start)
