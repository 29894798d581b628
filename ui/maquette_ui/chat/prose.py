"""Selectable text that is as tall as it needs to be. Markup in it stays text, and it loads nothing."""

import functools

from markdown_it import MarkdownIt
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QCursor, QDesktopServices, QWheelEvent
from PySide6.QtWidgets import QTextBrowser, QToolTip

from maquette_ui.look.theme import Theme
from maquette_ui.look.tokens import CODE_FONT
from maquette_ui.look.widgets import tooltip

STYLE = """
p, li {{ line-height: 125%; }}
p, ul, ol, pre, table {{ margin-top: 4px; margin-bottom: 4px; }}
code, pre {{ font-family: '{font}'; font-size: 12px; background-color: {hover}; }}
pre {{ white-space: pre-wrap; }}
th, td {{ padding: 2px 8px 2px 0; text-align: left; }}
a {{ color: {accent_text}; }}
blockquote {{ color: {muted}; margin-left: 12px; }}
"""


@functools.cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"html": False}).disable("image")
    # Qt sizes headings for a page, and ignores a style sheet that says otherwise.
    parser.add_render_rule("heading_open", lambda *_: "<p><b>")
    parser.add_render_rule("heading_close", lambda *_: "</b></p>")
    return parser


class Prose(QTextBrowser):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._source = ""
        self.setOpenLinks(False)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(18)
        self.document().setDocumentMargin(0)
        self.document().setIndentWidth(20)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.anchorClicked.connect(_follow)
        self.highlighted.connect(
            lambda url: QToolTip.showText(QCursor.pos(), url.url() and tooltip(url.url()))
        )
        theme.changed.connect(self._draw)

    def show_markdown(self, source: str) -> None:
        self._source = source
        self._draw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _draw(self) -> None:
        if self._source:
            self.document().setDefaultStyleSheet(STYLE.format(font=CODE_FONT, **self._theme.tokens))
            self.setHtml(_markdown().render(self._source).replace("\n</code></pre>", "</code></pre>"))

    def _fit(self) -> None:
        if height := int(self.document().size().height()):
            self.setFixedHeight(height + 1)


def _follow(url: QUrl) -> None:
    if url.scheme() in ("http", "https"):
        QDesktopServices.openUrl(url)
