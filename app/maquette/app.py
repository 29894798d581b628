"""One app: its draft, its builds, and what can be done to it."""

import functools
import threading
from collections.abc import Callable, Collection, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager

from maquette import events
from maquette.build.assembly import Build
from maquette.build.builder import Builder
from maquette.build.esbuild import Esbuild
from maquette.drafts import buffers
from maquette.drafts.capabilities import EVERYTHING, Capabilities
from maquette.drafts.database import Database
from maquette.drafts.draft import Draft
from maquette.drafts.folder import Folder
from maquette.drafts.gate import Change
from maquette.drafts.history import DESIGNER
from maquette.drafts.library import Library
from maquette.drafts.notes import LOCKS
from maquette.drafts.paths import is_document
from maquette.drafts.purge import purge
from maquette.drafts.text import title_of
from maquette.drafts.tree import Snapshot, difference
from maquette.drafts.undo import reversal
from maquette.drafts.versions import Bundle
from maquette.errors import Damaged, Refused, Stale, explain
from maquette.host.data import AppData, Store
from maquette.host.net.access import Access, Network
from maquette.host.net.declarations import Declaration, wants_of
from maquette.host.outcome import Outcome, judge, observe
from maquette.host.program import Program
from maquette.host.sightings import Sightings
from maquette.host.verdict import Verdict
from maquette.host.visit import Browser
from maquette.keys import Keys
lazy from maquette.drafts.watcher import Watcher
lazy from maquette.source.locks import Locks

WATCH_SECONDS = 0.5
SEARCHED_REVISIONS = 100


class App:
    """Its methods block, and may be called from any thread but the GUI's."""

    def __init__(
        self,
        app_id: str,
        library: Library,
        esbuild: Esbuild,
        browser: Browser,
        emit: events.Emit,
        keys: Keys,
        complete: Callable[[str], str],
    ) -> None:
        self.id = app_id
        self.directory = library.directory(app_id)
        self.draft = Draft(self.directory)
        self.draft.guard = self._guard
        self.browser = browser
        self.network = Network(
            self.draft.database, keys, complete, lambda: emit(events.NetworkChanged(app_id))
        )
        self.published_store = Store(self.draft.database, published=True)
        self.sightings = Sightings()
        self._library = library
        self.esbuild = esbuild
        self._emit = emit
        self._builder = Builder(esbuild)
        self._background = ThreadPoolExecutor(3, "rebuild")
        self._watching = threading.Lock()
        self._watcher: Watcher | None = None
        self._viewers = 0
        self._announcing = threading.Lock()
        self._announced = 0
        self._guessing: Future[None] | None = None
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
        return AppData(Store(self.draft.database, published=False), self._storing_failed)

    @contextmanager
    def published_data(self) -> Generator[AppData]:
        """For one player. It has a connection of its own, by which it tells when others have written."""
        with (
            closing(Database(self.draft.database.path)) as database,
            closing(AppData(Store(database, published=True), self._storing_failed)) as data,
        ):
            yield data

    @functools.cached_property
    def locks(self) -> Locks:
        return Locks(self.draft)

    def summary(self, head: Snapshot | None = None) -> events.Summary:
        head = head or self.draft.sync()
        version = self.draft.versions.published()
        differs = version and self.differs(version.revision, head)
        name = self._library.record(self.id).name
        return events.Summary(
            id=self.id,
            name=name,
            title=title_of(head) or name,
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

    def revert(
        self, to: int | None = None, author: str = DESIGNER, allowed: Capabilities = EVERYTHING
    ) -> tuple[int, Snapshot]:
        """Copy the published version back, or a revision. Reverting to the number returned undoes it."""
        with self.draft.locked():
            before, source = self.draft.sync(), f"revision {to}"
            if to is None:
                version = self.draft.versions.live()
                to, source = version.revision, f"version {version.number}"
            after = self.draft.restore(to, author, f"Reverted to {source}", allowed)
        return before.revision, self._announce(after)

    def undo(self, revisions: Sequence[int], description: str) -> Snapshot:
        """Take back these revisions alone, as a new one."""
        with self.draft.locked():
            head = self.draft.sync()
            files = reversal(self.draft.history, head, revisions)
            return self.apply(Change(head.revision, files, DESIGNER, description, restoring=True))

    def purge(self, path: str) -> list[int]:
        self.locks.settle()
        numbers = purge(self.draft, path)
        self.refresh()
        return numbers

    def last_working(self) -> int:
        """The newest earlier revision that really mounts."""
        head = self.draft.sync().revision
        for revision in [each.id for each in self.draft.history.revisions(head, SEARCHED_REVISIONS)]:
            if self.check_of(self.draft.history.at(revision)).status == "ready":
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

    def declared_secrets(self) -> dict[str, Declaration]:
        """The draft's and the published version's, each with the hosts that either names."""
        live, found = self.draft.versions.published(), wants_of(self.draft.sync()).secrets
        for name, old in wants_of(self.draft.history.at(live.revision)).secrets.items() if live else ():
            new = found.get(name, old)
            found[name] = new.model_copy(update={"hosts": sorted({*new.hosts, *old.hosts})})
        return found

    def program(self, snapshot: Snapshot, code: Build | Bundle) -> Program:
        access, hosts = Access(self.network, snapshot), self.network.approvals.allowed()
        return Program(self.id, snapshot.revision, code, snapshot.blob, None, access, hosts)

    def published_program(self) -> Program:
        version = self.draft.versions.live()
        return self.program(self.draft.history.at(version.revision), self.draft.versions.bundle(version))

    def published_title(self) -> str:
        snapshot = self.draft.history.at(self.draft.versions.live().revision)
        return title_of(snapshot) or self._library.record(self.id).name

    def check(self, watch: float = WATCH_SECONDS, *, design: bool = False) -> Outcome:
        return self.check_of(self.build()[0], watch, design=design)

    def check_of(self, snapshot: Snapshot, watch: float = WATCH_SECONDS, *, design: bool = False) -> Outcome:
        render = functools.partial(self.browser.render, design=design)
        outcome = observe(self.esbuild, render, self.program(snapshot, self.build_of(snapshot)), watch)
        return self._observed(outcome)

    def check_published(self, watch: float = WATCH_SECONDS, *, design: bool = False) -> Outcome:
        program = self.published_program()
        return self.judge(program, self.browser.render(program, watch, design=design))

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
                if self._viewers <= 0:
                    return
                # A folder that was lost and put back needs a new watch.
                if self._watcher and self._troubled:
                    self._watcher.stop()
                    self._watcher = None
                if not self._watcher and self.draft.folder.root.is_dir():
                    self._watcher = Watcher(self.draft.folder.root, self._look, self._expect)
            head = self._announce(self.draft.sync(), again=rebuild)
            self._emit(events.Summarised(self.id, self.summary(head)))

    def judge(self, program: Program, verdict: Verdict) -> Outcome:
        return judge(self.esbuild, program, verdict)

    def previewed(self, program: Program, verdict: Verdict, viewer: int) -> None:
        """Announce what a preview saw."""
        self._observed(self.judge(program, verdict), viewer)

    def _observed(self, outcome: Outcome, viewer: int | None = None) -> Outcome:
        self.sightings.saw(outcome, cold=viewer is None)
        self._emit(events.Observed(self.id, outcome, viewer is None, viewer))
        return outcome

    def _storing_failed(self, error: Exception) -> None:
        self._emit(events.Troubled(self.id, explain(error)))

    def _guard(self, head: Snapshot, after: Snapshot) -> None:
        if self.draft.notes.get(LOCKS):
            self.locks.check(head, after)

    def differs(self, revision: int, head: Snapshot) -> bool:
        if revision == head.revision:
            return False
        return not all(map(is_document, difference(self.draft.history.at(revision).tree, head.tree)))

    def _look(self, hint: Collection[str] | None) -> None:
        with self._reporting():
            self._announce(self.draft.sync(hint))

    def _expect(self, path: str) -> None:
        """An editor takes a while to flush and close a file. The build that it will want can begin now."""

        def guess() -> None:
            head = self.draft.history.head()
            for content in Folder(self.draft.folder.root).read(head.tree, [path]).blobs.values():
                if content:
                    self._builder.build(head.with_files({path: content}))

        if not self._guessing or self._guessing.done():
            self._guessing = self._background.submit(guess)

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
                self._emit(events.built(self.program(snapshot, build)))
            self._emit(events.Summarised(self.id, self.summary(snapshot)))

    @contextmanager
    def _reporting(self) -> Generator[None]:
        try:
            yield
        except Exception as error:
            self._troubled = True
            self._emit(events.Troubled(self.id, explain(error), isinstance(error, Damaged)))
        else:
            if self._troubled:
                self._troubled = False
                self._emit(events.Troubled(self.id, ""))
