"""What the designer is pointing at, as a model is told of it."""

from pydantic import Field

from maquette.schema import Message


class Slot(Message):
    """A piece of an element's text."""

    value: str = Field(description="What the page shows.")
    sourceValue: str = Field(description="What the code says.")
    dynamic: bool = Field(
        description="Whether the code works it out. If so, change its origin, not the code."
    )
    refKey: str | None = Field(default=None, description="The field that it is bound to.")


class Selection(Message):
    file: str = Field(description="Its path in the draft.")
    line: int = Field(description="From 1.")
    column: int = Field(description="From 1.")
    tag: str = Field(description="As the code writes it, such as `h1` or `Button`.")
    source: str = Field(description="The element's code, cut short if it is long.")
    instances: int = Field(default=1, description="How many times the page draws it.")
    slots: list[Slot] = Field(default=[], description="The pieces of its text.")

    @property
    def label(self) -> str:
        return f"{self.tag} · {self.file.rpartition('/')[2]}:{self.line}"
