"""An element's pieces of text: where each comes from, and how to change it."""

import re
from dataclasses import dataclass
from typing import Any

from tree_sitter import Node

from maquette.drafts.paths import CONTENT
from maquette.errors import Refused
from maquette.source.fields import Content
from maquette.source.selection import Slot
from maquette.source.splices import Computed, Splice, escaped, in_string, newline, set_attribute
from maquette.syntax.bindings import Bindings
from maquette.syntax.constants import Constants
from maquette.syntax.elements import KINDS, Child, Element, unescaped
from maquette.syntax.script import Script, bare, parts

JUST_CHANGED = "That text has just been changed in the code, so it was left as it is."
_IN_TEXT = {"<": "&lt;", ">": "&gt;", "{": "&#123;", "}": "&#125;", "\N{NO-BREAK SPACE}": "&nbsp;"}
_WORD = re.compile(rb"[^ \t\r\n]+")
_COPY = re.compile(
    r"^(alt|src|href|to)$|(title|label|placeholder|text|description|heading|caption|message)$", re.IGNORECASE
)
# A value that is only handed down can be looked for where it was given.
_HANDED_DOWN = re.compile(r"(props\.)?\w+")


@dataclass(frozen=True)
class Text:
    place: int | str
    """Which child, or which attribute."""
    value: str
    source: str
    literal: bool
    field: str | None = None
    constant: bool = False
    """Whether it is written out elsewhere in the file."""

    @property
    def editable(self) -> bool:
        return self.literal or self.constant or self.field is not None

    @property
    def handed_down(self) -> bool:
        return not self.editable and _HANDED_DOWN.fullmatch(self.source.strip("{}")) is not None

    @property
    def slot(self) -> Slot:
        key = self.field and f"field:{self.field}"
        return Slot(value=self.value, sourceValue=self.source, dynamic=not self.literal, refKey=key)


def texts(
    element: Element,
    shown: list[str | None],
    given: dict[str, str],
    hit: str | None,
    bindings: Bindings,
    fields: dict[str, Any],
) -> list[Text]:
    """`shown` are the children that the page drew, `given` its props, and `hit` the text pointed at."""
    script, children, found = element.script, element.children(), []
    constants = Constants(script)
    if len(children) == 1 and len(shown) != 1:
        shown = [None]
    drawn = shown if len(shown) == len(children) else [None] * len(children)

    def of(place: int | str, node: Node, source: str, value: str | None) -> Text | None:
        if (literal := script.string(bare(node))) is not None:
            in_markup = node.parent is not None and node.parent.type == "jsx_attribute"
            return Text(place, unescaped(script.text(node)[1:-1]) if in_markup else literal, source, True)
        if value is None:
            return None
        path = bindings.path(node)
        # Which item of a list it shows is known only when a single one has this value.
        names = (
            [name for name in Content.matching(path, fields) if str(fields[name]) == value] if path else []
        )
        constant = not path and constants.origin(node, value) is not None
        return Text(place, value, source, False, names[0] if len(names) == 1 else None, constant)

    for index, (child, value) in enumerate(zip(children, drawn, strict=True)):
        source = script.source[child.start : child.end].decode(errors="replace")
        if child.node is None:
            found.append(Text(index, unescaped(re.sub(r"[ \t\r\n]+", " ", source)), source, True))
        elif child.node.type not in KINDS and (text := of(index, parts(child.node)[0], source, value)):
            found.append(text)
    found = [text for text in found if text.value.strip() or text.field or text.constant]
    if not children and element.opening != element.node:
        found.append(Text(0, "", "", True))
    for name in element.attributes:
        if (node := element.value(name)) and (_COPY.search(name) or given.get(name) == hit is not None):
            found += filter(None, [of(name, node, script.text(node), given.get(name))])
    return found


def set_literal(element: Element, text: Text, value: str) -> Splice:
    child = _current(element, text)
    if isinstance(text.place, str):
        return set_attribute(element, text.place, value)
    if child.node:
        return _in_place_of(element.script, bare(parts(child.node)[0]), value)
    # The words that stay keep their line breaks and entities.
    old = list(_WORD.finditer(element.script.source, child.start, child.end))
    ours, new = (
        [unescaped(word[0].decode()) for word in old],
        [w for w in re.split(r"[ \t\r\n\u2028\u2029]+", value) if w],
    )
    if ours == new:
        return Splice(child.start, child.start, "")
    # One word on each side is always rewritten, which keeps the spaces between words right.
    most = max(0, min(len(ours), len(new)) - 1)
    head = next((n for n in range(most) if ours[n] != new[n]), most)
    tail = next((n for n in range(most - head) if ours[-1 - n] != new[-1 - n]), most - head)
    start, end = (old[head].start(), old[-1 - tail].end()) if old else (child.start, child.end)
    return Splice(start, end, escaped(" ".join(new[head : len(new) - tail]), _IN_TEXT))


def set_constant(element: Element, text: Text, value: str) -> Splice:
    """The expression stays, and the string that it leads to changes."""
    if isinstance(text.place, str):
        node = element.value(text.place)
    else:
        node = next(
            (each for child in element.children()[text.place :][:1] for each in parts(child.node)), None
        )
    if not (node and (literal := Constants(element.script).origin(node, text.value))):
        raise Refused(JUST_CHANGED)
    return _in_place_of(element.script, literal, value)


def _in_place_of(script: Script, literal: Node, value: str) -> Splice:
    quote = chr(script.source[literal.start_byte])
    return Splice(literal.start_byte + 1, literal.end_byte - 1, in_string(value, quote))


def bind(element: Element, text: Text, field: str, bindings: Bindings) -> list[Splice]:
    """Put a reference to a field in a literal's place, and import content.json if need be."""
    script, child = element.script, _current(element, text)
    root, splices = bindings.root, []
    if root is None or bindings.declaration(element.node, root):
        taken = {
            script.text(name) for name in script.find("identifier", "shorthand_property_identifier_pattern")
        }
        root = next(
            name for name in ("content", "copy", *(f"content{n}" for n in range(2, 99))) if name not in taken
        )
        splices.append(_import(element, root))
    keys = (
        f".{key}" if re.fullmatch(r"[A-Za-z_]\w*", key, re.ASCII) else '["{}"]'.format(in_string(key, '"'))
        for key in field.split(".")
    )
    return [*splices, Splice(child.start, child.end, f"{{{root}{''.join(keys)}}}")]


def _current(element: Element, text: Text) -> Child:
    """Where a literal stands now. A binding is never taken for one."""
    if not text.literal:
        raise Computed(
            f"This text is worked out by the code ({text.source[:60]}), so it cannot be typed over."
        )
    if isinstance(text.place, str):
        given = parts(element.attributes.get(text.place))[1:]
        children = [Child(node.start_byte, node.end_byte, node) for node in given]
    elif children := element.children():
        children = children[text.place :]
    else:
        children = [Child(element.opening.end_byte, element.opening.end_byte, None)]
    node = children[0].node if children else None
    inner = parts(node)[0] if node and node.type == "jsx_expression" else node
    if not children or (inner and element.script.string(bare(inner)) is None):
        raise Refused(JUST_CHANGED)
    return children[0]


def _import(element: Element, name: str) -> Splice:
    script = element.script
    source, statements = script.source, parts(script.root)
    imports = [each for each in statements if each.type == "import_statement"]
    model = script.text(imports[-1]) if imports else '";'
    quote = "'" if model.rstrip(";").endswith("'") else '"'
    line = f"import {name} from {quote}@/{CONTENT}{quote}{';' * model.endswith(';')}"
    is_directive = script.string(next(iter(parts(statements[0])), None)) is not None
    if leading := imports[-1:] or statements[:is_directive]:
        rest = re.compile(rb"([ \t]*//[^\r\n]*)?").match(source, leading[0].end_byte)
        end = rest.end() if rest else leading[0].end_byte
        return Splice(
            end,
            end,
            newline(source) + line + ";" * (source[end : end + 1] not in b"\r\n" and not line.endswith(";")),
        )
    start = len(source) - len(source.removeprefix(b"\xef\xbb\xbf"))
    return Splice(start, start, line + newline(source) * 2)
