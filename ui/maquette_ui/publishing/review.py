"""Shows what would go live, and publishes exactly that."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget
from shiboken6 import isValid

from maquette import limits, publishing
from maquette.app import App
from maquette.design.comparison import Comparison, compare
from maquette.drafts.versions import Version
from maquette.errors import Stale
from maquette.publishing import Review
from maquette.source.keylike import Key
from maquette_ui.chat.slider import Pair, Slider, read_pair
from maquette_ui.look.beside import Beside
from maquette_ui.look.diffs import DiffView
from maquette_ui.look.sheet import Sheet
from maquette_ui.look.widgets import (
    BUSY,
    STRETCH,
    Button,
    Frame,
    Icon,
    Label,
    Segments,
    clear,
    column,
    row,
    scrolling,
)
from maquette_ui.publishing.secret import SecretSheet
from maquette_ui.services import Services

LISTED = 4
GOOD, NOTE, STOP = ("circle-check", "success"), ("triangle-alert", "warning"), ("circle-alert", "danger")


class PublishSheet(Sheet):
    def __init__(
        self,
        parent: QWidget,
        services: Services,
        app: App,
        show_network: Callable[[], object],
        asker: str = "",
    ) -> None:
        super().__init__(parent, "Publish", 1_080, 640)
        self.review: Review | None = None
        self.lines: list[str] = []
        self.concluded: Callable[[Version | None], object] = lambda _: None
        """Called once, with what was published if anything was."""
        self._asker = asker
        self._publishing = False
        self.rejected.connect(lambda: self._publishing or self.concluded(None))
        self._services = services
        self._app = app
        self._show_network = show_network
        self._picture, self._checks = column(margins=12), column(gap=12)
        self.changes, pages = DiffView(services.theme), QStackedWidget()
        self._looks = scrolling(Frame("", column(self._picture, STRETCH)))
        pages.addWidget(self._looks)
        pages.addWidget(self.changes)
        tabs = Frame("bar", row(Segments(["Looks", "Code"], pages.setCurrentIndex), STRETCH, margins=8))
        self.note = QLineEdit(
            placeholderText="What changed, for the version list", maxLength=limits.NOTE_CHARACTERS
        )
        self.note.setAccessibleName("Note")
        checks = scrolling(Frame("", column(self._checks, STRETCH, margins=16)))
        side = Frame(
            "side",
            column(
                checks,
                column(Label("Note", "strong"), self.note, gap=4, margins=16),
                gap=0,
                margins=(1, 0, 0, 0),
            ),
        )
        self.confirm = Button("Publish", self._publish, "primary")
        self.present(
            column(Beside(Frame("", column(tabs, pages, gap=0)), side, 330, 0.5, after=True)),
            Button("Cancel", self.reject),
            self.confirm,
        )
        self.note.setFocus()
        self._examine()

    def _examine(self) -> None:
        self.review, self.lines = None, []
        self.confirm.setEnabled(False)
        for layout, words in ((self._checks, "Checking the app"), (self._picture, "Taking pictures")):
            clear(layout)
            layout.addWidget(Frame("", row(Icon(BUSY), Label(words, "muted"), STRETCH)))
        self._services.tasks.run(self, partial(publishing.review, self._app), self._reviewed, self.complain)

    def _reviewed(self, review: Review) -> None:
        self.review, outcome = review, review.outcome
        against = f", in place of version {review.live.number}" if review.live else ""
        self.heading.setText(f"Publish revision {review.revision}{against}")
        self.changes.describe(review.diffs)
        clear(self._checks)
        if self._asker:
            self._add(
                ("info", "accent"), "An agent asks to publish", [f"{self._asker} waits for your answer."]
            )
        for key in review.keys[:LISTED]:
            self._add(
                STOP,
                "A key is in the code",
                [key.words],
                Button("Make it a secret", partial(self._hide_key, key)),
            )
        if outcome.errors:
            self._add(
                STOP, "The app does not run", [f"{outcome.errors[0].place} {outcome.errors[0].message[:300]}"]
            )
        else:
            self._add(
                GOOD, "It builds and runs", ["Publishing also tries it on a copy of the published data."]
            )
        if review.secrets:
            problems = [f"{secret.name} {secret.problem}." for secret in review.secrets]
            self._add(NOTE, "Secrets are missing", problems, Button("Set them", self._go_to_network))
        if review.new_hosts:
            self._add(NOTE, "It asks for new hosts", review.new_hosts)
        if outcome.findings:
            self._add(NOTE, "Design checks", [str(each) for each in outcome.findings])
        elif outcome.findings is not None:
            self._add(GOOD, "The design checks found nothing", [])
        self.confirm.setEnabled(not (review.keys or outcome.errors))
        self._services.tasks.run(
            self, partial(self._photograph, review), partial(self._pictured, review), self.complain
        )

    def _photograph(self, review: Review) -> tuple[Pair, Comparison]:
        live = review.live.revision if review.live else None
        comparison, pictures = compare(self._app, live, review.revision, None, dark=self._services.theme.dark)
        return read_pair(pictures.__getitem__, comparison), comparison

    def _pictured(self, review: Review, result: tuple[Pair, Comparison]) -> None:
        if review is self.review:
            clear(self._picture)
            slider = Slider(*result, whole=True, labels=("Live", "New") if review.live else None)
            self._looks.verticalScrollBar().valueChanged.connect(slider.repaint_all)
            self._picture.addWidget(slider)

    def _add(self, look: tuple[str, str], title: str, lines: list[str], action: Button | None = None) -> None:
        self.lines += [title, *lines]
        shown = [*lines[:LISTED], *([f"and {len(lines) - LISTED} more"] if lines[LISTED:] else [])]
        body = column(*(Label(line, "small", wrap=True) for line in shown), gap=4, margins=(24, 0, 0, 0))
        if action:
            body.addLayout(row(action, STRETCH))
        self._checks.addWidget(
            Frame("", column(row(Icon(*look), Label(title, "strong"), STRETCH), body, gap=4))
        )

    def _hide_key(self, key: Key) -> None:
        SecretSheet(self, self._services, self._app, key).accepted.connect(self._examine)

    def _go_to_network(self) -> None:
        self.reject()
        self._show_network()

    def _publish(self) -> None:
        toast, review = self._services.toast, self.review

        def ended(result: Version | Exception) -> None:
            # The result is told even when the dialog has been closed meanwhile.
            if isinstance(result, Version):
                toast.say(f"Published as version {result.number}.")
            elif not isValid(self):
                toast.complain(result)
            self._publishing = False
            if isinstance(result, Version) or not isValid(self):
                self.concluded(result if isinstance(result, Version) else None)
            if isValid(self):
                self._ended(result)

        if review:
            self._publishing = True
            self.confirm.setEnabled(False)
            self.confirm.label("Publishing…")
            self._services.tasks.run(
                toast, partial(publishing.publish, self._app, review.revision, self.note.text()), ended, ended
            )

    def _ended(self, result: Version | Exception) -> None:
        self.confirm.label("Publish")
        if isinstance(result, Version):
            self.accept()
        elif isinstance(result, Stale):
            self.problem.setText(
                "The draft changed while this was open, so nothing was published. Look it over again."
            )
            self._examine()
        else:
            self.complain(result)
            self.confirm.setEnabled(True)
