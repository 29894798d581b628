"""A change to a script as the bytes that it replaces, so that all else stays as it is."""

from collections.abc import Iterable
from typing import NamedTuple

from maquette.errors import Refused
from maquette.syntax.elements import Element, unescaped
from maquette.syntax.script import bare

_IN_AN_ATTRIBUTE = {'"': "&quot;", "'": "&apos;"}


class Computed(Refused):
    """The code works the value out, so only the chat can change it."""

    code = "computed"


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def spliced(source: bytes, splices: Iterable[Splice]) -> bytes:
    result = bytearray(source)
    for start, end, text in sorted(splices, reverse=True):
        result[start:end] = text.encode(errors="replace")
    return bytes(result)


def newline(source: bytes) -> str:
    return "\r\n" if b"\r\n" in source else "\n"


def indent_at(source: bytes, offset: int) -> str | None:
    """None unless only indentation comes before it on its line."""
    lead = source[source.rfind(b"\n", 0, offset) + 1 : offset]
    return None if lead.strip() else lead.decode()


def escaped(text: str, marks: dict[str, str]) -> str:
    """For markup. An ampersand stays bare unless it would be read as an entity."""
    text = text if unescaped(text) == text else text.replace("&", "&amp;")
    return "".join(marks.get(character, character) for character in text)


def in_string(text: str, quote: str) -> str:
    """For the inside of a JavaScript string."""
    marks = {
        "\\": "\\\\",
        quote: f"\\{quote}",
        "\n": "\\n",
        "\r": "\\r",
        "${" if quote == "`" else "\0": "\\${",
    }
    for mark, replacement in marks.items():
        text = text.replace(mark, replacement)
    return text


def set_attribute(element: Element, name: str, text: str) -> Splice:
    """Give it a literal value, in the quotation marks that it has."""
    source, value = element.script.source, element.value(name)
    if value and element.script.string(literal := bare(value)) is not None:
        quote = chr(source[literal.start_byte])
        in_markup = literal.parent is not None and literal.parent.type == "jsx_attribute"
        inside = escaped(text, {quote: _IN_AN_ATTRIBUTE[quote]}) if in_markup else in_string(text, quote)
        return Splice(literal.start_byte + 1, literal.end_byte - 1, inside)
    written = '{}="{}"'.format(name, escaped(text, {'"': "&quot;"}))
    if attribute := element.attributes.get(name):
        return Splice(attribute.start_byte, attribute.end_byte, written)
    last = [each for each in element.opening.named_children if each.type != "comment"][-1]
    indent = indent_at(source, last.start_byte)
    return Splice(
        last.end_byte, last.end_byte, (" " if indent is None else newline(source) + indent) + written
    )
