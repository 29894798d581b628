"""What Tailwind, which runs in the page, needs to know of a build."""

import re
from collections.abc import Mapping
from typing import Literal
from weakref import WeakKeyDictionary

from pydantic import Field

from maquette.build.link import Module
from maquette.drafts.paths import TAILWIND_CONFIGS
from maquette.drafts.tree import Snapshot
from maquette.schema import Message

_UNFINISHED_CLASS = re.compile(
    r"""[\s"':](?:bg|text|border(?:-[trblxy])?|from|via|to|ring|fill|stroke|shadow|accent|outline|divide|decoration
        |[pm][trblxy]?|(?:m(?:in|ax)-)?[wh]|size|gap|space-[xy]|top|left|right|bottom|z|opacity|rounded|font|rotate
        |scale|translate-[xy]|delay|duration|animate|grid-(?:cols|rows)|(?:col|row)-\w+|justify|items|order)
        -(?:[a-z]+-|\[\#?)?["'](?:\.concat\(|\ \+\ |,\ [\w$])
      | \.replace\(["'](?:bg|text|border|from|-?[1-9]00)""",
    re.VERBOSE,
)
_BUILDING: WeakKeyDictionary[Module, bool] = WeakKeyDictionary()
"""Kept from bundling, because the GUI thread asks again when it mounts the bundle."""


class Styles(Message):
    tailwind: Literal[3, 4] = 3
    adapts: bool = False
    """Whether the app was written with a dark look in mind."""
    config: str | None = None
    """The compiled code of the draft's Tailwind configuration."""
    sheets: dict[str, str] = Field(default_factory=dict)
    order: list[str] = Field(default_factory=list)
    """The sheets that apply, first to last; they import the others."""
    remote: list[str] = Field(default_factory=list)
    """The sheets on other hosts that were asked for, and left out."""


def styles_of(snapshot: Snapshot, modules: Mapping[str, Module], roots: list[str]) -> Styles:
    sheets = {path: module.code for path, module in modules.items() if module.kind == "style"}
    return Styles(
        tailwind=4 if snapshot.setting("tailwind") == 4 else 3,
        adapts=any(module.compiled.mentions_dark for module in modules.values()),
        config=next((modules[path].code for path in TAILWIND_CONFIGS if path in modules), None),
        sheets=sheets,
        remote=[address for path in sheets for address in modules[path].remote],
        order=_order(modules, roots) if sheets else [],
    )


def builds_class_names(modules: Mapping[str, Module]) -> bool:
    """Whether some class may exist only at run time, so that a finished style sheet could lack it."""
    return any(_builds_class_names(module) for module in modules.values() if module.kind == "script")


def _builds_class_names(module: Module) -> bool:
    if module not in _BUILDING:
        _BUILDING[module] = _UNFINISHED_CLASS.search(module.code) is not None
    return _BUILDING[module]


def _order(modules: Mapping[str, Module], roots: list[str]) -> list[str]:
    order, seen, stack = [], set(), roots[::-1]
    while stack:
        if (path := stack.pop()) in seen or path not in modules:
            continue
        seen.add(path)
        if modules[path].kind == "style":
            order.append(path)
        else:
            stack += reversed(list(modules[path].imports.values()))
    return order
