"""Reads JSON that an app, a model or a user wrote."""

import json
from typing import Any

from maquette import limits


def loads(source: str | bytes, **options: Any) -> Any:
    """Python's parser goes tens of thousands of levels deep, and laying that out takes gigabytes."""
    too_deep = ValueError(f"it is nested more than {limits.JSON_LEVELS} levels deep")
    try:
        value = json.loads(source, **options)
    except RecursionError:
        raise too_deep from None
    level = [value]
    for _ in range(limits.JSON_LEVELS + 1):
        if not (groups := [each for each in level if isinstance(each, dict | list)]):
            return value
        level = [*(group.values() if isinstance(group, dict) else group) for group in groups]
    raise too_deep
