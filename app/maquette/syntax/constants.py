"""Follows an expression back to a string that is written out in the same file, as in a list of cards."""

from tree_sitter import Node

from maquette.syntax.bindings import Bindings, Path
from maquette.syntax.script import Script, bare, parts

_WRITTEN_OUT = ("array", "object", "string")


class Constants(Bindings):
    """Each of its paths begins with the literal that it leads into."""

    def __init__(self, script: Script) -> None:
        super().__init__(script, lambda _: False)
        self._roots: dict[str | None, Node] = {}

    def origin(self, node: Node, shown: str) -> Node | None:
        """None unless the file says it only there: words that it repeats may be compared, or be a key."""
        if not (path := self.path(node)):
            return None
        found = [self._roots[path[0]]]
        for key in path[1:]:
            found = [bare(member) for holder in found for member in self._members(holder, key)]
        script = self._script
        if not (same := [each for each in found if script.string(each) == shown]):
            return None
        spelt = script.find("string", "template_string", "property_identifier")
        return same[0] if [each for each in spelt if self._words(each) == shown] == same[:1] else None

    def path(self, node: Node | None, hops: int = 0) -> Path | None:
        node = node and bare(node)
        if node and node.type in _WRITTEN_OUT:
            self._roots[str(node.id)] = node
            return (str(node.id),)
        path = super().path(node, hops)
        if path is None and node and node.type == "subscript_expression":  # by an index that is worked out
            start = self.path(node.child_by_field_name("object"), hops + 1)
            return start and (*start, None)
        return path

    def _members(self, holder: Node, key: str | None) -> list[Node]:
        if holder.type == "array":
            return [item for index, item in enumerate(parts(holder)) if key in (None, str(index))]
        pairs = (parts(pair) for pair in parts(holder) if holder.type == "object" and pair.type == "pair")
        return [value for name, value in pairs if key in (None, self._words(name))]

    def _words(self, node: Node) -> str:
        string = self._script.string(node)
        return self._script.text(node) if string is None else string
