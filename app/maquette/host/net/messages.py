"""The messages that carry an app's `fetch`. Bodies are base64."""

from typing import Annotated, Literal

from pydantic import Field

from maquette import limits
from maquette.schema import Message

MODEL_URL = "maquette:model"
Header = tuple[Annotated[str, Field(max_length=200)], Annotated[str, Field(max_length=16_000)]]


class Fetch(Message):
    type: Literal["fetch"] = "fetch"
    id: int
    url: Annotated[str, Field(max_length=16_000)]
    method: Annotated[str, Field(pattern=r"^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$")]
    headers: Annotated[list[Header], Field(max_length=100)]
    body: Annotated[str, Field(max_length=limits.REQUEST_BYTES * 4 // 3 + 4)]


class Abort(Message):
    type: Literal["abort"] = "abort"
    id: int


class Head(Message):
    type: Literal["head"] = "head"
    id: int
    status: int
    url: str
    headers: list[tuple[str, str]]


class Chunk(Message):
    type: Literal["chunk"] = "chunk"
    id: int
    data: str


class End(Message):
    type: Literal["end"] = "end"
    id: int
    error: str | None = None


class Blocked(Message):
    type: Literal["blocked"] = "blocked"
    kind: Literal["image", "font", "style sheet", "script", "media", "page", "request"]
    host: Annotated[str, Field(max_length=255)]
    needs: Literal["host", "private", "secret", "model", "nothing"] = "host"
    """The approval that would let it through."""
    reason: Annotated[str, Field(max_length=400)] = ""

    def __str__(self) -> str:
        return f"{self.kind} from {self.host}. {self.reason or 'That host has not been allowed.'}"
