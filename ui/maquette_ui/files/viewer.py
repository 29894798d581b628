"""Shows a glimpse of one file."""

from PySide6.QtCore import QMargins, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QSyntaxHighlighter
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from maquette_ui.files.inert import Glimpse
from maquette_ui.look.theme import Theme
from maquette_ui.look.widgets import Label

SQUARE = 8
DIFF_TONES = {"+": "success", "-": "danger", "@": "accent_text"}


class Easel(QWidget):
    """A picture, never enlarged, on a checkerboard that shows where it is transparent."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self._checks = QImage(2, 2, QImage.Format.Format_RGB32)
        self._checks.fill(Qt.GlobalColor.white)
        for corner in (0, 1):
            self._checks.setPixelColor(corner, corner, QColor("#e4e4e8"))
        self._checks = self._checks.scaled(2 * SQUARE, 2 * SQUARE)

    def paintEvent(self, _: QPaintEvent) -> None:
        room = self.rect().marginsRemoved(QMargins(24, 24, 24, 24))
        place = QRect(
            room.topLeft(),
            self.image.size().scaled(
                room.size().boundedTo(self.image.size()), Qt.AspectRatioMode.KeepAspectRatio
            ),
        )
        place.moveCenter(room.center())
        with QPainter(self) as painter:
            painter.fillRect(place, self._checks)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self.image)


class DiffColours(QSyntaxHighlighter):
    def __init__(self, parent: QPlainTextEdit, theme: Theme) -> None:
        super().__init__(parent.document())
        self.enabled = False
        self._theme = theme
        theme.changed.connect(self.rehighlight)

    def highlightBlock(self, text: str) -> None:
        if self.enabled and (token := DIFF_TONES.get(text[:1])):
            self.setFormat(0, len(text), QColor(self._theme.tokens[token]))


class Viewer(QStackedWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.words = Label(role="muted", wrap=True, centred=True)
        self.easel = Easel()
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setProperty("role", "code")
        self.text.setAccessibleName("The file’s text")
        self.text.document().setDocumentMargin(16)
        self._colours = DiffColours(self.text, theme)
        for page in (self.words, self.easel, self.text):
            self.addWidget(page)

    def present(self, path: str, glimpse: Glimpse) -> None:
        if isinstance(glimpse.content, QImage):
            self.easel.image = glimpse.content
            self.easel.update()
            self.setCurrentWidget(self.easel)
        elif isinstance(glimpse.content, str):
            self._colours.enabled = path.endswith((".diff", ".patch"))
            self.text.setPlainText(glimpse.content)
            self.setCurrentWidget(self.text)
        else:
            self.words.setText(glimpse.detail)
            self.setCurrentWidget(self.words)
