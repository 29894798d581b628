"""What each command does. Each returns its exit status."""

import importlib
import itertools
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from maquette.build.diagnostics import Diagnostic
from maquette.drafts.undo import Conflict
from maquette.errors import MaquetteError, NotFound, Stale, explain
from maquette.events import Summary
from maquette.host.outcome import Outcome
from maquette.host.visit import CHECKS_AT_ONCE
from maquette.studio import Studio
from maquette_ui.cli.headless import Headless
from maquette_ui.cli.output import diagnostic_line, show, table
lazy from maquette.importing.loose import read_loose


def new(host: Headless, arguments: Namespace) -> int:
    studio, source, loose = host.studio, arguments.source, None
    record = (
        studio.unpack(source, arguments.app) if source else studio.create(arguments.app, arguments.template)
    )
    record = record or studio.adopt(loose := read_loose(source), arguments.app)
    summary = studio.app(record.id).summary()
    lines = [f"Created “{summary.name}” in {summary.draft}", loose.notice if loose else ""]
    show(arguments.json, {**dict(summary), "left_out": loose.left_out if loose else []}, filter(None, lines))
    return 0


def list_apps(host: Headless, arguments: Namespace) -> int:
    apps = host.studio.listing()
    rows = [
        [app.name, f"revision {app.revision}", app.standing]
        if isinstance(app, Summary)
        else [app.name, "", app.error]
        for app in apps
    ]
    show(arguments.json, apps, table(rows) or ["There are no apps yet. Create one with `maquette new NAME`."])
    return 0


def check(host: Headless, arguments: Namespace) -> int:
    def checked(number: int, target: str) -> Outcome:
        try:
            outcome = _check_one(host.studio, target, arguments)
        except (MaquetteError, OSError) as error:
            return Outcome(
                revision=0, status="compile-failed", diagnostics=[Diagnostic(message=explain(error))]
            )
        if path := arguments.screenshot:
            host.save_picture(
                path if len(arguments.targets) == 1 else path.with_stem(f"{path.stem}-{number}")
            )
        return outcome

    all_ready = True
    pool = ThreadPoolExecutor(CHECKS_AT_ONCE, "check")
    try:
        outcomes = pool.map(checked, itertools.count(1), arguments.targets)
        for target, outcome in zip(arguments.targets, outcomes, strict=True):
            if host.interrupted.is_set():
                break
            all_ready &= outcome.status == "ready"
            _show_outcome(target, outcome, arguments)
    finally:
        pool.shutdown(cancel_futures=True)
    return int(not all_ready)


def _show_outcome(target: str, outcome: Outcome, arguments: Namespace) -> None:
    lines = [f"{target}: {outcome.status}", *(f"  {diagnostic_line(d)}" for d in outcome.diagnostics)]
    data = {"path": target, **outcome.model_dump(exclude={"revision"})}
    if arguments.design:
        unknown = outcome.status == "ready" and outcome.findings is None
        data["findings"] = None if unknown else outcome.findings or []
        lines += (
            ["  The design checks could not be run."] if unknown else [f"  {f}" for f in data["findings"]]
        )
    show(arguments.json, data, lines)


def revert(host: Headless, arguments: Namespace) -> int:
    before, after = host.studio.named(arguments.app).revert(arguments.to)
    line = (
        f"Reverted. To undo, revert with --to {before}." if before != after.revision else "Nothing differs."
    )
    show(arguments.json, {"name": arguments.app, "revision": after.revision, "undo": before}, [line])
    return 0


def history(host: Headless, arguments: Namespace) -> int:
    draft = host.studio.named(arguments.app).draft
    draft.sync()
    versions = {version.revision: version.number for version in draft.versions.all()}
    revisions = draft.history.revisions()
    rows = [
        [
            str(revision.id),
            f"{revision.created.astimezone():%Y-%m-%d %H:%M}",
            revision.author,
            (f"{revision.name}: " if revision.name else "")
            + revision.description
            + (f" (version {versions[revision.id]})" if revision.id in versions else ""),
        ]
        for revision in revisions
    ]
    show(arguments.json, [{**dict(r), "version": versions.get(r.id)} for r in revisions], table(rows))
    return 0


def undo(host: Headless, arguments: Namespace) -> int:
    app = host.studio.named(arguments.app)
    app.draft.sync()
    app.draft.history.at(arguments.revision)
    try:
        after = app.undo([arguments.revision], f"Undid revision {arguments.revision}")
    except Conflict as error:
        raise Stale(f"{error}\n{error.diff.patch[:2_000]}") from error
    show(
        arguments.json,
        {"name": arguments.app, "revision": after.revision},
        [f"The draft is at revision {after.revision}."],
    )
    return 0


def purge(host: Headless, arguments: Namespace) -> int:
    numbers = host.studio.named(arguments.app).purge(arguments.path)
    lines = [
        f"{arguments.path} is gone from the history.",
        *(f"Version {n} had it, and is gone too." for n in numbers),
    ]
    show(arguments.json, {"path": arguments.path, "versions": numbers}, lines)
    return 0


def repair(host: Headless, arguments: Namespace) -> int:
    record, words = host.studio.repair(host.studio.library.find(arguments.app).id)
    show(arguments.json, {"name": record.name, "message": words}, [words])
    return 0


def perform(arguments: Namespace) -> int:
    commands = {command.__name__: command for command in (new, check, revert, history, undo, purge, repair)}
    # The others are imported when they are wanted, which keeps these quick.
    module = f"{__package__}.{arguments.command if arguments.command in ('ask', 'doctor') else 'operating'}"
    command = {**commands, "list": list_apps}.get(arguments.command) or getattr(
        importlib.import_module(module), arguments.command
    )
    if arguments.command == "export":
        arguments.format = arguments.format or ("maquette" if arguments.out.suffix == ".maquette" else "html")
    host = Headless(pictures=bool(getattr(arguments, "screenshot", None)))
    renders = arguments.command in ("ask", "check", "publish") or getattr(arguments, "format", "") == "vite"
    return host.run(lambda: command(host, arguments), renders=renders)


def _check_one(studio: Studio, target: str, arguments: Namespace) -> Outcome:
    watch, design = arguments.wait / 1000, arguments.design
    try:
        app = studio.named(target)
    except NotFound:
        if arguments.published:
            raise
        return studio.check_loose(read_loose(Path(target)), watch, design=design)
    return (app.check_published if arguments.published else app.check)(watch, design=design)
