"""The action contract, for backends that do not call tools. Its schema and docs are generated from here."""

import re
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, Field, JsonValue, ValidationError

from maquette import nested
from maquette.agent.speech import Call, Part
from maquette.build.resolve import suggestion
from maquette.drafts import text
from maquette.drafts.capabilities import Capability
from maquette.drafts.paths import CONTENT, is_source
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused
from maquette.schema import Message
from maquette.source.fields import Content
from maquette.source.selection import Selection

APPLY = "apply_actions"
FIELD = "field:"
_KINDS = {".tsx": "view", ".jsx": "view", ".css": "stylesheet"}
_FENCED = re.compile(
    r"^ {0,3}```(?:json)?[ \t]*\n(\s*[\[{].*?)(?:^ {0,3}```|```\s*\Z|\Z)", re.DOTALL | re.MULTILINE
)


class Request(Message):
    prompt: str = Field(description="What the designer asked. After a failure, it ends with the error.")
    sources: dict[str, str] = Field(description="Each source file's text, by refKey.")
    fields: dict[str, JsonValue] = Field(
        description="The values in content.json, by refKey. A list is one value."
    )
    selection: Selection | None = Field(description="The element that the designer is pointing at.")
    capabilities: list[Capability] = Field(
        description="`content` allows setting fields, and `layout` sources. Neither implies the other."
    )


class SetValue(Message):
    type: Literal["SET_VALUE"]
    refKey: str = Field(description="A key of `sources` or `fields`, or one in a list: `field:plans.0.name`.")
    value: JsonValue = Field(description="A field's new value, or a source's complete new text.")


class SystemOutput(Message):
    type: Literal["SYSTEM_OUTPUT"]
    value: str = Field(
        validation_alias=AliasChoices("value", "message", "text"),
        description="Words for the designer. If the request needs a file that does not exist, name it.",
    )


class Reply(Message):
    data: list[Annotated[SetValue | SystemOutput, Field(discriminator="type")]] = Field(
        description="All of its `SET_VALUE`s land as one revision, or none does."
    )


def sources(snapshot: Snapshot) -> dict[str, str]:
    """Paths by refKey."""
    return {
        f"{_KINDS.get(path[path.rfind('.') :], 'script')}:{path}": path
        for path, entry in sorted(snapshot.tree.items())
        if is_source(path) and path != CONTENT and not entry.refusal
    }


def fields(snapshot: Snapshot) -> dict[str, JsonValue]:
    every = Content.of(snapshot).fields
    lists = tuple(f"{name}." for name, field in every.items() if isinstance(field.value, list))
    return {
        FIELD + name: field.value
        for name, field in every.items()
        if name and not isinstance(field.value, dict) and not name.startswith(lists)
    }


def texts(snapshot: Snapshot, reply: Reply) -> dict[str, str]:
    """The new text of each file that a reply sets."""
    registry, result = sources(snapshot), {}
    for action in [action for action in reply.data if isinstance(action, SetValue)]:
        key = action.refKey
        if key in registry:
            if not isinstance(action.value, str):
                raise Refused(f"The value for “{key}” must be the file's complete text. Nothing was changed.")
            result[registry[key]] = action.value
            continue
        content = Content(result[CONTENT]) if CONTENT in result else Content.of(snapshot)
        if not key.startswith(FIELD) or key == FIELD or key.removeprefix(FIELD) not in content.fields:
            near = suggestion(key, [*registry, *fields(snapshot)], 0.85)
            raise Refused(
                f"Unknown refKey “{key[:200]}”, so nothing was changed. Only what exists can be set.{near}"
            )
        result[CONTENT] = content.with_value(key.removeprefix(FIELD), action.value).source
    return result


def source_texts(snapshot: Snapshot) -> dict[str, str]:
    return {key: text.decode(path, snapshot.read(path) or b"") for key, path in sources(snapshot).items()}


def is_reply(words: str) -> bool:
    body = _body(words)
    return body.startswith(("{", "[")) and re.search('"(SET_VALUE|SYSTEM_OUTPUT)"', body) is not None


def read(words: str) -> Reply:
    """A fence around it, a lone action or a bare list is tolerated."""
    try:
        found: Any = nested.loads(_body(words))
        actions = found.get("data", found) if isinstance(found, dict) else found
        return Reply.model_validate({"data": actions if isinstance(actions, list) else [actions]})
    except ValidationError as error:
        raise Refused(f"The reply does not follow the action contract: {faults(error)}") from error
    except ValueError as error:
        raise Refused(f"The reply is not JSON, so nothing was changed: {error}.") from error


def parts(words: str) -> list[Part]:
    """A reply as one call, then its words."""
    call = Call("", APPLY, words)
    try:
        actions = read(words).data
    except Refused:
        return [call]
    said = [action.value for action in actions if isinstance(action, SystemOutput)]
    return [*([call] if len(said) < len(actions) else []), "\n\n".join(said)]


def faults(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, e['loc']))} {e['msg']}".strip() for e in error.errors()[:3])


def _body(words: str) -> str:
    words = words.removeprefix("\ufeff").strip()
    fenced = None if words.startswith(("{", "[")) else _FENCED.search(words)
    return fenced[1].strip() if fenced else words
