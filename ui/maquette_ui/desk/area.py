"""Places a tab's panes. None is ever given a new parent, which would make its web view start again."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from maquette.workspace import events as e
from maquette.workspace.state import Direction, Node, Session
from maquette_ui.desk.pane import Dispatch, Pane
from maquette_ui.look.widgets import Frame

GRIP = 3
"""How far to each side of its line a divider can be caught."""
Path = tuple[int, ...]


class Divider(QWidget):
    def __init__(self, parent: QWidget, moved: Callable[[float], object]) -> None:
        super().__init__(parent)
        self._moved = moved
        self._room, self._side_by_side = QRect(), True

    def place(self, line: QRect, room: QRect, *, side_by_side: bool) -> None:
        self._room, self._side_by_side = room, side_by_side
        self.setCursor(Qt.CursorShape.SplitHCursor if side_by_side else Qt.CursorShape.SplitVCursor)
        self.setGeometry(
            line.adjusted(-GRIP, 0, GRIP, 0) if side_by_side else line.adjusted(0, -GRIP, 0, GRIP)
        )
        self.show()
        self.raise_()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, room = self.mapToParent(event.position().toPoint()) - self._room.topLeft(), self._room
        self._moved(at.x() / room.width() if self._side_by_side else at.y() / room.height())


class Area(Frame):
    def __init__(self, dispatch: Dispatch) -> None:
        super().__init__("edge")
        self.setMinimumSize(340, 240)
        self.panes: dict[str, Pane] = {}
        self.dividers: dict[Path, Divider] = {}
        self._dispatch = dispatch
        self._root: Node | None = None
        self.target = Frame("landing", parent=self)
        self.target.hide()

    def add(self, pane: Pane) -> None:
        self.panes[pane.session.handle] = pane
        pane.header.dragged.connect(partial(self._dragged, pane))

    def arrange(self, root: Node | None) -> None:
        self._root = root
        used = set(self._place(root, self.rect(), ())) if root else set()
        for path in self.dividers.keys() - used:
            self.dividers[path].hide()

    def neighbour(self, handle: str, direction: Direction) -> str | None:
        box = self.panes[handle].geometry()
        x, y = box.center().x() - GRIP, box.center().y() - GRIP
        beyond = {
            "left": QPoint(box.left() - GRIP, y),
            "right": QPoint(box.right() + GRIP, y),
            "up": QPoint(x, box.top() - GRIP),
            "down": QPoint(x, box.bottom() + GRIP),
        }
        pane = self._at(beyond[direction])
        return pane.session.handle if pane else None

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.arrange(self._root)

    def _at(self, point: QPoint) -> Pane | None:
        return next((p for p in self.panes.values() if p.awake and p.geometry().contains(point)), None)

    def _place(self, node: Node, room: QRect, path: Path) -> Iterator[Path]:
        if isinstance(node, Session):
            self.panes[node.handle].setGeometry(room)
            return
        first, line, second = _cut(room, node.ratio, side_by_side=node.side_by_side)
        yield from self._place(node.first, first, (*path, 0))
        yield from self._place(node.second, second, (*path, 1))
        if path not in self.dividers:
            self.dividers[path] = Divider(self, lambda ratio: self._dispatch(e.Resize(path, ratio)))
        self.dividers[path].place(line, room, side_by_side=node.side_by_side)
        yield path

    def _dragged(self, pane: Pane, on_screen: QPoint, dropped: bool) -> None:
        """Onto a pane, it takes the nearest half; above them all, it gets a tab of its own."""
        point = self.mapFromGlobal(on_screen)
        under, move = self._at(point), None
        if under and under is not pane:
            box = under.geometry()
            x, y = (point.x() - box.left()) / box.width(), (point.y() - box.top()) / box.height()
            distances: dict[Direction, float] = {"left": x, "right": 1 - x, "up": y, "down": 1 - y}
            side = min(distances, key=distances.__getitem__)
            halves = _cut(box, 0.5, side_by_side=side in ("left", "right"))
            self.target.setGeometry(halves[0 if side in ("left", "up") else 2].adjusted(4, 4, -4, -4))
            move = e.Move(pane.session.handle, under.session.handle, side)
        elif point.y() < 0:
            self.target.setGeometry(self.rect().adjusted(4, 4, -4, -4))
            move = e.Move(pane.session.handle)
        self.target.setVisible(bool(move) and not dropped)
        self.target.raise_()
        if move and dropped:
            self._dispatch(move)


def _cut(room: QRect, ratio: float, *, side_by_side: bool) -> tuple[QRect, QRect, QRect]:
    """Two halves, and the line between them."""
    x, y, width, height = room.x(), room.y(), room.width(), room.height()
    whole = width if side_by_side else height
    at = round(whole * ratio)
    first, line, second = (
        QRect(x + start, y, size, height) if side_by_side else QRect(x, y + start, width, size)
        for start, size in ((0, at), (at, 1), (at + 1, whole - at - 1))
    )
    return first, line, second
