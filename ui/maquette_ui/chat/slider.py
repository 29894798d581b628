"""An app before and after a turn, under a divider that can be dragged."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QWidget

from maquette.design.comparison import Comparison
from maquette.host.visit import WIDTH
from maquette_ui.look import icons
from maquette_ui.look.pictures import decoded
from maquette_ui.look.sheet import Sheet
from maquette_ui.look.tokens import tokens
from maquette_ui.look.widgets import STRETCH, Frame, column, scrolling

# These are drawn on the app's colours and not the window's, so they do not follow the theme.
CHANGED, OUTSIDE = QColor(tokens(True)["accent"]), QColor("#f59e0b")
GLIMPSE_HEIGHT = 720
Pair = tuple[QImage, QImage]


class Slider(QAbstractSlider):
    """Unless it is `whole`, it shows the part of the page where the first change is."""

    def __init__(
        self,
        pictures: Pair,
        comparison: Comparison,
        *,
        whole: bool,
        labels: tuple[str, str] | None = ("Before", "After"),
    ) -> None:
        super().__init__(
            minimum=0, maximum=100, value=50, singleStep=5, orientation=Qt.Orientation.Horizontal
        )
        self._pictures = pictures
        self._labels = labels
        if not labels:  # there is nothing to compare with
            self.setRange(0, 0)
        self._comparison = comparison
        tallest = max(picture.height() * WIDTH // max(picture.width(), 1) for picture in pictures)
        self._height = tallest if whole else GLIMPSE_HEIGHT
        first = min((box[1] for box in comparison.outside or comparison.regions), default=0)
        self._top = 0 if whole else max(min(first - GLIMPSE_HEIGHT // 3, tallest - GLIMPSE_HEIGHT), 0)
        self.setAccessibleName("Before and after")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SplitHCursor)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.setFixedHeight(self._height * self.width() // WIDTH)

    def repaint_all(self) -> None:
        """Scrolling paints only what it uncovers, but the handle and the labels stay in sight."""
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(round(100 * event.position().x() / self.width()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, _: QPaintEvent) -> None:
        scale, divide = self.width() / WIDTH, self.width() * self.value() / 100
        halves = QRectF(0, 0, divide, self.height()), QRectF(divide, 0, self.width() - divide, self.height())
        seen = QRectF(self.visibleRegion().boundingRect())
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing
            )
            for picture, half in zip(self._pictures, halves, strict=True):
                painter.setClipRect(half)
                painter.fillRect(half, self.palette().alternateBase())
                if picture.isNull():
                    painter.setPen(self.palette().placeholderText().color())
                    painter.drawText(half.intersected(seen), Qt.AlignmentFlag.AlignCenter, "Did not run")
                else:
                    height = picture.height() * self.width() / picture.width()
                    painter.drawImage(QRectF(0, -self._top * scale, self.width(), height), picture)
            painter.setClipping(False)
            for boxes, colour in ((self._comparison.regions, CHANGED), (self._comparison.outside, OUTSIDE)):
                painter.setPen(QPen(colour, 1.5))
                for left, top, width, height in boxes:
                    painter.drawRoundedRect(
                        QRectF(
                            left * scale, (top - self._top) * scale, width * scale, height * scale
                        ).adjusted(-2, -2, 2, 2),
                        2,
                        2,
                    )
            if self._labels:
                self._paint_divider(painter, divide, seen, self._labels)

    def _paint_divider(self, painter: QPainter, divide: float, seen: QRectF, labels: tuple[str, str]) -> None:
        shade = QColor(0, 0, 0, 150)
        painter.fillRect(QRectF(divide - 1, 0, 2, self.height()), CHANGED if self.hasFocus() else shade)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(CHANGED if self.hasFocus() else QColor("#333"))
        painter.drawEllipse(centre := QPointF(divide, seen.center().y()), 11, 11)
        icons.drawing("chevrons-left-right", "#ffffff").render(
            painter, QRectF(centre.x() - 7, centre.y() - 7, 14, 14)
        )
        font = self.font()
        font.setPixelSize(11)
        painter.setFont(font)
        for word, left in zip(labels, (6, self.width() - 52), strict=True):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(shade)
            painter.drawRoundedRect(label := QRectF(left, seen.bottom() - 24, 46, 18), 4, 4)
            painter.setPen(Qt.GlobalColor.white)
            painter.drawText(label, Qt.AlignmentFlag.AlignCenter, word)


class SliderDialog(Sheet):
    def __init__(self, parent: QWidget, pictures: Pair, comparison: Comparison) -> None:
        super().__init__(parent, "Before and after", 1_100, 734)
        slider = Slider(pictures, comparison, whole=True)
        area = scrolling(Frame("", column(slider, STRETCH)))
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        area.verticalScrollBar().valueChanged.connect(slider.repaint_all)
        self.present(column(area))
        slider.setFocus()


def read_pair(blob: Callable[[str], bytes], comparison: Comparison, width: int | None = None) -> Pair:
    def read(digest: str | None) -> QImage:
        return decoded(blob(digest), width) if digest else QImage()

    return read(comparison.before), read(comparison.after)
