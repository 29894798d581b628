"""The timeline's list. It reads a page at a time, and draws thumbnails only for the rows in sight."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QImage, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from maquette import timeline
from maquette.app import App
from maquette.drafts.history import DESIGNER, MODEL, OUTSIDE
from maquette.timeline import Moment
from maquette_ui.home.tiles import ago
from maquette_ui.services import Services

Index = QModelIndex | QPersistentModelIndex
AUTHORS = {DESIGNER: "You", MODEL: "The model", OUTSIDE: "Another editor"}
ROW, PICTURE = 64, QSize(80, 50)


def title_of(moment: Moment) -> str:
    return " ".join((moment.last.name or moment.last.description).split())


def detail_of(moment: Moment) -> str:
    count, author = len(moment.revisions), moment.last.author
    facts = [
        moment.version and f"Version {moment.version}",
        AUTHORS.get(author, author),
        count > 1 and f"{count} saves",
        ago(moment.last.created),
    ]
    return " · ".join(fact for fact in facts if isinstance(fact, str))


class Entries(QAbstractListModel):
    loaded = Signal()

    def __init__(self, services: Services, app: App, view: QListView) -> None:
        super().__init__(view)
        self.moments: list[Moment] = []
        self._tasks = services.tasks
        self._app = app
        self._view = view
        self._pictures: dict[int, QImage] = {}
        self._reading: object = None
        self._drawing = self._exhausted = False

    def reload(self) -> None:
        self._read(None)

    def rowCount(self, _: Index | None = None) -> int:
        return len(self.moments)

    def data(self, index: Index, role: int = 0) -> Any:
        moment = self.moments[index.row()]
        return (
            f"{title_of(moment)}, {detail_of(moment)}" if role == Qt.ItemDataRole.AccessibleTextRole else None
        )

    def canFetchMore(self, _: Index) -> bool:
        return bool(self.moments) and not self._exhausted and self._reading is None

    def fetchMore(self, _: Index) -> None:
        self._read(self.moments[-1].revisions[-1].id)

    def picture(self, revision: int) -> QImage | None:
        """Asked for while painting, so only rows in sight are ever drawn."""
        if revision not in self._pictures and not self._drawing:
            self._drawing = True
            done = partial(self._drawn, revision)
            self._tasks.run(
                self,
                lambda: QImage.fromData(timeline.thumbnail(self._app, revision)),
                done,
                lambda _: done(QImage()),
            )
        return self._pictures.get(revision)

    def _drawn(self, revision: int, picture: QImage) -> None:
        self._drawing, self._pictures[revision] = False, picture
        self._view.viewport().update()

    def _read(self, before: int | None) -> None:
        ticket = self._reading = object()

        def arrived(moments: list[Moment]) -> None:
            if ticket is not self._reading:
                return
            self._reading, self._exhausted = None, not moments
            if before is None:
                self.beginResetModel()
                self.moments = moments
                self.endResetModel()
                self.loaded.emit()
            elif moments:
                self.beginInsertRows(QModelIndex(), len(self.moments), len(self.moments) + len(moments) - 1)
                self.moments += moments
                self.endInsertRows()

        self._tasks.run(self, partial(timeline.moments, self._app, before), arrived)


class EntryPainter(QStyledItemDelegate):
    def __init__(self, services: Services, entries: Entries) -> None:
        super().__init__(entries)
        self._theme = services.theme
        self._entries = entries

    def sizeHint(self, _: QStyleOptionViewItem, __: Index) -> QSize:
        return QSize(100, ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        moment, tokens, place = self._entries.moments[index.row()], self._theme.tokens, option.rect
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(Qt.PenStyle.NoPen)
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painter.setBrush(
                QColor(tokens["accent_soft" if option.state & QStyle.StateFlag.State_Selected else "hover"])
            )
            painter.drawRoundedRect(place, 6, 6)
        frame = QRect(place.left() + 7, place.top() + 7, *PICTURE.toTuple())
        painter.fillRect(frame.adjusted(-1, -1, 1, 1), QColor(tokens["border_strong"]))
        painter.fillRect(frame, QColor(tokens["hover"]))
        picture = self._entries.picture(moment.last.id)
        if picture is not None and not picture.isNull():
            painter.drawImage(frame, picture)
        left, font = frame.right() + 11, QFont(option.font)
        lines = [
            (title_of(moment), 13, "text", 12),
            (detail_of(moment), 12, "success" if moment.version else "muted", 32),
        ]
        for words, size, token, top in lines:
            font.setPixelSize(size)
            font.setWeight(
                QFont.Weight.DemiBold if moment.last.name and token == "text" else QFont.Weight.Normal
            )
            painter.setFont(font)
            painter.setPen(QColor(tokens[token]))
            line = QRect(left, place.top() + top, place.right() - left - 4, 20)
            painter.drawText(
                line,
                Qt.AlignmentFlag.AlignVCenter,
                painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, line.width()),
            )
        painter.restore()
