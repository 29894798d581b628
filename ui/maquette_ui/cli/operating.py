"""The commands for what is published, and for what an app may reach. Each returns its exit status."""

import getpass
import signal
import sys
from argparse import Namespace
from contextlib import suppress

from maquette import limits, publishing
from maquette.errors import NotFound, Refused
from maquette.host.net.approvals import host_name, looks_private
from maquette.host.net.declarations import Wants, wants_of
from maquette.launcher import make_launcher
from maquette_ui.cli.headless import Headless
from maquette_ui.cli.output import diagnostic_line, show, table
lazy from maquette.exporting import export as exporting
lazy from maquette.serving import Server


def publish(host: Headless, arguments: Namespace) -> int:
    app = host.studio.named(arguments.app)
    if arguments.dry_run:
        return _review(publishing.review(app), arguments)
    version = publishing.publish(app, arguments.revision, arguments.note)
    missing = [
        each for each in app.network.secrets(wants_of(app.draft.history.at(version.revision))) if each.problem
    ]
    data = {
        "name": arguments.app,
        "version": version.number,
        "revision": version.revision,
        "missing_secrets": [s.name for s in missing],
    }
    lines = [f"Revision {version.revision} is published as version {version.number}."]
    show(arguments.json, data, lines + [f"The secret {each.name} {each.problem}." for each in missing])
    return 0


def _review(review: publishing.Review, arguments: Namespace) -> int:
    data = {
        "revision": review.revision,
        "live": review.live and review.live.number,
        "status": review.outcome.status,
        "diagnostics": review.outcome.diagnostics,
        "findings": review.outcome.findings,
        "changes": review.diffs,
        "keys": [{"file": key.file, "line": key.line} for key in review.keys],
        "missing_secrets": [each.name for each in review.secrets],
        "new_hosts": review.new_hosts,
    }
    lines = [
        f"Revision {review.revision}: {review.outcome.status}",
        *(f"  {diff.path} +{diff.added} -{diff.removed}" for diff in review.diffs),
        *map(diagnostic_line, review.outcome.diagnostics),
        *map(str, review.outcome.findings or ()),
        *(key.words for key in review.keys),
        *(f"The secret {each.name} {each.problem}." for each in review.secrets),
        *(f"New host: {name}" for name in review.new_hosts),
    ]
    show(arguments.json, data, lines)
    return int(bool(review.keys or review.outcome.errors))


def unpublish(host: Headless, arguments: Namespace) -> int:
    version = publishing.unpublish(host.studio.named(arguments.app))
    line = f"Version {version.number} is no longer live. It and its data are kept."
    show(arguments.json, {"name": arguments.app, "version": None, "was": version.number}, [line])
    return 0


def rollback(host: Headless, arguments: Namespace) -> int:
    version = publishing.roll_back(
        host.studio.named(arguments.app), arguments.version, with_data=arguments.data
    )
    lines = [f"Version {version.number} is live{', with its data' * arguments.data}."]
    if version.data_kept and not arguments.data:
        lines.append(
            f"Its data of {version.data_kept.astimezone():%Y-%m-%d %H:%M} can come back too:"
            f" roll back to {version.number} with --data."
        )
    data = {
        "name": arguments.app,
        "version": version.number,
        "revision": version.revision,
        "data_kept": version.data_kept,
    }
    show(arguments.json, data, lines)
    return 0


def versions(host: Headless, arguments: Namespace) -> int:
    stored = host.studio.named(arguments.app).draft.versions
    every, live = stored.all(), stored.published()
    rows = [
        [
            str(v.number),
            "live" * (v == live),
            f"{v.created.astimezone():%Y-%m-%d %H:%M}",
            " ".join(v.note.split()),
        ]
        for v in every
    ]
    show(
        arguments.json,
        [{**dict(v), "live": v == live} for v in every],
        table(rows) or ["Nothing has been published."],
    )
    return 0


def export(host: Headless, arguments: Namespace) -> int:
    app, out = host.studio.named(arguments.app), arguments.out
    if arguments.extras and arguments.format != "maquette":
        raise Refused("Chats, documents and data go only into a .maquette file.")
    caveats = [] if arguments.format == "maquette" else exporting.caveats(app)
    for caveat in [] if arguments.json else caveats:
        show(False, None, [caveat])
    exporting.export(app, out, arguments.format, arguments.extras)
    show(
        arguments.json,
        {"path": out.resolve(), "format": arguments.format, "warnings": caveats},
        [f"Exported to {out}"],
    )
    return 0


def serve(host: Headless, arguments: Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Server(host.studio.named(arguments.app), arguments.port) as server, suppress(KeyboardInterrupt):
        show(arguments.json, {"url": server.url}, [f"Open {server.url}", "Press Ctrl+C to stop."])
        server.serve_forever()
    return 0


def launcher(host: Headless, arguments: Namespace) -> int:
    file = make_launcher(host.studio.home, host.studio.named(arguments.app))
    show(arguments.json, {"path": file}, [f"Made {file}"])
    return 0


def secret(host: Headless, arguments: Namespace) -> int:
    app, name = host.studio.named(arguments.app), arguments.name
    if arguments.action == "remove":
        app.network.remove_secret(name)
        show(arguments.json, {"name": name}, [f"{name} is removed."])
        return 0
    if (declared := app.declared_secrets().get(name)) is None:
        raise NotFound(
            f'The app declares no secret called “{name}”. Its code must call secret("{name}", {{ hosts }}).'
        )
    prompt = f"The value of {name}, for {', '.join(declared.hosts)}: "
    value = (
        getpass.getpass(prompt)
        if sys.stdin.isatty()
        else sys.stdin.buffer.read(2 * limits.SECRET_CHARACTERS).decode(errors="replace")
    )
    if not app.network.set_secret(declared, value, may_forget=False):
        raise Refused(f"{app.network.keys.obstacle}, so the secret was not stored.")
    show(
        arguments.json,
        {"name": name, "hosts": declared.hosts},
        [f"{name} is stored, for {', '.join(declared.hosts) or 'no host'}."],
    )
    return 0


def network(host: Headless, arguments: Namespace) -> int:
    app = host.studio.named(arguments.app)
    approvals = app.network.approvals
    if private := [name for name in arguments.allow if looks_private(host_name(name))]:
        raise Refused(
            f"{private[0]} is on this computer or its private network. Allow it with --allow-private."
        )
    for names, verdict in (
        (arguments.allow, "public"),
        (arguments.allow_private, "private"),
        (arguments.revoke, None),
    ):
        for name in names:
            approvals.decide(name, verdict)  # type: ignore[arg-type]
    if arguments.model_calls is not None:
        approvals.cap_model(arguments.model_calls)
    secrets, cap = app.network.secrets(Wants(app.declared_secrets())), approvals.model_cap()
    rows = [["host", name, verdict] for name, verdict in approvals.hosts().items()]
    rows += [["secret", each.name, each.problem or f"set, for {', '.join(each.hosts)}"] for each in secrets]
    rows += [["model", "", f"{approvals.model_calls()} of {cap} calls used today"]] * bool(cap)
    data = {
        "hosts": approvals.hosts(),
        "secrets": secrets,
        "model_cap": cap,
        "model_calls": approvals.model_calls(),
    }
    show(arguments.json, data, table(rows) or ["Nothing is allowed."])
    return 0
