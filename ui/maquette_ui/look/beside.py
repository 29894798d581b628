"""A side panel and a main part, which go one above the other when there is no room side by side."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from maquette_ui.look.widgets import Frame, restyle, row

LEAST_MAIN = 352


class Beside(Frame):
    def __init__(
        self, main: QWidget, side: QWidget, width: int, share: float = 0.35, *, after: bool = False
    ) -> None:
        """`width` is the side's when it is beside, and `share` its part of the height when it is not."""
        self._box = row(*((main, side) if after else (side, main)), gap=0)
        super().__init__("", self._box)
        self._side, self._width, self._share = side, width, share
        self._box.setSizeConstraint(QBoxLayout.SizeConstraint.SetNoConstraint)
        self._box.setStretchFactor(main, 1)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        side.setFixedWidth(width)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 200)

    def resizeEvent(self, _: QResizeEvent) -> None:
        stacked = self.width() < self._width + LEAST_MAIN
        self._box.setDirection(
            QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight
        )
        size = (
            QSize(self.width(), int(self.height() * self._share))
            if stacked
            else QSize(self._width, self.height())
        )
        self._side.setFixedSize(size)
        restyle(self._side, stacked=stacked)
