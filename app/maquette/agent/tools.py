"""The model's tools. A class's docstring and fields are what the model is told."""

import difflib
from dataclasses import dataclass, field

from pydantic import Field

from maquette.app import App
from maquette.drafts import paths, text
from maquette.drafts.gate import Change
from maquette.drafts.history import MODEL
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused, Stale
from maquette.schema import Message

READ_CHARACTERS = 200_000


class _FileTool(Message):
    path: str = Field(description="Relative to the draft, such as App.tsx or components/Card.tsx")

    @property
    def file(self) -> str:
        return self.path.removeprefix("./")


class WriteFile(_FileTool):
    """Create a file, or replace one whole. Answers with the app's build and render outcome."""

    content: str = Field(description="The complete file")


class EditFile(_FileTool):
    """Replace one passage of a file. Answers with the app's build and render outcome."""

    old_str: str = Field(description="The exact text to replace; it must occur once")
    new_str: str
    description: str = Field("", description="A few words for the designer on what this changes")


class ReadFile(_FileTool):
    """Read a text file of the draft."""


Tool = WriteFile | EditFile | ReadFile
TOOLS: dict[str, type[Tool]] = {"write_file": WriteFile, "edit_file": EditFile, "read_file": ReadFile}


@dataclass(frozen=True)
class Written:
    snapshot: Snapshot
    description: str
    changed: bool
    created: bool
    added: int
    removed: int


@dataclass
class Hands:
    """Runs tools for one author, remembering what it has seen so that it overwrites nothing unseen."""

    app: App
    base: int
    author: str = MODEL
    _seen: dict[str, int] = field(default_factory=dict)

    def read(self, tool: ReadFile) -> str:
        head = self.app.draft.sync()
        content = _existing(head, tool.file)
        if len(content) > READ_CHARACTERS:
            raise Refused(f"{tool.file} is longer than {READ_CHARACTERS:,} characters, too long to read.")
        self._seen[tool.file] = head.revision
        return content

    def write(self, tool: WriteFile | EditFile) -> Written:
        path = tool.file
        with self.app.draft.locked():
            head = self.app.draft.sync()
            seen, current = self._seen.get(path, self.base), head.read(path)
            if isinstance(tool, WriteFile):
                base, new = seen, tool.content
                description = f"{'Created' if current is None else 'Rewrote'} {path}"
            else:
                # An exact match is safe on any revision: the rest of the file is kept.
                base, new = head.revision, _edited(_existing(head, path), tool)
                description = tool.description[:200] or f"Edited {path}"
            try:
                after = self.app.apply(
                    Change(base, {path: text.encode(new, current)}, self.author, description)
                )
            except Stale as error:
                raise Stale(
                    f"Someone else changed {path} since it was read, so it was not overwritten."
                ) from error
            if path not in self.app.draft.history.delta(seen, head.revision):
                self._seen[path] = after.revision
        before = (current or b"").decode("utf-8-sig", errors="replace").splitlines()
        lines = new.splitlines()
        kept = sum(block.size for block in difflib.SequenceMatcher(None, before, lines).get_matching_blocks())
        changed = after.revision != head.revision
        return Written(after, description, changed, current is None, len(lines) - kept, len(before) - kept)


def _existing(head: Snapshot, path: str) -> str:
    paths.check_inside(path)
    if (content := head.read(path)) is None:
        raise Refused(
            f"{path} {head.tree[path].refusal}." if path in head.tree else f"{path} does not exist."
        )
    return text.decode(path, content)


def _edited(source: str, edit: EditFile) -> str:
    old = edit.old_str.replace("\r\n", "\n")
    if not old or old not in source:
        raise Refused(f"The text to replace was not found in {edit.file}, so nothing changed.")
    if source.find(old) != source.rfind(old):
        raise Refused(f"The text to replace occurs more than once in {edit.file}, so nothing changed.")
    return source.replace(old, edit.new_str)
