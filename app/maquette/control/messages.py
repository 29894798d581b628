"""What crosses the local socket."""

from typing import Any, Literal

from pydantic import ConfigDict

from maquette.errors import MaquetteError, explain
from maquette.schema import Message


class Caller(Message):
    id: str
    """One for each run of the MCP server."""
    name: str
    """What its client calls itself."""

    @property
    def author(self) -> str:
        return f"{self.name} (agent)"


class Call(Message):
    type: Literal["call"] = "call"
    caller: Caller
    tool: str
    arguments: str
    """As JSON."""


class Attend(Message):
    """The caller is connected for as long as this connection lasts."""

    type: Literal["attend"] = "attend"
    caller: Caller


class HandOver(Message):
    """A second launch asks the first to come forward."""

    type: Literal["hand-over"] = "hand-over"
    target: str | None
    folder: str
    """What a relative path starts from."""


Request = Call | Attend | HandOver


class Answer(Message):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    data: dict[str, Any] | None = None
    text: str = ""
    picture: bytes | None = None
    failed: bool = False

    @classmethod
    def of_error(cls, error: BaseException) -> Answer:
        code, words = error.code if isinstance(error, MaquetteError) else MaquetteError.code, explain(error)
        return cls(data={"code": code, "error": words}, text=f"{code}: {words}", failed=True)
