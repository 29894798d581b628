"""What an author may change: `content` is the values in content.json, and `layout` is everything else."""

import json
from collections.abc import Iterator
from typing import Any, Literal, get_args

from maquette import nested
from maquette.drafts.paths import CONTENT
from maquette.errors import Refused

Capability = Literal["content", "layout"]
Capabilities = frozenset[Capability]
EVERYTHING: Capabilities = frozenset(get_args(Capability))


class Forbidden(Refused):
    code = "forbidden"


def check(allowed: Capabilities, path: str, before: bytes | None, after: bytes | None) -> None:
    needed: Capabilities = frozenset({"layout"})
    if path == CONTENT:
        try:
            old, new = (nested.loads(content or b"{}") for content in (before, after))
            needed = frozenset(_needs(old, new))
        except ValueError:
            needed = EVERYTHING
    if "content" in needed - allowed:
        raise Forbidden(
            f"The values in {CONTENT} may not be changed or removed: that needs the content capability."
            " Nothing was changed."
        )
    if needed - allowed or not allowed:
        what = (
            f"Fields may not be added to {path} or removed" if path == CONTENT else f"{path} may not change"
        )
        left = f" Only the values in {CONTENT} may." if allowed else ""
        raise Forbidden(f"{what}: that needs the layout capability.{left} Nothing was changed.")


def _needs(old: Any, new: Any) -> Iterator[Capability]:
    if isinstance(old, dict) and isinstance(new, dict):
        if old.keys() != new.keys():
            yield "layout"
        if old.keys() - new.keys():  # else a value could be changed by removing it and adding it again
            yield "content"
        for key in old.keys() & new.keys():
            yield from _needs(old[key], new[key])
    elif json.dumps(old) != json.dumps(new):
        yield "content"
        if any(isinstance(old, kind) != isinstance(new, kind) for kind in (dict, list)):
            yield "layout"
