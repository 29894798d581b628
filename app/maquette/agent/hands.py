"""Reads and writes a draft for one author, who may overwrite nothing that it has not seen."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from maquette import limits
from maquette.agent import attachments, contract
from maquette.agent.tester import Seen
from maquette.agent.tools import DeleteFile, EditFile, ReadFile, Write, WriteFile
from maquette.app import App
from maquette.drafts import paths, text
from maquette.drafts.capabilities import EVERYTHING, Capabilities
from maquette.drafts.gate import Change
from maquette.drafts.history import MODEL
from maquette.drafts.tree import Entry, Snapshot
from maquette.drafts.undo import FileDiff, diffs
from maquette.errors import Refused, Stale
from maquette.source import elisions, passages

LISTED_FILES = 1_000


@dataclass(frozen=True)
class Written:
    revision: int | None
    """None when the files were already so."""
    paths: list[str]
    description: str
    diffs: list[FileDiff]


@dataclass
class Hands:
    app: App
    capabilities: Capabilities = EVERYTHING
    pictures: Sequence[attachments.Attachment] = ()
    """Attached ones. Each joins the draft with the first write that names it."""
    author: str = MODEL
    _seen: dict[str, Entry | None] = field(default_factory=dict)
    _unread_from: dict[tuple[str, Entry], int] = field(default_factory=dict)
    """For a file that is being read in parts, the first line that has not been given."""

    def saw(self, snapshot: Snapshot, shown: Iterable[str]) -> None:
        self._seen |= {path: snapshot.tree.get(path) for path in shown}

    def read(self, tool: ReadFile) -> Seen:
        head, path = self.app.draft.sync(), tool.file.removesuffix("/")
        folder = "" if path in ("", ".") else f"{path}/"
        if tool.path != "/" and (inside := sorted(name for name in head.tree if name.startswith(folder))):
            return Seen("\n".join([*inside[:LISTED_FILES], *(["…"] if inside[LISTED_FILES:] else [])]))
        if path not in head.tree:
            self._seen.pop(path, None)
        content = _existing(head, path or tool.path)
        if path.lower().endswith(paths.PICTURE_SUFFIXES) and (seen := attachments.for_a_model(path, content)):
            return Seen(f"{path} is a picture.", seen)
        lines = attachments.document_text(path, content).split("\n")
        rest = "\n".join(lines[tool.start_line - 1 :])
        # The end of a file gives no right to overwrite its beginning.
        unread = self._unread_from.get(content_key := (path, head.tree[path]), 1)
        if len(rest) <= limits.READ_CHARACTERS:
            self.saw(head, [path] if tool.start_line <= unread else [])
            return Seen(rest)
        part = rest[: limits.READ_CHARACTERS]
        following = tool.start_line + max(1, part.count("\n"))
        if tool.start_line <= unread:
            self._unread_from[content_key] = max(unread, following)
        return Seen(f"{part}\n[Cut short. There are {len(lines)} lines; go on with start_line {following}.]")

    def write(self, tool: Write) -> Written:
        with self.app.draft.locked():
            head = self.app.draft.sync()
            texts, description = _proposal(head, tool)
            unseen = [path for path in texts if self._seen.get(path) != head.tree.get(path)]
            # An edit is safe on any revision, because the rest of the file is kept.
            for path in () if isinstance(tool, EditFile) else unseen:
                if path in self._seen:
                    raise Stale(f"Someone else changed {path} since it was read, so it was not overwritten.")
                if not isinstance(tool, DeleteFile):
                    raise Stale(f"{path} exists and has not been read whole, so it was not overwritten.")
            files: dict[str, bytes | None] = dict(self._named_pictures(head, texts))
            for path, new in texts.items():
                current = head.read(path)
                if new is not None and paths.is_source(path):
                    elisions.check_whole(path, (current or b"").decode(errors="replace"), new)
                files[path] = None if new is None else text.encode(new, current)
            change = Change(head.revision, files, self.author, description, capabilities=self.capabilities)
            after = self.app.apply(change)
            self.saw(after, texts.keys() - set(unseen))
        if after.revision == head.revision:
            return Written(None, list(texts), description, [])
        return Written(
            after.revision, list(texts), description, diffs(self.app.draft.history, [after.revision])
        )

    def _named_pictures(self, head: Snapshot, texts: Mapping[str, str | None]) -> dict[str, bytes]:
        code = unquote("\n".join(filter(None, texts.values())))
        return {
            each.path: head.blob(each.digest)
            for each in self.pictures
            if each.path not in head.tree
            and re.search(rf"/{re.escape(each.path.removeprefix('static/'))}\b", code)
        }


def _proposal(head: Snapshot, tool: Write) -> tuple[Mapping[str, str | None], str]:
    """Each file's new text, and a description."""
    if isinstance(tool, contract.Reply):
        keys = [
            action.refKey.partition(":")[2] for action in tool.data if isinstance(action, contract.SetValue)
        ]
        return contract.texts(head, tool), f"Set {', '.join(keys)}"[:200]
    paths.check_inside(path := tool.file)
    if isinstance(tool, WriteFile):
        return {path: tool.content}, f"{'Rewrote' if path in head.tree else 'Created'} {path}"
    content = _existing(head, path)
    if isinstance(tool, EditFile):
        new = passages.replaced(path, text.decode(path, content), tool.old_str, tool.new_str)
        return {path: new}, tool.description[:200] or f"Edited {path}"
    if path == head.entry:
        raise Refused(f"{path} is where the app starts, so it cannot be deleted.")
    return {path: None}, f"Deleted {path}"


def _existing(head: Snapshot, path: str) -> bytes:
    paths.check_inside(path)
    if (content := head.read(path)) is None:
        raise Refused(
            f"{path} {head.tree[path].refusal}." if path in head.tree else f"{path} does not exist."
        )
    return content
