"""The page's elements as a tree, and the selection's path through it."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from maquette.host.pointing import Layer, Site
from maquette_ui.design.pointer import Pointer
from maquette_ui.look.widgets import STRETCH, Button, Frame, Icon, Label, clear, row

OPEN_DEPTH = 3
CRUMB_WIDTH = 96
KEY = Qt.ItemDataRole.UserRole


class LayersTree(QTreeWidget):
    def __init__(self, pointer: Pointer) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self._pointer = pointer
        self._layers: list[Layer] = []
        self._items: dict[tuple[Site, int], QTreeWidgetItem] = {}
        self.setAccessibleName("Layers")
        self.currentItemChanged.connect(self._chosen)
        pointer.listed.connect(self._listed)
        pointer.changed.connect(lambda _: self.refresh())

    def refresh(self) -> None:
        if self.isVisible():
            self._pointer.list_layers()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _listed(self, layers: list[Layer], tags: list[str]) -> None:
        with QSignalBlocker(self):
            if layers != self._layers:
                self._fill(layers, tags)
            picked = self._pointer.selected and self._pointer.selected.picked
            if picked and (item := self._items.get((picked.site, picked.instance))):
                self.setCurrentItem(item)
                self.scrollToItem(item)
            else:
                self.clearSelection()

    def _fill(self, layers: list[Layer], tags: list[str]) -> None:
        self._layers, self._items = layers, {}
        self.clear()
        path = [self.invisibleRootItem()]
        for index, (layer, tag) in enumerate(zip(layers, tags, strict=True)):
            del path[max(layer.depth, 0) + 1 :]
            path.append(
                item := QTreeWidgetItem(path[-1], [f"{tag}   {' '.join(layer.text.split())}".strip()])
            )
            item.setData(0, KEY, index)
            self._items[layer.site, layer.instance] = item
        self.expandToDepth(OPEN_DEPTH - 1)

    def _chosen(self, item: QTreeWidgetItem | None) -> None:
        if item:
            layer = self._layers[item.data(0, KEY)]
            self._pointer.choose(layer.site, layer.instance)


class Breadcrumb(Frame):
    def __init__(self, pointer: Pointer) -> None:
        super().__init__("foot")
        self._pointer = pointer
        self._crumbs = row(gap=0)
        self.setAccessibleName("Breadcrumb")
        self.setFixedHeight(34)
        self.setMinimumWidth(1)
        self._tools = row(gap=2)
        self.setLayout(row(self._crumbs, STRETCH, self._tools, margins=(8, 1, 8, 0)))
        pointer.changed.connect(lambda _: self._draw())

    def add_tools(self, *buttons: Button) -> None:
        for button in buttons:
            self._tools.addWidget(button)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._draw()

    def _draw(self) -> None:
        clear(self._crumbs)
        if not (selected := self._pointer.selected):
            self._crumbs.addWidget(Label("  Click an element to select it", "small"))
            return
        steps = list(zip(selected.picked.trail, self._pointer.tags, strict=True))[
            -max((self.width() - self._tools.sizeHint().width()) // CRUMB_WIDTH, 1) :
        ]
        for index, (layer, tag) in enumerate(steps, 1):
            crumb = Button(tag, partial(self._pointer.choose, layer.site, layer.instance), "crumb")
            crumb.setProperty("current", index == len(steps))
            self._crumbs.addWidget(crumb)
            if index < len(steps):
                self._crumbs.addWidget(Icon("chevron-right", size=12))
