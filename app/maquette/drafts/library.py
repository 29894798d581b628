"""The apps in a data folder: creating, finding, renaming and deleting them."""

import re
import shutil
import textwrap
import unicodedata
import uuid
from collections.abc import Callable, Mapping
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from pydantic import ValidationError

from maquette import limits
from maquette.drafts.draft import Draft
from maquette.drafts.gate import Change
from maquette.drafts.history import DESIGNER
from maquette.errors import NotFound, Refused
from maquette.home import Home, write_atomically
from maquette.schema import Message

RECORD = "app.json"


class AppRecord(Message):
    id: str
    """Never changes, and names the app's directory."""
    name: str
    deleted: datetime | None = None


class Library:
    def __init__(self, home: Home) -> None:
        self._home = home

    def directory(self, app_id: str) -> Path:
        return self._home.apps / app_id

    def records(self, *, deleted: bool = False) -> list[AppRecord]:
        found = (self.record(file.parent.name) for file in self._home.apps.glob(f"*/{RECORD}"))
        return sorted((r for r in found if bool(r.deleted) == deleted), key=lambda r: _folded(r.name))

    def record(self, app_id: str) -> AppRecord:
        try:
            stored = AppRecord.model_validate_json((self.directory(app_id) / RECORD).read_bytes())
        except FileNotFoundError as error:
            raise NotFound(f"The app's folder is gone: {self.directory(app_id)}") from error
        except ValidationError:
            # The record holds only the name, so the app itself is still whole.
            return AppRecord(id=app_id, name=app_id)
        return stored.model_copy(update={"id": app_id})

    def find(self, name: str) -> AppRecord:
        for record in self.records():
            if _folded(record.name) == _folded(name) or record.id == name:
                return record
        raise NotFound(f"There is no app called “{name}”.")

    def free_name(self, wanted: str) -> str:
        taken = {_folded(record.name) for record in self.records()}
        name = wanted = wanted[: limits.NAME_CHARACTERS - 5].strip()
        number = 1
        while _folded(name) in taken:
            name = f"{wanted} {(number := number + 1)}"
        return name

    def create(
        self, name: str, files: Mapping[str, bytes], description: str, author: str = DESIGNER
    ) -> AppRecord:
        return self.found(name, lambda draft: draft.apply(Change(0, files, author, description)))

    def found(self, name: str, fill: Callable[[Draft], object]) -> AppRecord:
        with self._home.lock():
            name = self._checked(name)
            slug = "-".join(re.findall("[a-z0-9]+", name.lower()))[:30].strip("-") or "app"
            record = AppRecord(id=f"{slug}-{uuid.uuid4().hex[:12]}", name=name)
            directory = self.directory(record.id)
            (directory / "draft").mkdir(parents=True)
            try:
                with closing(Draft(directory, create=True)) as draft:
                    fill(draft)
                # Written last: a directory without it is not an app.
                return self._write(record)
            except BaseException:
                shutil.rmtree(directory, ignore_errors=True)
                raise

    def rename(self, app_id: str, name: str) -> AppRecord:
        with self._home.lock():
            return self._update(app_id, name=self._checked(name, app_id))

    def delete(self, app_id: str) -> AppRecord:
        """Only marks the app; `recover` brings it back whole."""
        with self._home.lock():
            return self._update(app_id, deleted=datetime.now(UTC))

    def recover(self, app_id: str) -> AppRecord:
        with self._home.lock():
            record = self.record(app_id)
            if not record.deleted:
                return record
            return self._update(app_id, name=self.free_name(record.name), deleted=None)

    def _checked(self, name: str, app_id: str | None = None) -> str:
        name = unicodedata.normalize("NFC", " ".join(name.split()))
        if not 0 < len(name) <= limits.NAME_CHARACTERS:
            raise Refused(f"An app's name needs 1 to {limits.NAME_CHARACTERS} characters.")
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise Refused("An app's name cannot hold control characters.")
        if any(_folded(other.name) == _folded(name) and other.id != app_id for other in self.records()):
            raise Refused(f"There is already an app called “{name}”.")
        return name

    def _update(self, app_id: str, **changes: object) -> AppRecord:
        return self._write(self.record(app_id).model_copy(update=changes))

    def _write(self, record: AppRecord) -> AppRecord:
        content = record.model_dump_json(indent=2).encode()
        write_atomically(self.directory(record.id) / RECORD, content)
        return record


def name_from(prompt: str) -> str:
    """A first name for an app, from the words that describe it."""
    words = "".join(c if c.isprintable() else " " for c in prompt[:500]).strip()
    words = re.sub(r"(?i)^(please )?((make|build|create|design|write) (me )?)?(an?|the) ", "", words)
    name = textwrap.shorten(re.split(r"[.,:;!?](?:\s|$)", words)[0], 40, placeholder="") or words[:40]
    return (name[:1].upper() + name[1:]).strip() or "Untitled"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()
