"""Points at every visible element of some apps, and tries edits on what it finds.

The truth about an element's place is an attribute that is put on each tag of a copy of the source.
"""

import argparse
import random
import re
from collections import Counter
from functools import partial
from pathlib import Path

from maquette.design import edits
from maquette.design.inspection import inspect
from maquette.errors import Refused
from maquette.host.pointing import Point, Pointed
from maquette.source import classes, structure
from maquette.source.splices import Splice, spliced
from maquette.source.utilities import STYLES
from maquette.syntax.elements import elements
from maquette.syntax.script import Script
from maquette.workspace.events import Close
from tests.support.window import window

MOST_ELEMENTS, MOST_BUILDS = 250, 25
PACE_MS = 5  # the host page drops what a frame sends too fast
LIST = """(() => {
  const all = [...document.querySelectorAll("#root *")].filter((e) => e.checkVisibility({ visibilityProperty: true })
    && e.getBoundingClientRect().width && e.getBoundingClientRect().height && !e.closest("svg *"));
  const some = all.filter((_, index) => index %% Math.ceil(all.length / %d) === 0);
  document.elementFromPoint = () => some.shift();
  return some.map((e) => [e.dataset.truth ?? null, e.closest("[data-truth]")?.dataset.truth ?? null]);
})()"""
AWKWARD = 'A {b} <c> & "d" `e`'


def marked(source):
    tags = [each for each in elements(Script(source)) if each.tag and not each.tag.endswith("Fragment")]
    ends = ([n for n in each.opening.named_children if n.type != "comment"][-1].end_byte for each in tags)
    # A dash in a prop's name means something else to a 3D scene.
    return (
        source
        if b"@react-three" in source
        else spliced(source, [Splice(end, end, f' data-truth="{n}"') for n, end in enumerate(ends)])
    )


def is_right(target, own, nearest):
    """What a library or a script drew belongs to the component that was called, or to the element that holds it."""
    mark = target.element.script.string(target.element.value("data-truth"))
    return (
        mark == own
        if own
        else mark == nearest or not target.element.tag.islower() or "." in target.element.tag
    )


def attempts(target):
    setting = classes.Setting()
    tried = [
        partial(edits.text, target, piece, AWKWARD)
        for piece in target.texts
        if piece.literal and piece.value and isinstance(piece.place, int)
    ]
    if classes.written(target.element):
        tried += [
            partial(edits.style, target, style, value, setting)
            for style, value in (("colour", "red-500"), ("padding top", "12"))
        ]
    return tried


def others(target, chance):
    changes = [
        partial(structure.move, step=1),
        structure.duplicate,
        structure.delete,
        partial(structure.wrap_in_link, typed="#a"),
        structure.unwrap_link,
    ]
    style = partial(edits.style, target, chance.choice(sorted(STYLES)), "12", classes.Setting())
    fields = [partial(edits.make_editable, target, piece, "a.b") for piece in target.texts if piece.literal][
        :1
    ]
    return [style, *fields, *(partial(edits.arrange, target, "Changed", change) for change in changes)]


def strays(target, plan, snapshot):
    """Whether bytes changed outside the element that holds it. An import for a field is expected."""
    old, new, scope = (
        snapshot.read("App.tsx"),
        plan.files["App.tsx"],
        (target.element.parent or target.element).node,
    )
    new = re.sub(rb"\Aimport .*@/content.json.*\s+|\r?\nimport [^\r\n]*@/content.json[^\r\n]*", b"", new)
    return not (
        new.lstrip().startswith(old[: scope.start_byte].lstrip()) and new.endswith(old[scope.end_byte :])
    )


def differing_strings(old, source):
    """None unless the code is otherwise the same."""
    sides = [
        [s.text(n) if (value := s.string(n)) is None else value for n in s.find("string", "identifier")]
        for s in (old, Script(source))
    ]
    return [a for a, b in zip(*sides, strict=True) if a != b] if len(sides[0]) == len(sides[1]) else None


def examine(driver, file, number, chance):
    counts, answers = Counter(), []
    driver.create(marked(file.read_bytes()).decode(), f"App {number}")
    driver.wait(lambda: driver.preview.state != "compiling")
    driver.qtbot.wait(300)  # for entrances
    if driver.preview.state != "ready":
        return Counter({"apps that did not run": 1})
    app, sandbox = driver.view.app, driver.preview.sandbox
    snapshot, truths, targets = app.draft.sync(), driver.in_app(LIST % MOST_ELEMENTS), {}
    sandbox.asked.connect(lambda message: answers.append(message) if isinstance(message, Pointed) else None)
    for ticket in range(len(truths)):
        sandbox.send(Point(ticket=ticket, at=(-1, -1)))
        driver.qtbot.wait(PACE_MS)
    driver.wait(lambda: len(answers) == len(truths))
    for answer, (own, nearest) in zip(answers, truths, strict=True):
        target = answer.picked and inspect(snapshot, answer.picked)
        counts.update({"visible": 1, "mapped": bool(target and is_right(target, own, nearest))})
        if target and (
            words := [each for each in target.texts if isinstance(each.place, int) and each.value]
        ):
            counts.update({"worded": 1, "retypable": all(each.editable for each in words)})
            for piece in [each for each in words if each.constant]:
                new = edits.text(target, piece, AWKWARD, snapshot).files["App.tsx"]
                counts.update(
                    {
                        "constants": 1,
                        "strayed": differing_strings(target.element.script, new) != [piece.value],
                    }
                )
        if target:
            targets.setdefault(target.anchor.offset, target)
    plans = []
    for target in targets.values():
        wanted, made = attempts(target), 0
        for index, edit in enumerate([*wanted, chance.choice(others(target, chance))]):
            try:
                plans.append((target, edit(snapshot)))
                made += index < len(wanted)
            except Refused:
                pass
        counts.update(
            {"static": bool(wanted), "editable": bool(wanted) and made == len(wanted), "partly": bool(made)}
        )
    counts.update(
        {"edits": len(plans), "strayed": sum(strays(target, plan, snapshot) for target, plan in plans)}
    )
    for _, plan in chance.sample(plans, min(len(plans), MOST_BUILDS)):
        counts.update({"built": 1, "broke": not app.build_of(snapshot.with_files(plan.files)).ok})
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    total, chance = Counter(), random.Random(1)
    with window() as driver:
        for number, file in enumerate(parser.parse_args().files):
            total += (counts := examine(driver, file, number, chance))
            print(file, dict(+counts), flush=True)
            driver.shell.desk.dispatch(Close())
    print(dict(total))
    print(
        f"{total['mapped'] / total['visible']:.1%} map to their source; {total['editable'] / total['static']:.1%} can be edited."
    )


if __name__ == "__main__":
    main()
