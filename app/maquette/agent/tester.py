"""Lets a model try what it built, on a hidden copy."""

from dataclasses import dataclass

from maquette.agent.tools import Interact, Look
from maquette.app import App
from maquette.host import messages as m
from maquette.host.outcome import Outcome, not_compiled, report
from maquette.host.program import Program
from maquette.host.visit import HEIGHT, PHONE, Visit

WIDEST_PHONE = 500


@dataclass(frozen=True)
class Seen:
    text: str
    picture: bytes | None = None
    failure: Outcome | None = None


class Tester:
    """The copy keeps its state from call to call, until the draft changes or the app crashes."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._visit: Visit | None = None
        self._program: Program | None = None

    def close(self) -> None:
        if self._visit:
            self._visit.close()

    def open(self) -> None:
        """Called before a thread is given the work, so that `close` can always end it."""
        self._visit = self._visit or self._app.browser.visit()

    def use(self, tool: Look | Interact) -> Seen:
        return self._try([], tool.width) if isinstance(tool, Look) else self._try(tool.steps, None)

    def _try(self, steps: list[m.Step], width: int | None) -> Seen:
        visit = self._visit
        assert visit
        snapshot, build = self._app.build()
        if not build.ok:
            return Seen(report(not_compiled(snapshot.revision, build), snapshot))
        if width:
            visit.resize(width, PHONE[1] if width < WIDEST_PHONE else HEIGHT)
        if not (self._program and self._program.build == build.id and _runs(visit)):
            self._program = self._app.program(snapshot, build)
            visit.mount(self._program)
        lines = []
        for number, step in enumerate(steps, 1):
            if _runs(visit) and (done := visit.ask(m.Act(step=step))).failed and _runs(visit):
                lines.append(f"Step {number} could not be done, and no later one was tried: {done.text}")
                break
        page = visit.ask(m.Look()).text if _runs(visit) else ""
        lines += map(_told, visit.overheard())
        if visit.verdict and not _runs(visit):
            outcome = self._app.judge(self._program, visit.verdict)
            return Seen("\n".join([report(outcome, snapshot), *lines]), failure=outcome)
        return Seen("\n".join([*lines, "The page now:", page]), visit.png() if width else None)


def _runs(visit: Visit) -> bool:
    return visit.verdict is not None and visit.verdict.status == "ready"


def _told(heard: m.Printed | m.Blocked) -> str:
    if isinstance(heard, m.Blocked):
        return f"BLOCKED: {heard}"
    return f"Console {heard.level}: {heard.text[:400]}"
