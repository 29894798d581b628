"""Applies the tokens to Qt, following the system's light or dark unless the user chose one."""

import functools
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from maquette.bundle import BUNDLED
from maquette.settings import Appearance
from maquette_ui.look.tokens import CODE_FONT, UI_FONT, tokens

Role = QPalette.ColorRole
PALETTE = {
    "surface": [Role.Window, Role.Base],
    "raised": [Role.Button, Role.ToolTipBase],
    "panel": [Role.AlternateBase],
    "text": [Role.WindowText, Role.Text, Role.ButtonText, Role.HighlightedText, Role.ToolTipText],
    "faint": [Role.PlaceholderText],
    "selection": [Role.Highlight],
    "accent_text": [Role.Link, Role.Accent],
}


@functools.cache
def _load_fonts() -> None:
    for file in (BUNDLED / "web" / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(file))
    font = QFont(UI_FONT)
    font.setPixelSize(13)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    QApplication.setStyle("Fusion")
    QApplication.setFont(font)


class Theme(QObject):
    changed = Signal()

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        _load_fonts()
        self.choose(appearance)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self._apply()

    def _apply(self) -> None:
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.dark = system_is_dark if self.appearance == "system" else self.appearance == "dark"
        self.tokens = tokens(self.dark)
        palette = QPalette()
        for token, roles in PALETTE.items():
            for role in roles:
                palette.setColor(role, QColor(self.tokens[token]))
        QApplication.setPalette(palette)
        template = Template(Path(__file__).with_name("style.qss").read_text("utf-8"))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setStyleSheet(template.substitute(self.tokens, code_font=CODE_FONT))
        self.changed.emit()
