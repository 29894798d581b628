"""Holds the selection, and finds it again after every build."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from maquette.app import App
from maquette.design import inspection
from maquette.design.inspection import Inspection
from maquette.drafts.tree import Snapshot
from maquette.host import pointing as p
from maquette.host.program import Program
from maquette.host.verdict import Verdict
from maquette.source.anchors import Anchor
from maquette.source.utilities import STYLES
from maquette_ui.tasks import Tasks
from maquette_ui.web.sandbox import Sandbox

PROPERTIES = sorted({style.sets[0] for style in STYLES.values()})


class Pointer(QObject):
    changed = Signal(bool)
    """True when the designer chose it in the preview or the layers, and the code should follow."""
    hovered = Signal(object, str)
    outlined = Signal(list)
    listed = Signal(list, list)
    """The layers, and their tags."""

    def __init__(self, tasks: Tasks, app: App, sandbox: Sandbox) -> None:
        super().__init__(sandbox)
        self.selected: Inspection | None = None
        self.tags: list[str] = []
        """Those of the selection's trail."""
        self._tasks = tasks
        self._app = app
        self._sandbox = sandbox
        self._anchor: Anchor | None = None
        self._asked_of: Program | None = None
        self._instance = 0
        self._ticket = self._choices = self._hovers = self._awaited = 0
        self._request: tuple[bool, list[Callable[[], object]]] | None = None
        """For a choice that has not been answered: whether the code follows, and what comes next."""
        sandbox.asked.connect(self._heard)
        sandbox.judged.connect(self._rendered)

    def with_selected(self, then: Callable[[Inspection], object]) -> None:
        """A key that follows a click at once is meant for what was clicked, not for the old selection."""
        if self._request:
            self._request[1].append(partial(self.with_selected, then))
        elif self.selected:
            then(self.selected)

    def hover(self, x: float, y: float) -> None:
        self._sandbox.send(p.Hover(x=x, y=y))

    def click(self, x: float, y: float, then: Callable[[], object] | None = None) -> None:
        self._choose(p.Point(ticket=0, at=(x, y)), then)

    def step(self, way: p.Way, then: Callable[[], object] | None = None) -> None:
        if self.selected:
            self._choose(p.Point(ticket=0, way=way, reveal=True), then)
        elif way != "origin":
            self.click(*(self._sandbox.size() / self._sandbox.zoomFactor() / 2).toTuple())

    def choose(self, site: p.Site, instance: int = 0) -> None:
        self._choose(p.Point(ticket=0, site=site, instance=instance, reveal=True))

    def follow_cursor(self, cursor: p.Site) -> None:
        def found(site: p.Site | None) -> None:
            if site and not (self.selected and self.selected.picked.site == site):
                self._choose(p.Point(ticket=0, site=site, reveal=True), reveal_code=False)

        self._with_snapshot(lambda snapshot: inspection.site_around(snapshot, cursor), found)

    def clear(self) -> None:
        self._choose(p.Point(ticket=0))
        self._request = self._anchor = self.selected = None
        self.outlined.emit([])
        self.changed.emit(False)

    def tint(self, name: str | None) -> None:
        self._sandbox.send(p.Tint(name=name))

    def list_layers(self) -> None:
        self._sandbox.send(p.ListLayers())

    def follower(self, target: Inspection) -> Callable[[Anchor | None, int], None]:
        """To be told where an edit has put an element, and from which revision on."""
        is_selected = self.selected and self.selected.anchor == target.anchor and not self._request
        choice = self._choices if is_selected else None

        def moved(anchor: Anchor | None, revision: int) -> None:
            if choice == self._choices:
                # An answer that is on its way is about the old place.
                self._anchor, self._awaited, self._ticket = anchor, revision, self._ticket + 1
                if anchor is None:
                    self.clear()
                self.refresh()

        return moved

    def refresh(self) -> None:
        anchor, program = self._anchor, self._sandbox.run.program

        def found(site: p.Site | None) -> None:
            if anchor is self._anchor and program is self._sandbox.run.program and not self._request:
                self._ask(p.Point(ticket=0, site=site, instance=self._instance))

        if anchor and program and program.revision >= self._awaited:
            self._with_snapshot(partial(inspection.site_of, anchor), found)

    def _choose(
        self, point: p.Point, then: Callable[[], object] | None = None, *, reveal_code: bool = True
    ) -> None:
        self._request, self._awaited = (reveal_code, [then] if then else []), 0
        self._choices += 1
        self._ask(point)

    def _ask(self, point: p.Point) -> None:
        self._ticket, self._asked_of = self._ticket + 1, self._sandbox.run.program
        self._sandbox.send(point.model_copy(update={"ticket": self._ticket, "properties": PROPERTIES}))

    def _rendered(self, program: Program, verdict: Verdict) -> None:
        if program is not self._asked_of:  # a frame that has been replaced never answers
            self._request = None
        if verdict.status == "ready":
            self.refresh()
        else:
            self._request = None
            self.outlined.emit([])

    def _with_snapshot[T](self, work: Callable[[Snapshot], T], done: Callable[[T], object]) -> None:
        """The running program's, because that is the code which the page's places refer to."""
        if program := self._sandbox.run.program:
            self._tasks.run(self, lambda: work(self._app.draft.history.at(program.revision)), done)

    def _heard(self, message: object) -> None:
        program = self._sandbox.run.program
        match message:
            case p.Outlined():
                self.outlined.emit(message.boxes)
            case p.Layers():
                sites = [layer.site for layer in message.layers]
                self._with_snapshot(
                    lambda s: inspection.tags(s, sites), partial(self.listed.emit, message.layers)
                )
            case p.Hovered():
                self._hovers = count = self._hovers + 1
                self._with_snapshot(
                    lambda snapshot: inspection.tags(snapshot, [message.site] if message.site else []),
                    lambda tags: (
                        self.hovered.emit(message.box, "".join(tags)) if count == self._hovers else None
                    ),
                )
            case p.Pointed(ticket=self._ticket) if program and message.build == program.build:
                self._with_snapshot(
                    partial(_inspect, message.picked), partial(self._inspected, message.ticket)
                )
            case p.Pointed(ticket=self._ticket):  # a newer build is on its way, and the old choice stands
                self._request = None

    def _inspected(self, ticket: int, result: tuple[Inspection | None, list[str]]) -> None:
        if ticket != self._ticket:
            return
        (self.selected, self.tags), request, self._request = result, self._request, None
        if self.selected:
            self._anchor, self._instance = self.selected.anchor, self.selected.picked.instance
        elif request:  # otherwise it is only not drawn just now, and may come back
            self._anchor = None
        self.changed.emit(bool(request and request[0]))
        for then in request[1] if request and self.selected else ():
            then()


def _inspect(picked: p.Picked | None, snapshot: Snapshot) -> tuple[Inspection | None, list[str]]:
    if picked is None:
        return None, []
    return inspection.inspect(snapshot, picked), inspection.tags(
        snapshot, [layer.site for layer in picked.trail]
    )
