"""Chooses the preview's size and zoom, or the board."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from maquette_ui.app.viewport import DEVICES, Viewport
from maquette_ui.look.widgets import Button

BOARD = "Board"
ZOOMS = {"Zoom to fit": None, "50%": 0.5, "75%": 0.75, "100%": 1.0, "150%": 1.5, "200%": 2.0}


class SizeButton(Button):
    def __init__(self, viewport: Viewport, show_board: Callable[[bool], None]) -> None:
        super().__init__("Size", None, "quiet", DEVICES[viewport.device].icon, icon_only=True)
        self._viewport = viewport
        self._show_board = show_board
        self._on_board = False
        menu = QMenu(self)
        self._sizes = {name: menu.addAction(name, partial(self.choose, name)) for name in [*DEVICES, BOARD]}
        menu.addSeparator()
        self._zooms = {
            zoom: menu.addAction(name, partial(viewport.set_zoom, zoom)) for name, zoom in ZOOMS.items()
        }
        for actions in (self._sizes.values(), self._zooms.values()):
            group = QActionGroup(menu)
            for action in actions:
                group.addAction(action).setCheckable(True)
        self.setMenu(menu)
        viewport.changed.connect(self._draw)
        self._draw()

    def choose(self, name: str) -> None:
        self._on_board = name == BOARD
        self._show_board(self._on_board)
        if not self._on_board:
            self._viewport.choose(name)
        self._draw()

    def _draw(self) -> None:
        name = BOARD if self._on_board else self._viewport.device
        self._sizes[name].setChecked(True)
        self._zooms[self._viewport.zoom].setChecked(True)
        self.label("Size", "layout-grid" if self._on_board else DEVICES[name].icon)
