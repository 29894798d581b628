"""Puts what the page says of an element together with its code."""

from contextlib import suppress
from dataclasses import dataclass

from maquette.drafts.tree import Snapshot
from maquette.errors import Refused
from maquette.host.pointing import Picked, Site
from maquette.source import anchors, classes
from maquette.source.anchors import Anchor
from maquette.source.fields import Content, bindings_in
from maquette.source.selection import Selection
from maquette.source.texts import Text, texts
from maquette.syntax import elements
from maquette.syntax.elements import Element

QUOTED_CHARACTERS = 2_000


@dataclass(frozen=True)
class Inspection:
    picked: Picked
    anchor: Anchor
    element: Element
    texts: list[Text]
    outside: classes.Outside
    unstyled: str | None
    """Why its classes cannot be edited."""

    @property
    def span(self) -> tuple[int, int, int, int]:
        """The line and column where it starts, and where it ends."""
        script, node = self.element.script, self.element.node
        return *script.place(node.start_byte), *script.place(node.end_byte)

    @property
    def selection(self) -> Selection:
        line, column = self.element.script.place(self.anchor.offset)
        return Selection(
            file=self.anchor.path,
            line=line,
            column=column,
            tag=self.element.tag,
            source=self.element.script.text(self.element.node)[:QUOTED_CHARACTERS],
            instances=self.picked.instances,
            slots=[
                text.slot for text in self.texts if text.value and (isinstance(text.place, int) or text.field)
            ],
        )


def element_at(snapshot: Snapshot, site: Site) -> Element | None:
    content = snapshot.read(site.file) if anchors.is_script(site.file) else None
    return elements.starting_at(anchors.parsed(content), site.line, site.column) if content else None


def anchor_at(snapshot: Snapshot, site: Site) -> Anchor | None:
    if (element := element_at(snapshot, site)) is None:
        return None
    return Anchor(path=site.file, digest=snapshot.tree[site.file].digest, offset=element.node.start_byte)


def tags(snapshot: Snapshot, sites: list[Site]) -> list[str]:
    scripts = {file: anchors.parsed(snapshot.read(file) or b"") for file in {site.file for site in sites}}
    found = (elements.starting_at(scripts[site.file], site.line, site.column) for site in sites)
    return [element.tag if element else "?" for element in found]


def site_of(anchor: Anchor, snapshot: Snapshot) -> Site | None:
    if (now := anchors.follow(anchor, snapshot)) is None:
        return None
    line, column = anchors.parsed(snapshot.blob(now.digest)).place(now.offset)
    return Site(file=now.path, line=line, column=column)


def site_around(snapshot: Snapshot, cursor: Site) -> Site | None:
    if not anchors.is_script(cursor.file):
        return None
    script = anchors.parsed(snapshot.read(cursor.file) or b"")
    if (element := elements.around(script, cursor.line, cursor.column)) is None:
        return None
    line, column = script.place(element.node.start_byte)
    return Site(file=cursor.file, line=line, column=column)


def inspect(snapshot: Snapshot, picked: Picked) -> Inspection | None:
    element, anchor = element_at(snapshot, picked.site), anchor_at(snapshot, picked.site)
    if not (element and anchor):
        return None
    fields = {}
    with suppress(Refused):
        fields = Content.of(snapshot).leaves()
    bindings = bindings_in(snapshot, anchor.path, element.script)
    own, given, unstyled = set(classes.written(element)), set(picked.props.get("className", "").split()), None
    if "className" not in element.attributes and picked.is_wrapper:
        unstyled = f"<{element.tag}> is styled by the elements inside it. Select one of those."
    elif not own <= given or (given and "className" not in element.attributes):
        unstyled = "This element is handed its classes by other code, so they cannot be set here."
    return Inspection(
        picked,
        anchor,
        element,
        texts(element, picked.children, picked.props, picked.hit, bindings, fields),
        classes.Outside(frozenset(given - own), frozenset(picked.inline), frozenset(picked.sheets)),
        unstyled,
    )
