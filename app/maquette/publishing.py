"""What would go live, making it so, and getting back."""

from dataclasses import dataclass, replace

from maquette import limits
from maquette.app import WATCH_SECONDS, App
from maquette.build.assembly import Build
from maquette.build.production import production_script
from maquette.drafts import purge
from maquette.drafts.gate import Change
from maquette.drafts.history import DESIGNER
from maquette.drafts.paths import is_document
from maquette.drafts.tree import Snapshot, difference
from maquette.drafts.undo import FileDiff, file_diff
from maquette.drafts.versions import Bundle, Version
from maquette.errors import Refused, Stale
from maquette.host.net.access import Secret
from maquette.host.net.approvals import host_name
from maquette.host.net.declarations import NAME, Declaration, wants_of
from maquette.host.outcome import Outcome
from maquette.host.verdict import Staging
from maquette.source.keylike import KINDS, Key, as_secret, keys_in


class NotReady(Refused):
    code = "not-ready"

    def __init__(self, outcome: Outcome, circumstance: str = "") -> None:
        error = outcome.errors[0]
        cause = f"{error.place}: {error.message}" if error.place else error.message
        super().__init__(f"The app does not run{circumstance}, so it was not published. {cause}")


class KeyInSource(Refused):
    code = "key-in-source"


@dataclass(frozen=True)
class Review:
    revision: int
    live: Version | None
    diffs: list[FileDiff]
    outcome: Outcome
    keys: list[Key]
    secrets: list[Secret]
    """Those that would not work."""
    new_hosts: list[str]


def review(app: App) -> Review:
    snapshot, build = app.build()
    live = app.draft.versions.published()
    old = app.draft.history.at(live.revision) if live else Snapshot(0, {}, snapshot.blob)
    paths = sorted(path for path in difference(old.tree, snapshot.tree) if not is_document(path))
    outcome, wants = app.check_of(snapshot, design=True), wants_of(snapshot)
    asked = wants.hosts | {each.host for each in outcome.blocked if each.needs in ("host", "private")}
    return Review(
        snapshot.revision,
        live,
        [file_diff(path, [(old.read(path), snapshot.read(path))]) for path in paths],
        outcome,
        _keys(snapshot, build),
        [secret for secret in app.network.secrets(wants) if secret.problem],
        sorted(asked - wants_of(old).hosts),
    )


def publish(app: App, revision: int | None = None, note: str = "") -> Version:
    if len(note) > limits.NOTE_CHARACTERS:
        raise Refused(f"A note can have {limits.NOTE_CHARACTERS:,} characters.")
    (snapshot, build), versions = app.build(revision), app.draft.versions
    if (version := versions.published()) and not app.differs(version.revision, snapshot):
        return version
    if keys := _keys(snapshot, build):
        raise KeyInSource(
            f"{keys[0].words} Anyone with the app could read it, so it was not published. Make it a secret."
        )
    # The development build goes first, because its errors have source lines.
    if (outcome := app.check_of(snapshot)).status != "ready":
        raise NotReady(outcome)
    program = replace(app.program(snapshot, build), script=production_script(app.esbuild, build))
    if (verdict := app.browser.render(program, WATCH_SECONDS)).status != "ready":
        raise NotReady(app.judge(program, verdict))
    if any((data := app.published_store.read()).values()):
        used = app.browser.render(program, WATCH_SECONDS, staging=Staging(data=data))
        if used.status != "ready":
            located = app.browser.render(
                plain := app.program(snapshot, build), WATCH_SECONDS, staging=Staging(data=data)
            )
            failure = app.judge(program, used) if located.status == "ready" else app.judge(plain, located)
            raise NotReady(failure, " with the published app’s data")
    with app.draft.locked():
        if (version := versions.published()) and version.revision > snapshot.revision:
            raise Stale(f"Version {version.number}, which is newer, was published meanwhile.")
        bundle = Bundle(build.id, program.script or "", verdict.css, build.assets)
        version = versions.publish(snapshot.revision, bundle, note.strip().encode(errors="replace").decode())
    app.refresh()
    return version


def roll_back(app: App, number: int | None = None, *, with_data: bool = False) -> Version:
    version = app.draft.versions.roll_back(number, with_data=with_data)
    app.refresh()
    return version


def unpublish(app: App) -> Version:
    version = app.draft.versions.unpublish()
    app.refresh()
    return version


def likely_hosts(app: App, key: Key) -> list[str]:
    if known := KINDS.get(key.name, ("", ""))[1]:
        return [known]
    head = app.draft.sync()
    return sorted(
        wants_of(
            replace(head, tree={path: head.tree[path] for path in [key.file] if path in head.tree})
        ).hosts
    )


def make_secret(app: App, key: Key, name: str, hosts: list[str]) -> None:
    """Moves a key from the code, its history and the chat to the keyring."""
    if not NAME.fullmatch(name) or not hosts:
        raise Refused("A secret needs a name such as weather_key, and the host that it is for.")
    with app.draft.locked():
        head, hosts = app.draft.sync(), sorted(map(host_name, hosts))
        if name in wants_of(head).secrets or name in app.network.approvals.secrets():
            raise Refused(f"There is already a secret called {name}. Choose another name.")
        holders = {
            each.file: each
            for each in keys_in(head, head.tree)
            if each.value == key.value and not is_document(each.file)
        }
        files = {path: as_secret(head.read(path) or b"", each, name, hosts) for path, each in holders.items()}
        if not app.build_of(head.with_files(files)).ok:
            raise Refused("The code would not compile with the secret in the key’s place. Change it by hand.")
        # The code may be the key's only copy, so it stays there unless the keyring has it.
        if not app.network.set_secret(
            Declaration(name=name, description="", hosts=hosts), key.value, may_forget=False
        ):
            raise Refused(f"{app.network.keys.obstacle}, so the key was left where it is.")
        try:
            app.apply(Change(head.revision, files, DESIGNER, f"Made {name} a secret"))
        except Refused:
            app.network.remove_secret(name)
            raise
        app.locks.settle()
        purge.redact(app.draft, key.value)


def _keys(snapshot: Snapshot, build: Build) -> list[Key]:
    shipped = {*build.modules, *(path for path in snapshot.tree if path.startswith("static/"))}
    return list(keys_in(snapshot, shipped))
