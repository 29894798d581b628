"""Moves, copies, removes and links elements. Each gives its splices, and where the selection then is."""

import re

from tree_sitter import Node

from maquette.errors import Refused
from maquette.source.splices import Computed, Splice, escaped, indent_at, newline
from maquette.syntax.elements import KINDS, Element
from maquette.syntax.script import ancestors, dressed, parts

Result = tuple[list[Splice], int | None]
LINKS = ("a", "Link", "NavLink")
_CANNOT_BE_LINKED = ("tr", "td", "th", "thead", "tbody", "tfoot", "option", "li", "TableRow", "TableCell")
_ADDRESS = re.compile(r"(https?://|mailto:|tel:|[/#])\S*", re.IGNORECASE)


def move(element: Element, step: int) -> Result:
    """Swap it with the sibling before (-1) or after (1)."""
    unit, parent = _unit(element, "moved")
    siblings = [child for child in parent.children() if child.end > child.start]
    siblings = [
        each for each in siblings if not re.fullmatch(r"""\{["']\s*["']\}""", parent.script.text(each.node))
    ]
    index = next(index for index, child in enumerate(siblings) if child.node == unit)
    if not 0 <= index + step < len(siblings):
        raise Refused(f"It is already the {'first' if step < 0 else 'last'} thing in its <{parent.tag}>.")
    first, second = siblings[min(index, index + step)], siblings[max(index, index + step)]
    one, other = (element.script.source[each.start : each.end].decode() for each in (first, second))
    start = first.start if step < 0 else second.end - (first.end - first.start)
    splices = [Splice(first.start, first.end, other), Splice(second.start, second.end, one)]
    return splices, start + element.node.start_byte - unit.start_byte


def duplicate(element: Element) -> Result:
    (unit, _), source = _unit(element, "duplicated"), element.script.source
    indent = indent_at(source, unit.start_byte)
    gap = "" if indent is None else newline(source) + indent
    copy = Splice(unit.end_byte, unit.end_byte, gap + element.script.text(unit))
    return [copy], unit.end_byte + len(gap) + element.node.start_byte - unit.start_byte


def delete(element: Element) -> Result:
    node, source = dressed(element.node), element.script.source
    if node.parent and node.parent.type in ("ternary_expression", "pair"):
        return [Splice(element.node.start_byte, element.node.end_byte, "null")], None
    unit, parent = _unit(element, "deleted", lists=True)
    start, end = unit.start_byte, unit.end_byte
    rest = re.compile(rb"[ \t]*\r?\n").match(source, end)
    if rest and (indent := indent_at(source, start)) is not None:
        start, end = start - len(indent), rest.end()
    return [Splice(start, end, "")], parent.node.start_byte if parent.tag else None


def link_of(element: Element) -> Element | None:
    """The link that it is, or is directly in."""
    return next((each for each in (element, element.parent) if each and each.tag in LINKS), None)


def address(typed: str) -> str:
    typed = typed.strip()
    typed = f"https://{typed}" if re.fullmatch(r"[\w-]+(\.[\w-]+)+(/\S*)?", typed) else typed
    if not _ADDRESS.fullmatch(typed):
        raise Refused("A link goes to an address such as https://example.com, mailto:…, /page or #section.")
    return typed


def wrap_in_link(element: Element, typed: str) -> Result:
    node, script = element.node, element.script
    around = [Element(script, each).tag for each in ancestors(node) if each.type in KINDS]
    if any(
        tag in LINKS
        for tag in [*around, *(Element(script, each).tag for each in script.find(*KINDS, within=node))]
    ):
        raise Refused("A link cannot be inside another link.")
    if element.tag in _CANNOT_BE_LINKED:
        raise Refused(f"A <{element.tag}> cannot stand inside a link. Link something in it instead.")
    key = element.attributes.get("key")
    opening = '<a {}href="{}">'.format(
        f"{script.text(key)} " if key else "", escaped(address(typed), {'"': "&quot;"})
    )
    splices = [
        Splice(node.start_byte, node.start_byte, opening),
        Splice(node.end_byte, node.end_byte, "</a>"),
    ]
    return splices, node.start_byte + len(opening.encode())


def unwrap_link(element: Element) -> Result:
    link = link_of(element)
    if link is None or not (children := link.children()):
        raise Refused("It is not in a link.")
    node, start, end = link.node, children[0].start, children[-1].end
    lone = len(children) == 1 and children[0].node is not None and children[0].node.type in KINDS
    in_markup = node.parent is not None and node.parent.type == "jsx_element"
    if not (in_markup or lone):
        raise Computed("The code needs one element here, so the link cannot simply be taken away.")
    if link.parent and "asChild" in link.parent.attributes and not lone:
        raise Computed(f"The <{link.parent.tag}> around it needs this link as its element.")
    closing = node.child_by_field_name("close_tag") or node
    # Comments inside the link stay.
    inside = link.script.source[link.opening.end_byte : closing.start_byte]
    if in_markup:
        start = link.opening.end_byte + len(inside) - len(inside.lstrip())
        end = start + len(inside.strip())
    selected = element.node.start_byte if element != link else children[0].start if lone else None
    splices = [Splice(node.start_byte, start, ""), Splice(end, node.end_byte, "")]
    return splices, selected and selected - (start - node.start_byte)


def _unit(element: Element, verb: str, *, lists: bool = False) -> tuple[Node, Element]:
    """The child of an element that stands for it: itself, or the braces of a condition that shows it."""
    script, node = element.script, dressed(element.node)
    while holder := node.parent:
        if holder.type == "jsx_element":
            if "asChild" in (parent := Element(script, holder)).attributes:
                raise Computed(
                    f"The <{parent.tag}> around it needs exactly one element. Select that instead."
                )
            return node, parent
        conditional = script.field(holder, "operator") == "&&" and holder.child_by_field_name("right") == node
        call = _list_of(element, node)
        if call and not lists:
            raise Computed(f"The code draws this once for each item of a list, so it cannot be {verb} here.")
        if not (call or conditional or holder.type == "jsx_expression"):
            break
        node = dressed(call or holder)
    raise Computed(f"This is not simply one element among others in the code, so it cannot be {verb} here.")


def _list_of(element: Element, node: Node) -> Node | None:
    """The `map` call whose function returns this node and nothing else."""
    holder = node.parent
    if holder and holder.type == "return_statement" and holder.parent and parts(holder.parent)[-1] == holder:
        only = len(element.script.find("return_statement", within=holder.parent)) == 1
        holder = holder.parent.parent if only else None
    call = holder.parent.parent if holder and holder.type == "arrow_function" and holder.parent else None
    return call if call and element.script.field(call, "function").endswith(".map") else None
