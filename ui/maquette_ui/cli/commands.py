"""What each command does. Each returns its exit status."""

from argparse import Namespace
from concurrent.futures import wait
from pathlib import Path

from maquette.agent.ask import Ask
from maquette.agent.attachments import from_file
from maquette.agent.items import Edit, Item, Receipt, Sources
from maquette.build.diagnostics import Diagnostic
from maquette.drafts.undo import Conflict
from maquette.errors import MaquetteError, NotFound, Stale, explain
from maquette.events import Summary
from maquette.host.outcome import Outcome
from maquette.importing.loose import read_loose
from maquette.studio import Studio
from maquette_ui.cli import operating
from maquette_ui.cli.headless import Headless
from maquette_ui.cli.output import diagnostic_line, show, table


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


def ask(host: Headless, arguments: Namespace) -> int:
    chat = host.studio.chat(host.studio.named(arguments.app).id)
    choice = host.studio.choice(arguments.model, arguments.base_url)
    message = Ask(arguments.prompt, [*map(from_file, arguments.attach)], capabilities=arguments.capabilities)
    if arguments.fresh:
        chat.start_fresh()
    turn = chat.send(message, choice)
    while not wait([turn], 0.1).done:
        if host.interrupted.is_set():
            chat.stop()
    result = turn.result()
    data = {"status": result.outcome and result.outcome.status, **dict(result)}
    show(arguments.json, data, map(_item_line, result.items[1:]))
    return int(result.ending in ("stopped", "failed"))


def check(host: Headless, arguments: Namespace) -> int:
    all_ready = True
    for number, target in enumerate(arguments.targets, 1):
        try:
            outcome = _check_one(host.studio, target, arguments)
        except (MaquetteError, OSError) as error:
            outcome = Outcome(
                revision=0, status="compile-failed", diagnostics=[Diagnostic(message=explain(error))]
            )
        if host.interrupted.is_set():
            break
        all_ready &= outcome.status == "ready"
        lines = [f"{target}: {outcome.status}", *(f"  {diagnostic_line(d)}" for d in outcome.diagnostics)]
        data = {"path": target, **outcome.model_dump(exclude={"revision"})}
        if arguments.design:
            unknown = outcome.status == "ready" and outcome.findings is None
            data["findings"] = None if unknown else outcome.findings or []
            lines += (
                ["  The design checks could not be run."] if unknown else [f"  {f}" for f in data["findings"]]
            )
        show(arguments.json, data, lines)
        if path := arguments.screenshot:
            host.save_picture(
                path if len(arguments.targets) == 1 else path.with_stem(f"{path.stem}-{number}")
            )
    return int(not all_ready)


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


def perform(arguments: Namespace) -> int:
    commands = {command.__name__: command for command in (new, ask, check, revert, history, undo, purge)}
    command = {**commands, "list": list_apps}.get(arguments.command) or getattr(operating, arguments.command)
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


def _item_line(item: Item) -> str:
    if isinstance(item, Receipt):
        return f"[{'; '.join(filter(None, [item.extent, item.spending]))}]"
    if isinstance(item, Sources):
        return "\n".join(f"Source: {link.title} {link.url}" for link in item.links)
    if not isinstance(item, Edit):
        return getattr(item, "text", "")
    return f"[{item.path}: {item.state}]" + (f" {diagnostic_line(item.problem)}" if item.problem else "")
