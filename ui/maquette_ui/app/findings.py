"""The design checks. They run only while the build panel is open, and once edits have paused."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal

from maquette.app import App
from maquette.build.diagnostics import Diagnostic
from maquette.errors import explain
from maquette.host.outcome import Outcome
from maquette.host.pointing import Finding
from maquette_ui.app.lines import Lines
from maquette_ui.app.state import Shown
from maquette_ui.services import Services

QUIET_MS = 800


class Findings(Lines):
    counted = Signal()

    def __init__(self, services: Services, app: App, reveal: Callable[[Diagnostic], None]) -> None:
        super().__init__("Design checks", services.theme)
        self.findings: tuple[Finding, ...] = ()
        self._tasks = services.tasks
        self._app = app
        self._reveal = reveal
        self._watching = self._busy = False
        self._shown: Shown | None = None
        self._checked = 0
        self._quiet = QTimer(self, interval=QUIET_MS, singleShot=True)
        self._quiet.timeout.connect(self._check)
        self.wipe("Checking")
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: self._open(self.findings[self.row(item)]))
        services.bus.listen(self, Shown, app.id, self._follow)

    def watch(self, watching: bool) -> None:
        self._watching = watching
        self._check()

    def _follow(self, event: Shown) -> None:
        self._shown = event
        self._quiet.start()

    def _check(self) -> None:
        shown = self._shown
        if not (self._watching and shown) or self._busy or shown.revision == self._checked:
            return
        if shown.state == "ready":
            self._busy, self._checked = True, shown.revision
            self._tasks.run(self, lambda: self._app.check(design=True), self._found, self._found)
        elif shown.state != "compiling":
            self._list((), "The design is checked once the app runs.")

    def _found(self, result: Outcome | Exception) -> None:
        self._busy = False
        if isinstance(result, Exception) or result.findings is None:
            self._list(
                (),
                explain(result) if isinstance(result, Exception) else "The design checks could not be run.",
            )
        else:
            self._list(
                result.findings,
                "No problem was found with contrast, overflow, tap sizes, labels or pictures.",
            )
        self._quiet.start()

    def _list(self, findings: tuple[Finding, ...], otherwise: str) -> None:
        self.findings = findings
        self.wipe(otherwise)
        for finding in findings:
            self.add("warning", str(finding))
        self.counted.emit()

    def _open(self, finding: Finding) -> None:
        self._reveal(Diagnostic(file=finding.file, line=finding.line, column=finding.column, message=""))
