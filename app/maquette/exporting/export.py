"""Writes an export whole or not at all, and says beforehand what will not work in it."""

import shutil
import uuid
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Literal

from maquette.app import App
from maquette.errors import Refused
from maquette.exporting import page, parcel, vite
from maquette.home import write_atomically
from maquette.host.net.declarations import wants_of
from maquette.source.keylike import keys_in

Kind = Literal["html", "site", "vite", "maquette"]


def caveats(app: App) -> list[str]:
    version = app.draft.versions.live()
    wants = wants_of(app.draft.history.at(version.revision))
    stores = any(
        name in app.draft.versions.bundle(version).script for name in ("localStorage", "window.storage")
    )
    said = [
        wants.secrets
        and f"Secrets are never exported, so requests that need {', '.join(wants.secrets)} will fail.",
        wants.model and "Calls to your model will fail.",
        wants.hosts
        and f"Requests to {', '.join(sorted(wants.hosts))} go straight from the browser."
        " Nothing asks first, and they work only where the server allows it.",
        stores and "The published data is not included. What the app stores stays in each visitor’s browser.",
    ]
    return [each for each in said if isinstance(each, str)]


def export(app: App, out: Path, kind: Kind, extras: Collection[parcel.Extra] = ()) -> None:
    if kind == "maquette":
        _check_target(app, out := out.resolve(), folder=False)
        parcel.pack(app, out, extras)
        return
    version, out = app.draft.versions.live(), out.resolve()
    snapshot, bundle = app.draft.history.at(version.revision), app.draft.versions.bundle(version)
    if key := next((k for k in keys_in(snapshot, snapshot.tree) if k.value in bundle.script), None):
        raise Refused(f"{key.words} Make it a secret and publish again; nothing was exported.")
    title = app.published_title()
    _check_target(app, out, folder=kind != "html")
    if kind == "html":
        write_atomically(out, page.single_file(title, bundle, snapshot.blob))
    elif kind == "site":
        _write_folder(out, page.site(title, bundle, snapshot.blob))
    else:
        _write_folder(out, vite.project(app, title, snapshot, bundle))


def _check_target(app: App, out: Path, *, folder: bool) -> None:
    if out.is_relative_to(app.directory.parent):
        raise Refused("Export to somewhere outside Maquette’s own data folder.")
    if out.exists() and (out.is_dir() != folder or (folder and any(out.iterdir()))):
        what = "a folder that is empty or does not exist yet" if folder else "a file’s name"
        raise Refused(f"{out} is in the way, and was left as it is. Give {what}.")
    out.parent.mkdir(parents=True, exist_ok=True)


def _write_folder(out: Path, files: Mapping[str, bytes]) -> None:
    staged = out.with_name(f".{out.name}.{uuid.uuid4().hex}")
    try:
        for path, content in files.items():
            (staged / path).parent.mkdir(parents=True, exist_ok=True)
            (staged / path).write_bytes(content)
        if out.exists():  # it may be someone's current folder, so it is filled and not replaced
            for child in list(staged.iterdir()):
                child.rename(out / child.name)
        else:
            staged.rename(out)
    finally:
        shutil.rmtree(staged, ignore_errors=True)
