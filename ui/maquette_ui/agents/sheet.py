"""Settings for agents: how to connect one, who is connected, and what each may do."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QGridLayout, QPlainTextEdit, QWidget

from maquette.control.clients import configurations
from maquette.settings import ANY_AGENT, Settings
from maquette_ui.look.sheet import Sheet
from maquette_ui.look.widgets import (
    STRETCH,
    Button,
    Frame,
    Label,
    Line,
    Segments,
    Switch,
    clear,
    column,
    restyle,
    row,
    scrolling,
)
from maquette_ui.services import Services

RIGHTS = {"content": "Edit content", "layout": "Edit code", "publish": "Publish unasked"}


class AgentsSheet(Sheet):
    def __init__(self, parent: QWidget, services: Services) -> None:
        super().__init__(parent, "Agents", 660, 520)
        self._services = services
        self._clients = configurations(services.studio.home)
        self.text, self._where = QPlainTextEdit(readOnly=True), Label(role="small")
        self.text.setProperty("role", "code")
        self.text.setAccessibleName("Configuration")
        self.text.setTabChangesFocus(True)
        box = Frame("field", column(self.text, margins=6))
        box.setFixedHeight(132)
        self._copy = Button("Copy", self._take, icon="copy")
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(16)
        self._grid.setVerticalSpacing(12)
        self._grid.setColumnStretch(0, 1)
        about = "A coding agent can build here through MCP. Its changes show at once, under its own name."
        limit = "Locks always hold. No agent is given a secret, or can allow a host."
        body = column(
            Label(about, "muted", wrap=True),
            row(Segments([*self._clients], self._choose), STRETCH, self._copy),
            column(box, self._where, gap=6),
            4,
            Label("What each may do", "strong"),
            Frame("outline", column(self._grid, margins=12)),
            Label(limit, "small", wrap=True),
            STRETCH,
            gap=12,
            margins=16,
        )
        self._choose(0)
        services.agents.changed.connect(self._read)
        self.present(column(scrolling(Frame("", body))))
        self._read()

    def _choose(self, index: int) -> None:
        where, text = [*self._clients.values()][index]
        self._where.setText(where)
        self.text.setPlainText(text)
        self._copy.label("Copy", "copy")

    def _take(self) -> None:
        QApplication.clipboard().setText(self.text.toPlainText())
        self._copy.label("Copied", "check")

    def _read(self) -> None:
        self._services.tasks.run(self, self._services.studio.settings.read, self._draw)

    def _draw(self, settings: Settings) -> None:
        connected = self._services.agents.names
        clear(self._grid)
        for place, words in enumerate(RIGHTS.values(), 1):
            self._grid.addWidget(
                Label(words.replace(" ", "\n" if self.width() < 600 else " "), "small", centred=True),
                0,
                place,
            )
        for line, name in enumerate([*sorted({*connected, *settings.agents} - {ANY_AGENT}), ANY_AGENT], 1):
            shown, pill = name or "Any other agent", Label("Connected", "pill")
            restyle(pill, tone="success")
            parts = (Line(shown, "strong"), *([pill] if name in connected else []), STRETCH)
            self._grid.addWidget(Frame("", row(*parts)), line, 0)
            for place, (right, words) in enumerate(RIGHTS.items(), 1):
                switch = Switch(f"{shown}: {words}")
                switch.setChecked(getattr(settings.rights_of(name), right))
                switch.toggled.connect(partial(self._grant, name, right))
                self._grid.addWidget(switch, line, place, Qt.AlignmentFlag.AlignCenter)

    def _grant(self, name: str, right: str, given: bool) -> None:
        # Those with no rights of their own follow the last row.
        redraw = self._draw if name == ANY_AGENT else None
        self._services.tasks.run(
            self, partial(self._services.studio.settings.grant, name, right, given), redraw
        )
