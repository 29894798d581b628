"""The app's title, how its draft stands to what is published, Revert and Publish."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent

from maquette import events
from maquette.app import App
from maquette.drafts.tree import Snapshot
from maquette_ui.code.pane import Flusher
from maquette_ui.look.widgets import (
    NARROW,
    STRETCH,
    Button,
    Frame,
    Icon,
    Label,
    Line,
    column,
    restyle,
    row,
    tooltip,
)
from maquette_ui.publishing.menu import ShareButton
from maquette_ui.publishing.review import PublishSheet
from maquette_ui.services import Services
from maquette_ui.settings_menu import SettingsButton

TONES = {"unpublished": "muted", "published": "success", "changed": "warning"}


class TopBar(Frame):
    def __init__(
        self,
        services: Services,
        app: App,
        summary: events.Summary,
        flush: Flusher,
        show_network: Callable[[], None],
    ) -> None:
        super().__init__()
        self._services = services
        self._app = app
        self._flush = flush
        self._summary = summary
        self.title, self.standing = Line(role="title"), Label(role="pill")
        self.revert = Button("Revert", self._revert, icon="undo-2")
        self.revert.setToolTip("Go back to the published version. This can be undone.")
        self.publish = Button(
            "Publish",
            lambda: flush(lambda: PublishSheet(self.window(), services, app, show_network)),
            "primary",
        )
        self.share = ShareButton(services, app, flush)
        settings = SettingsButton(services, summary.draft)
        items = (
            self.title,
            4,
            self.standing,
            STRETCH,
            settings,
            self.revert,
            self.publish,
            self.share,
        )
        bar = Frame("bar", row(*items, margins=(16, 0, 12, 0)))
        bar.setFixedHeight(48)
        bar.setMinimumWidth(1)
        self.trouble = Label(wrap=True)
        again = Button("Try again", lambda: services.tasks.run(self, app.refresh))
        mend = partial(services.studio.repair, app.id)
        self._repair = Button(
            "Repair",
            lambda: services.tasks.run(self, mend, lambda done: services.toast.say(done[1], stays=True)),
        )
        words = row(
            Icon("triangle-alert", "warning"), self.trouble, self._repair, again, margins=(16, 8, 12, 8)
        )
        words.setStretch(1, 1)
        self._banner = Frame("caution", words)
        self.setLayout(column(bar, self._banner, gap=0))
        self._banner.hide()
        services.bus.listen(self, events.Summarised, app.id, self._summarised)
        services.bus.listen(self, events.Troubled, app.id, self._troubled)
        self._draw()

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._draw()

    def _summarised(self, event: events.Summarised) -> None:
        if event.summary.revision >= self._summary.revision:
            self._summary = event.summary
            self._draw()

    def _troubled(self, event: events.Troubled) -> None:
        self.trouble.setText(event.message)
        self._repair.setVisible(event.repairable)
        self._banner.setVisible(bool(event.message))

    def _draw(self) -> None:
        summary = self._summary
        self.setWindowTitle(summary.title)
        self.title.setText(summary.title)
        self.title.setToolTip(tooltip(summary.name))
        self.standing.setText(summary.standing)
        restyle(self.standing, tone=TONES[summary.state])
        self.standing.setVisible(self.width() >= NARROW)
        self.revert.setVisible(self.width() >= NARROW or summary.state == "changed")
        self.revert.setEnabled(summary.state == "changed")
        self.publish.setEnabled(summary.state != "published")
        self.share.describe(summary)

    def _revert(self) -> None:
        tasks, toast, app = self._services.tasks, self._services.toast, self._app

        def reverted(result: tuple[int, Snapshot]) -> None:
            toast.say(
                "Reverted to the published version.", lambda: tasks.run(toast, lambda: app.revert(result[0]))
            )

        self._flush(lambda: tasks.run(toast, app.revert, reverted))
