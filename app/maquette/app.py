"""One app: its draft, its builds, and what can be done to it."""

import functools
import threading
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING

from maquette import events
from maquette.build.builder import Build, Builder
from maquette.build.esbuild import Esbuild
from maquette.build.production import production_script
from maquette.drafts import buffers
from maquette.drafts.draft import Draft
from maquette.drafts.gate import Change
from maquette.drafts.history import DESIGNER
from maquette.drafts.library import Library
from maquette.drafts.notes import LOCKS
from maquette.drafts.paths import is_document
from maquette.drafts.text import title_in
from maquette.drafts.tree import Snapshot, difference
from maquette.drafts.undo import reversal
from maquette.drafts.versions import Bundle, Version
from maquette.drafts.watcher import Watcher
from maquette.errors import Refused, Stale, explain
from maquette.host.data import AppData
from maquette.host.outcome import Outcome, judge, observe
from maquette.host.program import Program
from maquette.host.run import Verdict
from maquette.host.sightings import Sightings
from maquette.host.visit import Browser

if TYPE_CHECKING:
    from maquette.source.locks import Locks

WATCH_SECONDS = 0.5
SEARCHED_REVISIONS = 100


class NotReady(Refused):
    code = "not-ready"

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        error = outcome.errors[0]
        cause = f"{error.place}: {error.message}" if error.place else error.message
        super().__init__(f"The app does not run, so it was not published. {cause}")


class App:
    """Its methods block, and may be called from any thread but the GUI's."""

    def __init__(
        self, app_id: str, library: Library, esbuild: Esbuild, browser: Browser, emit: events.Emit
    ) -> None:
        self.id = app_id
        self.directory = library.directory(app_id)
        self.draft = Draft(self.directory)
        self.draft.guard = self._guard
        self.browser = browser
        self.sightings = Sightings()
        self._library = library
        self._esbuild = esbuild
        self._emit = emit
        self._builder = Builder(esbuild)
        self._background = ThreadPoolExecutor(3, "rebuild")
        self._watching = threading.Lock()
        self._watcher: Watcher | None = None
        self._viewers = 0
        self._announcing = threading.Lock()
        self._announced = 0
        self._troubled = False

    def close(self) -> None:
        if self._watcher:
            self._watcher.stop()
        self._background.shutdown(cancel_futures=True)
        if "data" in vars(self):
            self.data.close()
        self.draft.close()

    @functools.cached_property
    def data(self) -> AppData:
        """What the draft stores as it runs in the preview."""
        return AppData(
            self.draft.database, lambda error: self._emit(events.Troubled(self.id, explain(error)))
        )

    @functools.cached_property
    def locks(self) -> "Locks":
        from maquette.source.locks import Locks  # tree-sitter is loaded only for an app that needs it

        return Locks(self.draft)

    def summary(self, head: Snapshot | None = None) -> events.Summary:
        head = head or self.draft.sync()
        version = self.draft.versions.published()
        differs = version and self._differs(version.revision, head)
        name = self._library.record(self.id).name
        return events.Summary(
            id=self.id,
            name=name,
            title=title_in((head.read(head.entry) or b"").decode("utf-8-sig", errors="replace")) or name,
            draft=self.draft.folder.root,
            revision=head.revision,
            changed=self.draft.history.last_changed(),
            version=version.number if version else None,
            state="changed" if differs else "published" if version else "unpublished",
        )

    def apply(self, change: Change) -> Snapshot:
        return self._announce(self.draft.apply(change))

    def save(self, buffer: buffers.Buffer) -> buffers.Saving:
        saving = buffers.save(self.draft, buffer)
        self._announce(self.draft.history.head())
        return saving

    def revert(self, to: int | None = None) -> tuple[int, Snapshot]:
        """Copy the published version back, or a revision. Reverting to the number returned undoes it."""
        with self.draft.locked():
            before, source = self.draft.sync(), f"revision {to}"
            if to is None:
                version = self._published()
                to, source = version.revision, f"version {version.number}"
            after = self.draft.restore(to, DESIGNER, f"Reverted to {source}")
        return before.revision, self._announce(after)

    def undo(self, revisions: Sequence[int], description: str) -> Snapshot:
        """Take back these revisions alone, as a new one."""
        with self.draft.locked():
            head = self.draft.sync()
            files = reversal(self.draft.history, head, revisions)
            return self.apply(Change(head.revision, files, DESIGNER, description, restoring=True))

    def last_working(self) -> int:
        """The newest earlier revision that really mounts."""
        head = self.draft.sync().revision
        for revision in [r.id for r in self.draft.history.revisions() if r.id < head][:SEARCHED_REVISIONS]:
            snapshot = self.draft.history.at(revision)
            build = self._builder.build(snapshot)
            outcome = observe(self._esbuild, self.browser.render, self.id, snapshot, build, WATCH_SECONDS)
            if outcome.status == "ready":
                return revision
        raise Refused("No recent version of this app runs, so nothing was changed.")

    def build(self, revision: int | None = None) -> tuple[Snapshot, Build]:
        """The newest revision's build. Naming any other revision is refused as stale."""
        head = self._announce(self.draft.sync())
        if revision not in (None, head.revision):
            raise Stale(f"Revision {revision} is stale: the draft is at revision {head.revision}.")
        return head, self._builder.build(head)

    def build_of(self, snapshot: Snapshot) -> Build:
        """For an earlier revision, or one that is only proposed."""
        return self._builder.build(snapshot)

    def check(self, watch: float = WATCH_SECONDS, *, design: bool = False) -> Outcome:
        return self._check(*self.build(), watch, design=design)

    def check_published(self, watch: float = WATCH_SECONDS, *, design: bool = False) -> Outcome:
        version = self._published()
        program = Program(
            self.id, version.revision, self.draft.versions.bundle(version), self.draft.history.blob
        )
        return self.judge(program, self.browser.render(program, watch, design=design))

    def publish(self, revision: int | None = None) -> Version:
        snapshot, build = self.build(revision)
        if (version := self.draft.versions.published()) and not self._differs(version.revision, snapshot):
            return version
        # The development build goes first, because its errors have source lines.
        if (outcome := self._check(snapshot, build, WATCH_SECONDS)).status != "ready":
            raise NotReady(outcome)
        script = production_script(self._esbuild, build)
        program = Program(self.id, snapshot.revision, build, snapshot.blob, script)
        if (verdict := self.browser.render(program, WATCH_SECONDS)).status != "ready":
            raise NotReady(self.judge(program, verdict))
        with self.draft.locked():
            if (version := self.draft.versions.published()) and version.revision > snapshot.revision:
                raise Stale(f"Version {version.number}, which is newer, was published meanwhile.")
            version = self.draft.versions.publish(
                snapshot.revision, Bundle(build.id, script, verdict.css, build.assets)
            )
        self.refresh()
        return version

    def watch(self) -> None:
        """Follow outside edits and rebuild on every revision, until `unwatch`."""
        with self._watching:
            self._viewers += 1
        self.refresh(rebuild=True)

    def unwatch(self) -> None:
        with self._watching:
            self._viewers -= 1
            if not self._viewers and self._watcher:
                self._watcher.stop()
                self._watcher = None

    def refresh(self, *, rebuild: bool = False) -> None:
        """Tell viewers of whatever has changed, also through other processes."""
        with self._reporting():
            with self._watching:
                if not self._viewers:
                    return
                # A folder that was lost and put back needs a new watch.
                if self._watcher and self._troubled:
                    self._watcher.stop()
                    self._watcher = None
                if not self._watcher and self.draft.folder.root.is_dir():
                    self._watcher = Watcher(self.draft.folder.root, self._look)
            head = self._announce(self.draft.sync(), again=rebuild)
            self._emit(events.Summarised(self.id, self.summary(head)))

    def judge(self, program: Program, verdict: Verdict) -> Outcome:
        return judge(self._esbuild, program, verdict)

    def previewed(self, program: Program, verdict: Verdict) -> None:
        """Announce what a preview saw."""
        self._observed(self.judge(program, verdict), cold=False)

    def _check(self, snapshot: Snapshot, build: Build, watch: float, *, design: bool = False) -> Outcome:
        render = functools.partial(self.browser.render, design=design)
        outcome = observe(self._esbuild, render, self.id, snapshot, build, watch)
        return self._observed(outcome, cold=True)

    def _observed(self, outcome: Outcome, *, cold: bool) -> Outcome:
        self.sightings.saw(outcome, cold=cold)
        self._emit(events.Observed(self.id, outcome, cold))
        return outcome

    def _guard(self, head: Snapshot, after: Snapshot) -> None:
        if self.draft.notes.get(LOCKS):
            self.locks.check(head, after)

    def _published(self) -> Version:
        if (version := self.draft.versions.published()) is None:
            raise Refused("This app has not been published yet.")
        return version

    def _differs(self, revision: int, head: Snapshot) -> bool:
        if revision == head.revision:
            return False
        return not all(map(is_document, difference(self.draft.history.at(revision).tree, head.tree)))

    def _look(self, hint: Collection[str] | None) -> None:
        with self._reporting():
            self._announce(self.draft.sync(hint))

    def _announce(self, snapshot: Snapshot, *, again: bool = False) -> Snapshot:
        with self._announcing:
            if self._viewers and (again or snapshot.revision > self._announced):
                newest = self.draft.history.head()
                self._announced = newest.revision
                self._background.submit(self._rebuild, newest)
                self._emit(events.Revised(self.id, newest))
        return snapshot

    def _rebuild(self, snapshot: Snapshot) -> None:
        with self._reporting():
            if snapshot.revision != self._announced:
                return
            build = self._builder.build(snapshot)
            with self._announcing:
                if snapshot.revision != self._announced:
                    return
                self._emit(events.built(self.id, snapshot, build))
            self._emit(events.Summarised(self.id, self.summary(snapshot)))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._troubled = True
            self._emit(events.Troubled(self.id, explain(error)))
        else:
            if self._troubled:
                self._troubled = False
                self._emit(events.Troubled(self.id, ""))
