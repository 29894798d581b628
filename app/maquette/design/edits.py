"""The designer's edits. Each is worked out from a snapshot, then goes through the gate like any change."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from maquette import limits
from maquette.app import App
from maquette.design.inspection import Inspection
from maquette.drafts import text as encoding
from maquette.drafts.gate import Change
from maquette.drafts.history import DESIGNER
from maquette.drafts.paths import CONTENT, PICTURE_SUFFIXES, THEME, asset_path
from maquette.drafts.tree import Entry, Snapshot
from maquette.errors import Refused
from maquette.source import anchors, classes, structure, texts
from maquette.source.anchors import Anchor
from maquette.source.fields import Content, bindings_in
from maquette.source.splices import Computed, Splice, set_attribute, spliced
from maquette.source.texts import Text
from maquette.source.theme import Theme, Tokens
from maquette.syntax.elements import Element, declarations


@dataclass(frozen=True)
class Plan:
    description: str
    files: Mapping[str, bytes]
    selected: Anchor | None = None


Edit = Callable[[Snapshot], Plan]


def perform(app: App, edit: Edit) -> tuple[int | None, Plan]:
    """The new revision, unless nothing differs. An edit that would not compile is refused."""
    with app.draft.locked():
        head = app.draft.sync()
        plan = edit(head)
        # A build is kept by its content, so the preview is given this same one.
        if not (build := app.build_of(head.with_files(plan.files))).ok and app.build_of(head).ok:
            raise Computed(
                f"That would break the code, so nothing was changed. {build.diagnostics[0].message}"
            )
        after = app.apply(Change(head.revision, plan.files, DESIGNER, plan.description))
    return after.revision if after.revision != head.revision else None, plan


def style(target: Inspection, name: str, value: str | None, setting: classes.Setting, head: Snapshot) -> Plan:
    if target.unstyled:
        raise Computed(target.unstyled)
    path, element = _located(target, head)
    splices = classes.set_style(element, name, value, setting, target.outside)
    return _plan(f"Set the {name} of <{element.tag}>", path, element, splices)


def text(target: Inspection, piece: Text, value: str, head: Snapshot) -> Plan:
    if piece.field:
        return field(piece.field, value, head)
    path, element = _located(target, head)
    value = structure.address(value) if piece.place in ("href", "to") else value
    what = piece.place if isinstance(piece.place, str) else "text"
    splice = (texts.set_constant if piece.constant else texts.set_literal)(element, piece, value)
    return _plan(f"Changed the {what} of <{element.tag}>", path, element, [splice])


def field(name: str, typed: str | bool, head: Snapshot) -> Plan:
    content, value = Content.of(head), typed
    if type(content.leaves().get(name)) in (int, float):
        if not re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d+)?", str(typed).strip()):
            raise Refused(f"“{name}” is a number, such as 12 or 4.5.")
        value = json.loads(str(typed))
    return Plan(f"Changed {name}", _content(head, content.with_value(name, value)))


def suggested_field(target: Inspection, piece: Text, head: Snapshot) -> str:
    def camel(words: list[str]) -> str:
        joined = "".join(word[0].upper() + word[1:] for word in words)
        return joined[:1].lower() + joined[1:]

    component = target.element.component
    group = camel(re.findall(r"\w+", declarations(target.element.script)[component] if component else "app"))
    words = re.findall(r"[^\W\d]\w*", piece.value.lower())[:3]
    name, taken = f"{group}.{camel(words) or 'text'}", Content.of(head).fields
    return next(
        each for each in (name, *(f"{name}{n}" for n in range(2, len(taken) + 3))) if each not in taken
    )


def make_editable(target: Inspection, piece: Text, name: str, head: Snapshot) -> Plan:
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", name := name.strip()):
        raise Refused("A field's name is words joined by dots, such as hero.title.")
    path, element = _located(target, head)
    splices = texts.bind(element, piece, name, bindings_in(head, path, element.script))
    plan = _plan(f"Made {name} editable", path, element, splices)
    files = {**plan.files, **_content(head, Content.of(head).with_field(name, piece.value))}
    return Plan(plan.description, files, plan.selected)


def arrange(
    target: Inspection, verb: str, change: Callable[[Element], structure.Result], head: Snapshot
) -> Plan:
    path, element = _located(target, head)
    splices, selected = change(element)
    plan = _plan(f"{verb} <{element.tag}>", path, element, splices, selected)
    return plan if selected is not None else Plan(plan.description, plan.files)


def swap_image(target: Inspection, file: Path, head: Snapshot) -> Plan:
    if file.suffix.lower() not in PICTURE_SUFFIXES or file.stat().st_size > limits.FILE_BYTES:
        raise Refused(f"{file.name} is not a picture of up to {limits.FILE_BYTES // limits.MB} MB.")
    content = file.read_bytes()
    asset = asset_path(
        file.name, Entry.of(content).digest, {path: entry.digest for path, entry in head.tree.items()}
    )
    path, element = _located(target, head)
    piece = next((each for each in target.texts if each.place == "src"), None)
    if piece and (piece.field or piece.constant):
        plan = text(target, piece, f"/{asset}", head)
    elif (
        piece
        and not piece.literal
        and not re.search(
            rf"import\s+{re.escape(piece.source)}\s+from", element.script.text(element.script.root)
        )
    ):
        raise Computed(f"The code chooses this picture ({piece.source[:60]}), so it cannot be swapped here.")
    else:
        # A `srcSet` would win over the new picture.
        sets = [
            Splice(node.start_byte, node.end_byte, "")
            for name, node in element.attributes.items()
            if name == "srcSet"
        ]
        plan = _plan("", path, element, [set_attribute(element, "src", f"/{asset}"), *sets])
    return Plan(f"Swapped a picture for {file.name}", {**plan.files, asset: content}, plan.selected)


def theme(description: str, tokens: Tokens, adapts: bool, head: Snapshot) -> Plan:
    source = Theme.of(head).with_tokens(tokens, adapts=adapts)
    return Plan(description, {THEME: encoding.encode(source, head.read(THEME))})


def _located(target: Inspection, head: Snapshot) -> tuple[str, Element]:
    anchor = anchors.follow(target.anchor, head)
    script, node = anchors.node_of(anchor, head.blob) if anchor else (None, None)
    if not (anchor and script and node):
        raise Refused("That element is no longer in the code, so nothing was changed.")
    return anchor.path, Element(script, node)


def _plan(
    description: str, path: str, element: Element, splices: list[Splice], selected: int | None = None
) -> Plan:
    content = spliced(element.script.source, splices)
    start = element.node.start_byte
    shift = sum(len(s.text.encode(errors="replace")) - (s.end - s.start) for s in splices if s.end <= start)
    offset = start + shift if selected is None else selected
    return Plan(
        description, {path: content}, Anchor(path=path, digest=Entry.of(content).digest, offset=offset)
    )


def _content(head: Snapshot, content: Content) -> dict[str, bytes]:
    return {CONTENT: encoding.encode(content.source, head.read(CONTENT))}
