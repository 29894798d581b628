"""Follows an expression back to the field of content.json that it reads, within one file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tree_sitter import Node

from maquette.syntax.script import Script, ancestors, bare, dressed, parts

Path = tuple[str | None, ...]
"""Keys from the root of content.json. None stands for each item of a list."""

_FUNCTIONS = ("arrow_function", "function_expression", "function_declaration", "method_definition")
_VISITS = ("map", "flatMap", "forEach", "filter", "find", "some", "every")
_KEEPS_ITEMS = ("filter", "slice", "toSorted", "toReversed")
_NAMES = ("identifier", "shorthand_property_identifier_pattern")
MOST_HOPS = 40


@dataclass(frozen=True)
class Reference:
    path: Path
    node: Node
    guarded: bool
    """The code allows for its being absent."""


class Bindings:
    def __init__(self, script: Script, names_content: Callable[[str], bool]) -> None:
        self._script = script
        self._imported: dict[str, Path] = {}
        self._scopes: dict[int, dict[str, Node]] = {}
        for statement in script.root.named_children:
            source = statement.child_by_field_name("source")
            if statement.type == "import_statement" and names_content(script.string(source) or ""):
                for name in script.find("identifier", within=statement):
                    holder = name.parent
                    key = script.field(holder, "name") if holder and holder.type == "import_specifier" else ""
                    if not holder or holder.child_by_field_name("alias") in (None, name):
                        self._imported[script.text(name)] = (key,) if key not in ("", "default") else ()

    @property
    def root(self) -> str | None:
        """The name that the whole of content.json goes by."""
        return next((name for name, path in self._imported.items() if not path), None)

    def path(self, node: Node | None, hops: int = 0) -> Path | None:
        if node is None or hops > MOST_HOPS:
            return None
        node, script = bare(node), self._script
        if node.type in _NAMES:
            declared = self.declaration(node, script.text(node))
            return self._bound(declared, hops + 1) if declared else self._imported.get(script.text(node))
        if node.type == "call_expression":
            return self._receiver(node, _KEEPS_ITEMS, hops)
        if node.type not in ("member_expression", "subscript_expression"):
            return None
        if (start := self.path(node.child_by_field_name("object"), hops + 1)) is None:
            return None
        index = node.child_by_field_name("index")
        key = script.field(node, "property") or script.string(index)
        key = script.text(index) if index and index.type == "number" else key
        return (*start, key) if key else None

    def references(self) -> Iterator[Reference]:
        kinds = ("member_expression", "subscript_expression", *_NAMES)
        for node in self._script.find(*kinds) if self._imported else ():
            if path := self.path(node):
                yield Reference(path, node, self._is_guarded(node))

    def declaration(self, place: Node, name: str) -> Node | None:
        """What a name means at a place, unless it was imported."""
        for scope in ancestors(place):
            if scope.id not in self._scopes:
                self._scopes[scope.id] = {self._script.text(each): each for each in _declared(scope)}
            if found := self._scopes[scope.id].get(name):
                return found
        return None

    def _bound(self, pattern: Node, hops: int) -> Path | None:
        """What a pattern, or a name in one, is given."""
        if (holder := pattern.parent) is None:
            return None
        if holder.type in ("object_assignment_pattern", "assignment_pattern", "required_parameter"):
            if holder.type != "object_assignment_pattern":
                return self._bound(holder, hops)
            return self._member(holder.parent, self._script.text(pattern), hops)
        if holder.type == "object_pattern":
            return self._member(holder, self._script.text(pattern), hops)
        if holder.type == "pair_pattern":
            key = holder.child_by_field_name("key")
            plain = key and key.type == "property_identifier"
            return self._member(
                holder.parent, self._script.text(key) if plain else self._script.string(key), hops
            )
        if holder.type == "variable_declarator" and holder.parent:
            is_constant = self._script.field(holder.parent, "kind") == "const"
            return self.path(holder.child_by_field_name("value"), hops) if is_constant else None
        function = holder.parent if holder.type == "formal_parameters" else holder
        if function and function.type in _FUNCTIONS and (function == holder or parts(holder)[0] == pattern):
            call = function.parent and function.parent.parent
            if call and (items := self._receiver(call, _VISITS, hops)) is not None:
                return (*items, None)
        return None

    def _member(self, pattern: Node | None, key: str | None, hops: int) -> Path | None:
        start = self._bound(pattern, hops) if pattern and key else None
        return None if start is None else (*start, key)

    def _receiver(self, call: Node, methods: tuple[str, ...], hops: int) -> Path | None:
        method = call.child_by_field_name("function")
        if not method or self._script.field(method, "property") not in methods:
            return None
        return self.path(method.child_by_field_name("object"), hops + 1)

    def _is_guarded(self, node: Node) -> bool:
        node = dressed(node)
        if (holder := node.parent) is None:
            return False
        if holder.type == "binary_expression":
            return (
                self._script.field(holder, "operator") != "+" and holder.child_by_field_name("left") == node
            )
        return (
            holder.type in ("unary_expression", "object_assignment_pattern", "assignment_pattern")
            or holder.child_by_field_name("condition") == node
            or holder.child_by_field_name("optional_chain") is not None
        )


def _declared(scope: Node) -> Iterator[Node]:
    if scope.type in (*_FUNCTIONS, "catch_clause", "for_in_statement"):
        for name in ("parameter", "parameters", "left"):
            yield from _names(scope.child_by_field_name(name))
    elif scope.type in ("program", "statement_block", "for_statement", "switch_case"):
        for statement in scope.named_children:
            statement = statement.child_by_field_name("declaration") or statement
            if statement.type in ("lexical_declaration", "variable_declaration"):
                for declarator in parts(statement):
                    yield from _names(declarator.child_by_field_name("name"))
            elif statement.type == "function_declaration":
                yield from _names(statement.child_by_field_name("name"))


def _names(pattern: Node | None) -> Iterator[Node]:
    if pattern and pattern.type in _NAMES:
        yield pattern
    elif pattern:
        inner = (
            "value"
            if pattern.type == "pair_pattern"
            else "pattern"
            if "parameter" in pattern.type
            else "left"
        )
        only = pattern.child_by_field_name(inner)
        for part in [only] if only else parts(pattern):
            yield from _names(part)
