"""A `.maquette` file: a zip of one app's history. It never holds a secret or an approval."""

import itertools
import json
import re
import uuid
import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from maquette import limits
from maquette.agent.items import Item, Prompt
from maquette.agent.transcript import Transcript
from maquette.app import App
from maquette.drafts import paths
from maquette.drafts.draft import Draft
from maquette.drafts.gate import Change, admit
from maquette.drafts.library import AppRecord, Library
from maquette.drafts.notes import COPY_ONLY, LOCKS
from maquette.drafts.purge import REDACTED
from maquette.drafts.tree import Entry, Snapshot
from maquette.errors import Refused
from maquette.home import put_in_place
from maquette.host.data import Areas, Store, checked, differences
from maquette.schema import Message
from maquette.source.keylike import KEY, keys_in, may_hold_keys
from maquette.source.locks import Held

SUFFIX = ".maquette"
FORMAT = 1
MANIFEST = "app.json"
Extra = Literal["chats", "documents", "data"]


class _Revision(Message):
    id: Annotated[int, Field(gt=0, lt=2**53)]
    created: Annotated[float, Field(ge=0, lt=2**35)]
    author: str
    description: str
    name: str
    files: dict[str, str | None]
    """Digests by path; None is a deletion."""


class _Format(Message):
    format: int


class _Manifest(_Format):
    name: str
    revisions: Annotated[list[_Revision], Field(min_length=1)]
    locks: Held
    copy_only: bool
    chat: list[Annotated[Item, Field(discriminator="kind")]]
    draft_data: Areas
    published_data: Areas


def pack(app: App, out: Path, extras: Collection[Extra] = ()) -> None:
    staged, draft = out.with_name(f".{out.name}.{uuid.uuid4().hex}"), app.draft
    try:
        with draft.locked(), zipfile.ZipFile(staged, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            _write(app, archive, extras)
        put_in_place(staged, out)
    finally:
        staged.unlink(missing_ok=True)


def _write(app: App, archive: zipfile.ZipFile, extras: Collection[Extra]) -> None:
    draft, stored = app.draft, dict[str, str]()

    def store(digest: str, *, is_text: bool) -> str:
        if digest not in stored:
            content = draft.history.blob(digest)
            content = _redacted(content) if is_text else content
            if (kept := Entry.of(content).digest) not in written:
                written.add(kept)
                archive.writestr(f"blobs/{kept}", content)
            stored[digest] = kept
        return stored[digest]

    written: set[str] = set()
    head = draft.sync()
    if key := next(keys_in(head, itertools.filterfalse(paths.is_document, head.tree)), None):
        raise Refused(f"{key.words} Publish offers to make it a secret. Nothing was exported.")
    app.locks.settle()
    revisions = []
    for revision in reversed(draft.history.revisions()):
        delta = draft.history.delta(revision.id - 1, revision.id)
        files = {p: e for p, e in delta.items() if "documents" in extras or not paths.is_document(p)}
        revisions.append(
            _Revision(
                id=revision.id,
                created=revision.created.timestamp(),
                author=revision.author,
                description=revision.description if files or not delta else "Changed the documents",
                name=revision.name,
                files={
                    p: store(e.digest, is_text=may_hold_keys(p)) if e and not e.refusal else None
                    for p, e in files.items()
                },
            )
        )
    chat = Transcript(draft, app.directory).items() if "chats" in extras else []
    for index, item in enumerate(chat):
        digests = list(re.findall(r'"(?:before|after)":"(\w{64})"', item.model_dump_json()))
        if isinstance(item, Prompt):
            kept = [each for each in item.attachments if each.kind != "document" or "documents" in extras]
            chat[index], digests = (
                item.model_copy(update={"attachments": kept}),
                [each.digest for each in kept],
            )
        for digest in filter(draft.history.holds, digests):
            store(digest, is_text=False)
    manifest = _Manifest(
        format=FORMAT,
        name=app.summary().name,
        revisions=revisions,
        locks=Held(locks=app.locks.at(draft.history.head())),
        copy_only=bool(draft.notes.get(COPY_ONLY)),
        chat=chat,
        draft_data=app.data.areas if "data" in extras else {},
        published_data=app.published_store.read() if "data" in extras else {},
    )
    parts = manifest.model_dump(mode="json")
    for name in ("chat", "draft_data", "published_data"):
        parts[name] = json.loads(_redacted(json.dumps(parts[name]).encode()))
    archive.writestr(MANIFEST, json.dumps(parts, separators=(",", ":")))


def _redacted(content: bytes) -> bytes:
    """A key that was once pasted into the code or the chat is still in the history."""
    return KEY.sub(lambda found: found[0].replace(found[found.lastgroup or 0], REDACTED.encode()), content)


def unpack(library: Library, file: Path, name: str | None = None) -> AppRecord:
    try:
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            if sum(m.file_size for m in members) > limits.PARCEL_BYTES or any(
                m.file_size > limits.FILE_BYTES for m in members
            ):
                raise Refused(f"{file.name} is past the limit of {limits.PARCEL_BYTES // limits.MB:,} MB.")
            if any(
                member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members
            ):
                raise zipfile.BadZipFile
            described = archive.open(MANIFEST).read(limits.FILE_BYTES)
            if _Format.model_validate_json(described).format > FORMAT:
                raise Refused(f"A newer Maquette saved {file.name}. Update to open it.")
            manifest = _Manifest.model_validate_json(described)
            return library.found(
                name or library.free_name(manifest.name), lambda draft: _fill(draft, archive, manifest)
            )
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        NotImplementedError,
        RuntimeError,
        ValidationError,
    ) as error:
        raise Refused(f"{file.name} is damaged, or is not a Maquette app. Nothing was imported.") from error


def _fill(draft: Draft, archive: zipfile.ZipFile, manifest: _Manifest) -> None:
    database, entries = draft.database, {}
    with database.transaction():
        for member in [member for member in archive.infolist() if member.filename != MANIFEST]:
            content = archive.open(member).read(member.file_size + 1)
            entry = entries[Entry.of(content).digest] = Entry.of(content)
            draft.history.store([(entry.digest, content)])
        for each in manifest.revisions:
            database.query(
                "INSERT INTO revisions VALUES (?, ?, ?, ?, 0, ?)",
                each.id,
                each.created,
                each.author,
                each.description,
                each.name,
            )
            for path, digest in each.files.items():
                paths.check_inside(path)
                if "\\" in path or ":" in path:
                    paths.check_new_name(path)
                database.query(
                    "INSERT INTO files VALUES (?, ?, ?, ?)",
                    each.id,
                    path,
                    *(entries[digest] if digest else (None, None)),
                )
    files = draft.history.head().contents()
    admit(Change(0, files, "", ""), Snapshot(0, {}, draft.history.blob), {}, draft.capabilities)
    draft.folder.replace(draft.folder.stage(files, draft.folder.root.with_name("staging")))
    transcript = Transcript(draft, draft.folder.root.parent)
    for item in manifest.chat:
        transcript.put(item)
    for published, areas in enumerate((manifest.draft_data, manifest.published_data)):
        Store(database, published=bool(published)).write(*differences({}, checked(areas)))
    draft.notes.put(LOCKS, manifest.locks.model_dump_json() if manifest.locks.locks else "")
    draft.notes.put(COPY_ONLY, "yes" * manifest.copy_only)
