"""Pictures of an app before and after a change, with what differs."""

import difflib
import io
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

lazy from PIL import Image, ImageChops

from maquette.app import App
from maquette.drafts.tree import Entry
from maquette.host import pointing as p
from maquette.host.verdict import Staging
from maquette.host.visit import HEIGHT, WIDTH
from maquette.schema import Message

if TYPE_CHECKING:  # a dataclass would resolve a lazy import
    from PIL.Image import Image as Picture

SCREENS = 5
MOST_REGIONS = 40
NOISE = 12


class Comparison(Message):
    before: str | None
    """A picture's digest; None where the app did not run."""
    after: str | None
    regions: list[p.Box]
    outside: list[p.Box]
    """Those of the regions that are not part of what was selected."""


@dataclass(frozen=True)
class _Sight:
    picture: Picture
    things: list[p.Thing]


def compare(
    app: App, before: int | None, after: int, selected: p.Site | None, *, dark: bool
) -> tuple[Comparison, dict[str, bytes]]:
    """With its pictures, by digest. Nothing is stored."""
    old, new = _see(app, before, selected, dark) if before else None, _see(app, after, None, dark)
    regions, outside = _differences(old, new) if old and new else ([], [])
    pictures: dict[str, bytes] = {}

    def digest_of(sight: _Sight) -> str:
        # Not WebP, which Pillow reads without letting other threads run.
        sight.picture.save(output := io.BytesIO(), "JPEG", quality=85, subsampling=0)
        pictures[digest := Entry.of(output.getvalue()).digest] = output.getvalue()
        return digest

    comparison = Comparison(
        before=digest_of(old) if old else None,
        after=digest_of(new) if new else None,
        regions=_outermost(regions),
        outside=_outermost(outside) if selected else [],
    )
    return comparison, pictures


def _see(app: App, revision: int, selected: p.Site | None, dark: bool) -> _Sight | None:
    """The whole page, a screen at a time, with its clock stopped."""
    snapshot = app.draft.history.at(revision)
    if not (build := app.build_of(snapshot)).ok:
        return None
    with closing(app.browser.visit()) as visit:
        if (
            visit.mount(app.program(snapshot, build), staging=Staging(frozen=True, dark=dark)).status
            != "ready"
        ):
            return None
        page, bottom = Image.new("RGB", (WIDTH, SCREENS * HEIGHT)), 0
        while bottom < page.height:
            if (answer := visit.ask(p.Scroll(to=bottom))).failed:
                return None
            scrolled = p.Scrolled.model_validate_json(answer.text)
            screen = Image.open(io.BytesIO(visit.png())).resize((WIDTH, HEIGHT))
            page.paste(screen.crop((0, max(0, bottom - scrolled.top), WIDTH, HEIGHT)), (0, bottom))
            previous, bottom = bottom, min(scrolled.top + HEIGHT, page.height)
            if bottom >= scrolled.height or bottom <= previous:
                break
        survey = visit.ask(p.Survey(selected=selected))
    things = [] if survey.failed else p.Surveyed.model_validate_json(survey.text).things
    return _Sight(page.crop((0, 0, WIDTH, max(bottom, HEIGHT))), things)


def _differences(old: _Sight, new: _Sight) -> tuple[list[p.Box], list[p.Box]]:
    """By elements and not by pixels, because one taller heading moves every pixel below it."""
    regions, outside = [], []
    first, second = ([thing.look for thing in side.things] for side in (old, new))
    matcher = difflib.SequenceMatcher(None, first, second, autojunk=len(first) > 1_000)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        gone, come = old.things[start:end], new.things[new_start:new_end]
        if kind == "equal":
            continue
        regions += [thing.box for thing in come or gone]
        if len(gone) == len(come):
            outside += [now.box for was, now in zip(gone, come, strict=True) if not was.selected]
        elif not (all(thing.selected for thing in gone) if gone else _within(old.things, start, come[0])):
            outside += [thing.box for thing in come or gone]
    if not regions and old.picture.size == new.picture.size:
        levels = [0] * NOISE + [1] * (256 - NOISE)
        if edges := ImageChops.difference(old.picture, new.picture).convert("L").point(levels).getbbox():
            regions = [(edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1])]
            outside = [] if any(t.selected and _holds(t.box, regions[0]) for t in old.things) else regions
    return regions, outside


def _within(things: list[p.Thing], index: int, added: p.Thing) -> bool:
    """Whether something added just after a selected element went into the selection."""
    depth = None
    while index > 0 and things[index - 1].selected:
        index -= 1
        depth = things[index].depth
    return depth is not None and added.depth > depth


def _holds(outer: p.Box, inner: p.Box) -> bool:
    return all(outer[i] <= inner[i] and inner[i] + inner[i + 2] <= outer[i] + outer[i + 2] for i in (0, 1))


def _outermost(boxes: list[p.Box]) -> list[p.Box]:
    """Without any whose centre is in a larger one."""
    kept: list[p.Box] = []
    for box in sorted(boxes, key=lambda box: -box[2] * box[3]):
        if len(kept) < MOST_REGIONS and not any(
            _holds(other, (box[0] + box[2] // 2, box[1] + box[3] // 2, 0, 0)) for other in kept
        ):
            kept.append(box)
    return kept
