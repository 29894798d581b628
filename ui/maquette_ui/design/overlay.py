"""Lies over the preview in pick mode. It takes the pointer and the keys, and draws the outlines."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from maquette.host.pointing import Box
from maquette_ui.design.pointer import Pointer
from maquette_ui.look.tokens import tokens
from maquette_ui.web.sandbox import Sandbox

TAG_HEIGHT = 18
# It is drawn on the app's colours and not the window's, so it does not follow the theme.
INK = QColor(tokens(True)["accent"])


class Overlay(QWidget):
    double_clicked = Signal()

    def __init__(self, sandbox: Sandbox, pointer: Pointer, keys: dict[str, Callable[[], object]]) -> None:
        super().__init__(sandbox.parentWidget())
        self.boxes: list[Box] = []
        self.hovered: tuple[Box | None, str] = (None, "")
        self._sandbox = sandbox
        self._pointer = pointer
        self._keys = keys
        self.setAccessibleName("Pick an element")
        self.setAccessibleDescription("The arrow keys move the selection, and Enter edits its text.")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setGeometry(sandbox.geometry())
        self.hide()
        sandbox.installEventFilter(self)
        pointer.outlined.connect(self._outlined)
        pointer.hovered.connect(self._hovered)
        pointer.changed.connect(lambda _: self.update())

    def place(self, box: Box) -> QRectF:
        return QRectF(*(pixels * self._sandbox.zoomFactor() for pixels in box))

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self.setGeometry(self._sandbox.geometry())
        return False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer.hover(*self._on_page(event.position()))

    def leaveEvent(self, _: QEvent) -> None:
        self._hovered(None, "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer.click(*self._on_page(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._pointer.click(*self._on_page(event.position()), self.double_clicked.emit)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._hovered(None, "")
        QCoreApplication.sendEvent(self._sandbox.canvas, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pressed = QKeySequence(event.keyCombination()).toString().replace("Num+", "")
        if action := self._keys.get(pressed):
            action()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, _: QPaintEvent) -> None:
        box, tag = self.hovered
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for other in self.boxes[1:]:
                self._outline(painter, other, QPen(INK, 1, Qt.PenStyle.DashLine))
            if box and [box] != self.boxes[:1]:
                painter.fillRect(self.place(box), QColor(INK.red(), INK.green(), INK.blue(), 20))
                self._outline(painter, box, QPen(INK, 1), tag)
            if self.boxes and (selected := self._pointer.selected):
                count = selected.picked.instances
                name = selected.element.tag + (f"  ×{count}" if count > 1 else "")
                self._outline(painter, self.boxes[0], QPen(INK, 2), name)

    def _outline(self, painter: QPainter, box: Box, pen: QPen, name: str = "") -> None:
        place, inset = self.place(box), pen.widthF() / 2
        painter.setPen(pen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(place.adjusted(inset, inset, -inset, -inset))
        if name and place.intersects(self.rect()):
            font = self.font()
            font.setPixelSize(11)
            painter.setFont(font)
            width = painter.fontMetrics().horizontalAdvance(name) + 12
            left = min(max(place.left(), 0), self.width() - width)
            label = QRectF(left, max(place.top() - TAG_HEIGHT - 2, 0), width, TAG_HEIGHT)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(INK)
            painter.drawRoundedRect(label, 4, 4)
            painter.setPen(Qt.GlobalColor.white)
            painter.drawText(label, Qt.AlignmentFlag.AlignCenter, name)

    def _on_page(self, position: QPointF) -> tuple[float, float]:
        return position.x() / self._sandbox.zoomFactor(), position.y() / self._sandbox.zoomFactor()

    def _outlined(self, boxes: list[Box]) -> None:
        self.boxes = [(box[0], box[1], box[2], box[3]) for box in boxes]
        self.update()

    def _hovered(self, box: Box | None, tag: str) -> None:
        if self.hovered != (box, tag):
            self.hovered = (box, tag)
            self.update()
