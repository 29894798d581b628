"""The backend's composition root: one per process, shared by the window and the command line."""

import re
import threading
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
lazy import asyncio

from maquette.agent.providers import Models, NeedsModel, choice_from
from maquette.app import App
from maquette.build.builder import Builder
from maquette.build.diagnostics import Diagnostic
from maquette.build.esbuild import Esbuild
from maquette.drafts.folder import Folder
from maquette.drafts.history import DESIGNER
from maquette.drafts.library import AppRecord, Library
from maquette.drafts.paths import ENTRY
from maquette.drafts.text import encode, title_in
from maquette.errors import Damaged, MaquetteError, explain
from maquette.events import Emit, Summary
from maquette.home import Home
from maquette.host.outcome import Outcome, observe
from maquette.host.pointing import Finding
from maquette.host.program import Program
from maquette.host.visit import Browser
from maquette.keys import Keys
from maquette.schema import Message
from maquette.settings import ModelChoice, SettingsFile
from maquette.templates import template_files
lazy from maquette.agent.chat import Chat
lazy from maquette.agent.connection import complete
lazy from maquette.exporting import parcel
lazy from maquette.gallery import Gallery
lazy from maquette.importing.loose import read_loose
lazy from maquette.importing.project import Loose


class Unreadable(Message):
    id: str
    name: str
    error: str


class Studio:
    def __init__(self, home: Home, browser: Browser, emit: Emit) -> None:
        self.home = home
        self.library = Library(home)
        self.settings = SettingsFile(home)
        self.esbuild = Esbuild()
        self.models = Models(home)
        self._browser = browser
        self._emit = emit
        self._lock = threading.RLock()
        self._apps: dict[str, App] = {}
        self._chats: dict[str, Chat] = {}

    def close(self) -> None:
        for chat in self._chats.values():
            chat.stop()
        self.models.close()
        for chat in self._chats.values():
            chat.wait()
        for app in self._apps.values():
            app.close()
        self.esbuild.stop()

    def app(self, app_id: str) -> App:
        with self._lock:
            if app_id not in self._apps:
                self._apps[app_id] = self._open(app_id)
            return self._apps[app_id]

    def named(self, name: str) -> App:
        return self.app(self.library.find(name).id)

    def chat(self, app_id: str) -> Chat:
        with self._lock:
            if app_id not in self._chats:
                self._chats[app_id] = Chat(self.app(app_id), self.models, self._emit)
            return self._chats[app_id]

    def choice(self, model: str | None, base_url: str | None) -> ModelChoice:
        """The model that a command names, or else the one chosen in the window."""
        if model or base_url:
            return choice_from(model, base_url)
        if saved := self.settings.read().model:
            return saved
        raise NeedsModel("No model is chosen. Choose one in the window, or pass --model or --base-url.")

    def create(self, name: str, template: str = "blank", author: str = DESIGNER) -> AppRecord:
        return self.library.create(name, template_files(template), "Created", author)

    def adopt(self, loose: Loose, name: str) -> AppRecord:
        """Make an app of files from elsewhere."""
        return self.library.create(name, loose.as_draft(), "Imported")

    def take_in(self, source: Path) -> tuple[AppRecord, str]:
        """The app that a path belongs to, or else a new one copied from it, with what was left out."""
        source = source.resolve()
        if owner := self.owner_of(source):
            return owner, ""
        if record := self.unpack(source):
            return record, ""
        loose = read_loose(source)
        plain = source.is_file() and source.stem.lower() in ("app", "index", "main", "page")
        name = source.parent.name if plain else source.name if source.is_dir() else source.stem
        return self.adopt(loose, self.library.free_name(name or "Untitled")), loose.notice

    def unpack(self, source: Path, name: str | None = None) -> AppRecord | None:
        """None unless it is a `.maquette` file."""
        is_parcel = source.suffix.lower() == parcel.SUFFIX and source.is_file()
        return parcel.unpack(self.library, source, name) if is_parcel else None

    def owner_of(self, path: Path) -> AppRecord | None:
        return next(
            (r for r in self.library.records() if path.is_relative_to(self.library.directory(r.id))), None
        )

    def paste(self, code: str) -> AppRecord:
        named = re.search(r"export default (?:function )?(?!App\b|function\b)([A-Z]\w*)", code)
        name = title_in(code) or (re.sub("(?<=[a-z])(?=[A-Z])", " ", named[1]) if named else "Pasted app")
        return self.library.create(self.library.free_name(name), {ENTRY: encode(code, None)}, "Pasted")

    def gallery(self, folder: Path) -> Gallery:
        return Gallery(folder, self.esbuild, self._emit)

    def duplicate(self, app_id: str) -> AppRecord:
        name = self.library.record(app_id).name
        files = self.app(app_id).draft.sync().contents()
        return self.library.create(self.library.free_name(f"{name} copy"), files, f"Duplicated from {name}")

    def repair(self, app_id: str) -> tuple[AppRecord, str]:
        """The app to go on with, and what was done. Nothing is removed or overwritten."""
        record = self.library.record(app_id)
        try:
            (draft := self.app(app_id).draft).database.verify()
        except Damaged:
            folder = Folder(self.library.directory(app_id) / "draft")
            if not folder.root.is_dir():
                raise MaquetteError("The app's history is damaged, and its files are gone.") from None
            name = self.library.free_name(f"{record.name} (recovered)")
            record = self.library.create(name, folder.glance().contents(), "Recovered")
            return (
                record,
                f"The history is damaged, so the files were copied to “{name}”. The old app is untouched.",
            )
        if draft.folder.root.exists():
            return record, "Nothing is wrong with the app's files or history."
        draft.rewrite()
        self.app(app_id).refresh()
        return record, "The draft's folder was written again from its history."

    def delete(self, app_id: str) -> AppRecord:
        if chat := self._chats.get(app_id):
            chat.stop()
        return self.library.delete(app_id)

    def listing(self) -> list[Summary | Unreadable]:
        """Every app. One that cannot be read is listed with the reason, and hides no other."""
        rows: list[Summary | Unreadable] = []
        for record in self.library.records():
            try:
                with closing(self._open(record.id)) as app:
                    rows.append(app.summary())
            except (MaquetteError, OSError) as error:
                rows.append(Unreadable(id=record.id, name=record.name, error=explain(error)))
        return rows

    def check_loose(self, loose: Loose, watch: float, *, design: bool = False) -> Outcome:
        """Check files that are not an app. What is found names them as their author knows them."""
        build, render = (
            Builder(self.esbuild).build(loose.snapshot),
            partial(self._browser.render, design=design),
        )
        outcome = observe(self.esbuild, render, Program("", 0, build, loose.snapshot.blob), watch)

        def placed(found: Sequence[Diagnostic | Finding]) -> list[Diagnostic | Finding]:
            return [
                each.model_copy(update={"file": loose.origins.get(each.file or "", each.file)})
                for each in found
            ]

        findings = None if outcome.findings is None else tuple(placed(outcome.findings))
        return outcome.model_copy(update={"diagnostics": placed(outcome.diagnostics), "findings": findings})

    def _complete(self, prompt: str) -> str:
        """An app's own question to the designer's model."""
        return asyncio.run(complete(self.models.endpoint(self.choice(None, None)), prompt))

    def _open(self, app_id: str) -> App:
        return App(
            app_id,
            self.library,
            self.esbuild,
            self._browser,
            self._emit,
            Keys(self.home, f"apps/{app_id}"),
            self._complete,
        )
