"""The base of every message."""

from pydantic import BaseModel, ConfigDict


class Message(BaseModel):
    # Validators are built on first use, which keeps short commands quick.
    model_config = ConfigDict(frozen=True, defer_build=True)
