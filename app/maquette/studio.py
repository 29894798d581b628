"""The backend's composition root: one per process, shared by the window and the command line."""

import threading
from contextlib import closing
from pathlib import Path

from maquette.agent.chat import Chat
from maquette.agent.providers import Models
from maquette.app import App
from maquette.build.builder import Builder
from maquette.build.esbuild import Esbuild
from maquette.bundle import asset
from maquette.drafts.library import AppRecord, Library
from maquette.drafts.loose import as_draft, read_loose
from maquette.drafts.paths import ENTRY
from maquette.drafts.tree import Snapshot
from maquette.errors import MaquetteError, explain
from maquette.events import Emit, Summary
from maquette.home import Home
from maquette.host.outcome import Outcome, Renderer, observe
from maquette.schema import Message
from maquette.settings import SettingsFile


class Unreadable(Message):
    id: str
    name: str
    error: str


class Studio:
    def __init__(self, home: Home, render: Renderer, emit: Emit) -> None:
        self.home = home
        self.library = Library(home)
        self.settings = SettingsFile(home)
        self.esbuild = Esbuild()
        self.models = Models(home)
        self._render = render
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

    def create(self, name: str, source: Path | None = None) -> AppRecord:
        if source is None:
            return self.library.create(name, {ENTRY: asset("templates/blank.tsx").encode()}, "Created")
        return self.library.create(name, as_draft(read_loose(source)), f"Imported {source.resolve().name}")

    def adopt(self, source: Path) -> AppRecord:
        """The app whose draft this is, or else a new one copied from it."""
        source = source.resolve()
        for record in self.library.records():
            if source.is_relative_to(self.library.directory(record.id)):
                return record
        return self.create(self.library.free_name(source.name if source.is_dir() else source.stem), source)

    def duplicate(self, app_id: str) -> AppRecord:
        name = self.library.record(app_id).name
        files = self.app(app_id).draft.sync().contents()
        return self.library.create(self.library.free_name(f"{name} copy"), files, f"Duplicated from {name}")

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

    def check_loose(self, snapshot: Snapshot, watch: float) -> Outcome:
        """Check files that are not an app."""
        return observe(self.esbuild, self._render, "", snapshot, Builder(self.esbuild).build(snapshot), watch)

    def _open(self, app_id: str) -> App:
        return App(app_id, self.library, self.esbuild, self._render, self._emit)
