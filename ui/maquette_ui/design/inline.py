"""The box that text is typed in, in its place on the page. It is the window's, so no app can type in it."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QTextOption
from PySide6.QtWidgets import QTextEdit, QWidget

from maquette_ui.design.overlay import INK
from maquette_ui.design.readings import colour_of, font_of, pixels_of
from maquette_ui.look.tokens import CODE_FONT, UI_FONT
from maquette_ui.look.widgets import typed_in

LEAST_WIDTH = 120
MARGIN = 4
FONTS = {"sans": UI_FONT, "serif": "serif", "mono": CODE_FONT}
ALIGNMENTS = {"center": Qt.AlignmentFlag.AlignHCenter, "right": Qt.AlignmentFlag.AlignRight}


class InlineText(QTextEdit):
    def __init__(
        self,
        parent: QWidget,
        place: QRectF,
        zoom: float,
        computed: dict[str, str],
        text: str,
        keep: Callable[[str], None],
    ) -> None:
        super().__init__(parent, acceptRichText=False, tabChangesFocus=True)
        self._text = text
        self._keep: Callable[[str], None] | None = keep
        self.setAccessibleName("The element’s text")
        ink, paper = colour_of(computed.get("color")), colour_of(computed.get("backdrop"))
        # A gradient or a picture behind the text is not known here.
        if abs(ink.lightnessF() - paper.lightnessF()) < 0.25 or ink.alpha() < 80:
            ink, paper = (
                (ink, QColor("#222")) if ink.lightnessF() > 0.5 else (QColor("#111"), QColor("white"))
            )
        font = FONTS[font_of(computed.get("font-family", ""))]
        size = min(max(round(pixels_of(computed.get("font-size")) * zoom), 11), 160)
        self.setStyleSheet(
            f"QTextEdit {{ background: {paper.name()}; color: {ink.name()}; border: 2px solid {INK.name()};"
            f" font: {min(max(pixels_of(computed.get('font-weight')), 100), 900)} {size}px '{font}';"
            f" selection-background-color: {INK.name()}; selection-color: white }}"
        )
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(MARGIN - 2)
        self.document().setDefaultTextOption(
            QTextOption(ALIGNMENTS.get(computed.get("text-align", ""), Qt.AlignmentFlag.AlignLeft))
        )
        self.setPlainText(text)
        self._place = place.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN).toRect()
        self._place.setWidth(max(self._place.width() + 8, LEAST_WIDTH))
        self._place = self._place.intersected(parent.rect())
        self.setGeometry(self._place)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.show()
        self._fit()
        self.selectAll()
        self.setFocus()

    def finish(self, *, keep: bool = True) -> None:
        save, self._keep = self._keep, None
        if save is None:
            return
        typed = typed_in(self)
        if keep and typed != self._text:
            save(typed)
        if self.hasFocus() and (parent := self.parentWidget()):
            parent.setFocus()
        self.hide()
        self.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.finish(keep=event.key() != Qt.Key.Key_Escape)
        else:
            super().keyPressEvent(event)
        event.accept()  # the overlay below would take an arrow or Delete for itself

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finish()

    def _fit(self) -> None:
        self.resize(self.width(), max(self._place.height(), int(self.document().size().height()) + 4))
