"""A chat's stored items, and the message that has not been sent yet."""

from collections.abc import Callable, Sequence
from pathlib import Path

from maquette.agent import attachments
from maquette.agent.items import Edit, Item, Prompt, Receipt
from maquette.drafts.draft import Draft
from maquette.drafts.undo import diffs
from maquette.home import write_atomically
from maquette.schema import tagged

_read: Callable[[str], Item] = tagged(Item, "kind")
UNSENT = "unsent attachments"


class Transcript:
    def __init__(self, draft: Draft, directory: Path) -> None:
        self._draft = draft
        self._database = draft.database
        self._unsent = directory / "unsent.txt"

    def items(self) -> list[Item]:
        return [_read(item) for (item,) in self._database.query("SELECT item FROM chat ORDER BY position")]

    def put(self, item: Item, *, flush: bool = False) -> None:
        with self._database.transaction(flush=flush):
            self._database.query(
                "INSERT INTO chat VALUES (NULL, ?, ?) ON CONFLICT (id) DO UPDATE SET item = excluded.item",
                item.id,
                item.model_dump_json(),
            )

    def receipt(self, turn: Sequence[Item]) -> Receipt:
        """For a turn's items, which begin with its prompt."""
        revisions = [item.revision for item in turn if isinstance(item, Edit) and item.revision]
        changes = diffs(self._draft.history, revisions)
        return Receipt(
            id=f"{turn[0].id}-receipt",
            revisions=revisions if changes else [],
            files=[change.path for change in changes],
            added=sum(change.added for change in changes),
            removed=sum(change.removed for change in changes),
        )

    def unsent(self) -> tuple[str, list[attachments.Upload]]:
        """What was left in the message box."""
        kept = self._draft.notes.get(UNSENT)
        uploads = [*map(self.upload, Prompt.model_validate_json(kept).attachments)] if kept else []
        return self._unsent.read_text("utf-8") if self._unsent.exists() else "", uploads

    def keep_unsent(self, text: str, uploads: Sequence[attachments.Upload]) -> None:
        if text != self.unsent()[0]:
            write_atomically(self._unsent, text.encode(errors="replace"))
        if uploads or self._draft.notes.get(UNSENT):
            kept = Prompt(id="", text="", attachments=attachments.store(self._draft, uploads, ()))
            self._draft.notes.put(UNSENT, kept.model_dump_json() if uploads else "")

    def upload(self, stored: attachments.Attachment) -> attachments.Upload:
        return attachments.Upload(stored.kind, stored.name, self._draft.history.blob(stored.digest))
