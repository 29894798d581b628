"""The model's tools. A class's docstring and fields are what the model is told."""

from pydantic import Field, ValidationError
from pydantic_core import from_json

from maquette.agent import contract
from maquette.agent.speech import Call
from maquette.errors import Refused
from maquette.host.messages import Step
from maquette.host.visit import WIDTH
from maquette.schema import Message


class _FileTool(Message):
    path: str = Field(description="Relative to the draft, such as App.tsx or components/Card.tsx")

    @property
    def file(self) -> str:
        return self.path.removeprefix("./")


class WriteFile(_FileTool):
    """Create a file, or replace one whole. Answers with the app's build and render outcome."""

    content: str = Field(description="The complete file")


class EditFile(_FileTool):
    """Replace one passage of a file. Answers with the app's build and render outcome."""

    old_str: str = Field(description="The text to replace; it must occur once")
    new_str: str
    description: str = Field("", description="A few words for the designer on what this changes")


class DeleteFile(_FileTool):
    """Delete a file that the app no longer needs."""


class ReadFile(_FileTool):
    """Read a source file, a document or a picture of the draft, or list one of its folders."""

    start_line: int = Field(1, ge=1, description="For a file too long to be read at once")


class Look(Message):
    """See a hidden copy of the app: a screenshot and its accessibility tree."""

    width: int = Field(WIDTH, ge=240, le=2560, description="In pixels; 390 is a phone")

    def describe(self) -> str:
        return f"Looked at the app, {self.width} px wide"


class Interact(Message):
    """Use the hidden copy, then get its accessibility tree. It keeps its state until the app changes."""

    steps: list[Step] = Field(min_length=1, max_length=30)

    def describe(self) -> str:
        verbs = {"click": "clicked", "type": "typed into", "press": "pressed"}
        targets = (step.text if step.action == "press" else step.name or step.role for step in self.steps)
        done = (
            f"{verbs[step.action]} “{target or 'a field'}”"
            for step, target in zip(self.steps, targets, strict=True)
        )
        return f"Tried the app: {', '.join(done)}"


Write = WriteFile | EditFile | DeleteFile | contract.Reply
Tool = Write | ReadFile | Look | Interact
TOOLS: dict[str, type[Tool]] = {
    "write_file": WriteFile,
    "edit_file": EditFile,
    "delete_file": DeleteFile,
    "read_file": ReadFile,
    "look": Look,
    "interact": Interact,
}
WRITING = ("write_file", "edit_file", "delete_file", contract.APPLY)


def parse(call: Call) -> Tool:
    if call.name == contract.APPLY:
        return contract.read(call.arguments)
    if call.name not in TOOLS:
        raise Refused(f"There is no tool called {call.name}.")
    try:
        return TOOLS[call.name].model_validate_json(call.arguments or "{}")
    except ValidationError as error:
        raise Refused(f"The arguments of {call.name} are not valid: {contract.faults(error)}") from error


def arguments_so_far(call: Call) -> dict[str, object]:
    try:
        return dict(from_json(call.arguments, allow_partial="trailing-strings"))
    except ValueError, TypeError:
        return {}
