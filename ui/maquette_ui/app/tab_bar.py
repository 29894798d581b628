"""The strip over the stage: its tabs, the preview's state, Reload and the build panel."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QKeySequence, QResizeEvent

from maquette_ui.app.build_panel import BuildPanel
from maquette_ui.app.preview import Preview
from maquette_ui.app.stage import Mode, Stage
from maquette_ui.app.state import WORDS, Shown, State
from maquette_ui.look.tabstop import TabStop
from maquette_ui.look.widgets import BUSY, STRETCH, Button, Frame, Icon, Label, restyle, row, tooltip

TABS: dict[Mode, tuple[str, str, str]] = {
    "preview": ("Preview", "eye", "Ctrl+1"),
    "code": ("Code", "code", "Ctrl+2"),
    "split": ("Side by side", "columns-2", "Ctrl+3"),
    "files": ("Files", "files", "Ctrl+4"),
    "history": ("History", "history", "Ctrl+5"),
    "data": ("Data", "database", "Ctrl+6"),
    "network": ("Network", "globe", "Ctrl+7"),
}
LOOKS: dict[State, tuple[str, str]] = {
    "compiling": (BUSY, "muted"),
    "ready": ("circle-check", "success"),
    "compile-failed": ("circle-alert", "danger"),
    "runtime-failed": ("circle-alert", "danger"),
}
QUICK_BUILD_MS = 120
LEAST_WIDTH, ROOMY_WIDTH = 320, 760
EVERY_WORD_WIDTH = 1_040


class TabBar(Frame):
    def __init__(self, stage: Stage, panel: BuildPanel, preview: Preview, size: Button) -> None:
        super().__init__("bar")
        self.setFixedHeight(44)
        self.setMinimumWidth(LEAST_WIDTH)
        self._stage = stage
        self.tabs = {
            mode: _with_keys(Button(text, partial(stage.set_mode, mode), "segment", icon), keys)
            for mode, (text, icon, keys) in TABS.items()
        }
        self.status, self._icon = Label(role="muted"), Icon(BUSY)
        self.reload = _with_keys(
            Button("Reload", preview.reload, "quiet", "rotate-cw", icon_only=True), "Ctrl+R"
        )
        reset = Button("Reset data", preview.reset_data, "quiet", "database-zap", icon_only=True)
        self.toggle = _with_keys(
            Button("Build panel", None, "quiet", "panel-bottom", icon_only=True), "Ctrl+J"
        )
        self.design = _with_keys(Button("Design", None, "quiet", "pen-tool"), "Ctrl+E")
        TabStop(self.tabs.values())
        for button in (self.toggle, self.design):
            button.setCheckable(True)
        self._spare = {reset: 430, self.tabs["split"]: 430, size: 380, self.toggle: 380}
        """Each with the width that it needs. Their shortcuts go with them."""
        self.toggle.toggled.connect(panel.setVisible)
        panel.wanted.connect(self.toggle.setChecked)
        segments = Frame("segments", row(*self.tabs.values(), gap=0, margins=2))
        segments.setFixedHeight(30)
        self._state = Frame("", row(self._icon, self.status, gap=6))
        self.setLayout(
            row(
                segments,
                4,
                self.design,
                STRETCH,
                self._state,
                8,
                size,
                self.reload,
                reset,
                self.toggle,
                gap=4,
                margins=(8, 0, 8, 0),
            )
        )

        self._slow = QTimer(self, interval=QUICK_BUILD_MS, singleShot=True)
        self._slow.timeout.connect(lambda: self._draw("compiling"))
        stage.mode_changed.connect(self._follow_stage)
        preview.shown.connect(self._shown)
        self._follow_stage()
        self._draw("compiling")

    def arm(self, armed: bool) -> None:
        for button in (*self.tabs.values(), self.reload, self.toggle, self.design):
            button.setShortcut(QKeySequence(button.property("keys") * armed))

    def show_state(self, shown: bool) -> None:
        """The state is the draft's, and says nothing of a picture that lies over it."""
        self._state.setVisible(shown)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        roomy = self.width() >= ROOMY_WIDTH
        self.status.setVisible(roomy)
        for button, needed in self._spare.items():
            button.setVisible(self.width() >= needed or button.isChecked())
        for button in (*self.tabs.values(), self.design):
            worded = self.width() >= EVERY_WORD_WIDTH or (
                roomy and (button.isChecked() or button is self.design)
            )
            keys = button.shortcut()  # Qt drops it with the old text
            button.setText(button.accessibleName() * worded)
            button.setShortcut(keys)
            restyle(button, narrow=not worded)

    def _shown(self, event: Shown) -> None:
        if event.state == "compiling":
            self._slow.start()  # a quick build would only flicker
        else:
            self._slow.stop()
            self._draw(event.state)

    def _draw(self, state: State) -> None:
        if self.status.text() != WORDS[state]:
            self._icon.change(*LOOKS[state])
            self.status.setText(WORDS[state])
            self.status.setAccessibleName(f"Preview: {WORDS[state]}")
            QAccessible.updateAccessibility(
                QAccessibleAnnouncementEvent(self.status, self.status.accessibleName())
            )

    def _follow_stage(self) -> None:
        for mode, tab in self.tabs.items():
            tab.setChecked(mode == self._stage.mode)
        self._fit()


def _with_keys(button: Button, keys: str) -> Button:
    button.setProperty("keys", keys)
    native = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
    button.setToolTip(tooltip(f"{button.accessibleName()} ({native})"))
    return button
