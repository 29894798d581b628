"""Downloading the built-in model, or picking a GGUF file."""

import threading
from collections.abc import Callable
from pathlib import Path

import psutil
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QProgressBar

from maquette.agent.builtin.catalog import GB, suited_to
from maquette.agent.builtin.download import download, partial_of
from maquette.agent.builtin.process import check_gguf
from maquette.errors import explain
from maquette.home import Home
from maquette.settings import ModelChoice
from maquette_ui.look.widgets import STRETCH, Button, Frame, Icon, Label, column, restyle, row
from maquette_ui.tasks import Tasks

ABOUT = (
    "It needs no account, works offline, and nothing leaves this computer."
    " It is slower than a hosted model, and best at small apps."
)


class BuiltinPage(Frame):
    def __init__(
        self, home: Home, tasks: Tasks, use: Callable[[ModelChoice], None], close: Callable[[], None]
    ) -> None:
        super().__init__()
        memory = psutil.virtual_memory().total
        self.offer = offer = suited_to(memory)
        self._target = home.models / offer.file
        self._tasks = tasks
        self._use = use
        self._pause: threading.Event | None = None
        partial = partial_of(self._target)
        self._progress = (partial.stat().st_size if partial.exists() else 0, int(offer.size))
        self._clock = QTimer(self, interval=100)
        self._clock.timeout.connect(self._draw)

        self.action = Button("", self._toggle, "primary")
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.bar.setAccessibleName("Download progress")
        self.amount, self.problem = Label(role="small"), Label(wrap=True)
        restyle(self.problem, tone="danger")
        fit = Label(
            f"{offer.size / GB:.1f} GB, chosen for {memory / 2**30:.0f} GB of memory", "small", wrap=True
        )
        head = row(
            Icon("cpu", "accent", 20),
            column(Label(offer.name, "title"), fit, gap=2),
            self.action,
            gap=12,
        )
        head.setStretch(1, 1)
        card = Frame("card", column(head, self.bar, self.amount, margins=16))
        own = row(
            Label("Have a model already?", "muted"), STRETCH, Button("Choose a GGUF file…", self._browse)
        )
        words = (Label("On this computer", "heading"), Label(ABOUT, "muted", wrap=True))
        footer = row(STRETCH, Button("Close", close))
        self.setLayout(column(*words, 8, card, 8, own, self.problem, STRETCH, footer, margins=24))
        self._draw()

    def pause(self) -> None:
        if self._pause:
            self._pause.set()

    def pick(self, file: Path) -> None:
        choice = ModelChoice(provider="builtin", model=str(file))
        self._tasks.run(self, lambda: check_gguf(file), lambda _: self._use(choice), self._ended)

    def _browse(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Choose a model", "", "GGUF models (*.gguf)")
        if name:
            self.pick(Path(name))

    def _toggle(self) -> None:
        if self._pause:
            self.pause()
            return
        pause = self._pause = threading.Event()

        def progressed(done: int, total: int) -> None:
            self._progress = (done, total or int(self.offer.size))

        def ended(result: bool | Exception) -> None:
            self._pause = None
            self._clock.stop()
            self._ended(result)

        self.problem.clear()
        self._clock.start()
        self._draw()
        self._tasks.run(self, lambda: download(self.offer.url, self._target, progressed, pause), ended, ended)

    def _ended(self, result: bool | Exception) -> None:
        self._draw()
        if isinstance(result, Exception):
            self.problem.setText(explain(result))
        elif result:
            self.pick(self._target)

    def _draw(self) -> None:
        (done, total), whole = self._progress, self._target.exists()
        if whole:
            self.action.label("Use this model", "check")
        elif self._pause:
            self.action.label("Pause", "square")
        else:
            self.action.label("Resume" if done else "Download", "download")
        self.bar.setValue(min(1000, 1000 * done // total))
        self.amount.setText(f"{done / GB:.2f} of {total / GB:.2f} GB")
        for widget in (self.bar, self.amount):
            widget.setVisible(not whole and bool(done or self._pause))
