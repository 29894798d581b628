"""Shows the app growing while a model writes it.

The unfinished code runs in a hidden copy, and only pictures of it are shown. So a step that crashes or draws
nothing is never seen, and the real draft runs on underneath.
"""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent

from maquette.agent.items import ChatUpdated, Edit, TurnProgressed, Writing
from maquette.agent.sketch import Sketch
from maquette.agent.speech import Call
from maquette.app import App
from maquette.errors import MaquetteError
from maquette_ui.app.preview import Preview
from maquette_ui.app.state import Shown
from maquette_ui.look.widgets import BUSY, Frame, Icon, Label, row
from maquette_ui.services import Services
from maquette_ui.web.visit import HiddenVisit

PAINT_MS = 60
"""For the real preview to paint what it has rendered."""


class SketchLayer(Frame):
    drawn = Signal()
    cleared = Signal()

    def __init__(self, services: Services, app: App, preview: Preview) -> None:
        super().__init__("desk")
        self.picture = QImage()
        self._services = services
        self._preview = preview
        self.visit: HiddenVisit | None = None
        self._sketch = Sketch(app)
        self._waiting: Sequence[Call] = ()
        self._busy = False
        self._base = 0
        self._build = ""
        self._leaving = QTimer(self, interval=PAINT_MS, singleShot=True)
        self._leaving.timeout.connect(self.clear)
        words = row(Icon(BUSY, "accent"), Label("Being written", "muted"), margins=(10, 6, 14, 6))
        self._badge = Frame("float", words, self)
        self.setAccessibleName("The app so far")
        preview.lay_over(self)
        self.hide()
        preview.shown.connect(self._shown)
        services.bus.listen(self, Writing, app.id, self._writing)
        services.bus.listen(self, TurnProgressed, app.id, lambda e: None if e.activity else self.clear())
        services.bus.listen(self, ChatUpdated, app.id, self._chatted)

    def clear(self) -> None:
        if self.visit:
            self.visit.close()
        self.visit, self._waiting, self._busy, self._build = None, (), False, ""
        self.picture = QImage()
        self.hide()
        self.cleared.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        sandbox = self._preview.sandbox
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRect(sandbox.mapTo(self._preview, QPoint()), sandbox.size()), self.picture)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._badge.adjustSize()
        self._badge.move((self.width() - self._badge.width()) // 2, self.height() - self._badge.height() - 16)

    def _writing(self, event: Writing) -> None:
        if self._preview.isVisible() and self._preview.isEnabled():
            self._waiting, self._base = event.calls, self._preview.revision
            self._leaving.stop()
            self._next()

    def _next(self) -> None:
        if self._busy or not self._waiting:
            return
        visit = self.visit = self.visit or self._services.renderer.visit()
        calls, self._waiting, self._busy = self._waiting, (), True
        draw = partial(
            self._draw, visit, calls, QSize(self._preview.viewport.page), self._services.theme.dark
        )
        self._services.tasks.run(self, draw, partial(self._present, visit))

    def _draw(self, visit: HiddenVisit, calls: Sequence[Call], size: QSize, dark: bool) -> QImage | None:
        try:
            if (program := self._sketch.program(calls)) is None or program.build == self._build:
                return None
            self._build = program.build
            visit.resize(*size.toTuple())
            picture = visit.picture() if visit.sketch(program, dark=dark) else None
            # It can still crash while it is painted.
            return picture if visit.verdict and visit.verdict.status == "ready" else None
        except MaquetteError:  # the turn has ended, or the real build will report the same
            return None

    def _present(self, visit: HiddenVisit, picture: QImage | None) -> None:
        if visit is not self.visit:
            return
        self._busy = False
        if picture:
            if self.picture.isNull():
                self._services.renderer.warm()  # for the check that follows
            self.picture = picture
            self.show()
            self.raise_()
            self.update()
            self.drawn.emit()
        self._next()

    def _shown(self, event: Shown) -> None:
        if self.visit and event.state == "ready" and event.revision > self._base:
            self._leaving.start()

    def _chatted(self, event: ChatUpdated) -> None:
        if isinstance(event.item, Edit) and event.item.state == "refused":
            self.clear()
