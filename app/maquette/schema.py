"""The base of every message."""

import functools
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter


class Message(BaseModel):
    # Validators are built on first use, which keeps short commands quick.
    model_config = ConfigDict(frozen=True, defer_build=True)


def tagged(union: Any, tag: str = "type") -> Callable[[str], Any]:
    """Reads JSON as one of a union's messages."""
    adapter = functools.cache(lambda: TypeAdapter(Annotated[union, Field(discriminator=tag)]))
    return lambda text: adapter().validate_json(text)
