"""Wires design mode together for one app."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from maquette.app import App
from maquette.drafts.notes import COPY_ONLY
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused
from maquette.host.pointing import Site
from maquette.source.fields import Content
from maquette.source.splices import Computed
from maquette.source.theme import Theme
from maquette_ui.app.preview import Preview
from maquette_ui.app.state import Shown
from maquette_ui.chat.composer import Composer
from maquette_ui.code.pane import CodePane
from maquette_ui.design.actions import ElementActions
from maquette_ui.design.content import ContentForm
from maquette_ui.design.editor import Editor
from maquette_ui.design.entry import Entry
from maquette_ui.design.inline import InlineText
from maquette_ui.design.inspector import Inspector
from maquette_ui.design.layers import Breadcrumb, LayersTree
from maquette_ui.design.locks import LockList
from maquette_ui.design.overlay import Overlay
from maquette_ui.design.panel import DesignPanel
from maquette_ui.design.pointer import Pointer
from maquette_ui.design.theme import COLOURS, ThemeForm
from maquette_ui.look.widgets import Button, Frame, column, scrolling
from maquette_ui.services import Services


class _Facts(NamedTuple):
    snapshot: Snapshot
    fields: dict[str, Any]
    problem: str
    theme: Theme | None
    adapts: bool
    copy_only: bool


class DesignMode(QObject):
    def __init__(
        self, services: Services, app: App, preview: Preview, code: CodePane, composer: Composer
    ) -> None:
        super().__init__(preview)
        self.active = False
        self.inline: InlineText | None = None
        self._services = services
        self._app = app
        self._preview = preview
        self._code = code
        self._composer = composer
        self._dark = self._chosen_in_code = False
        self._facts: _Facts | None = None
        tasks, viewport = services.tasks, preview.viewport
        self.pointer = pointer = Pointer(tasks, app, preview.sandbox)
        self.editor = editor = Editor(tasks, app, pointer, code.flush, viewport.setting)
        self.actions = actions = ElementActions(tasks, app, pointer, editor, preview)
        keys: dict[str, Callable[[], object]] = {
            "Left": partial(pointer.step, "parent"),
            "Right": partial(pointer.step, "child"),
            "Up": partial(pointer.step, "previous"),
            "Down": partial(pointer.step, "next"),
            "Alt+Up": partial(actions.move, -1),
            "Alt+Down": partial(actions.move, 1),
            "Ctrl+D": actions.duplicate,
            **dict.fromkeys(("Del", "Backspace"), actions.delete),
            **dict.fromkeys(("Return", "Enter"), self._edit_text),
            "Esc": pointer.clear,
        }
        self.overlay = Overlay(preview.sandbox, pointer, keys)
        self.locks = LockList(tasks, app, pointer)
        self.inspector = Inspector(editor, actions, self.locks.menu, self._ask_chat)
        self.layers, self.breadcrumb = LayersTree(pointer), Breadcrumb(pointer)
        self.content, self.theme = ContentForm(editor, self._set_copy_only), ThemeForm(editor)
        pages = {
            "Style": scrolling(self.inspector),
            "Layers": Frame("", column(self.layers, self.locks, gap=0)),
            "Content": scrolling(self.content),
            "Theme": scrolling(self.theme),
        }
        self.panel = DesignPanel(dict(pages), editor, self._ask_chat)
        self.picking = Button("Pick", None, "quiet", "mouse-pointer-click")
        self.picking.setToolTip("Turn this off to use the app, for instance to open a dialog")
        self.picking.setCheckable(True)
        self.picking.toggled.connect(self._pick)
        self._undo = Button("Undo the last edit", editor.undo, "quiet", "undo-2", icon_only=True)
        self._redo = Button("Redo the last edit", editor.redo, "quiet", "redo-2", icon_only=True)
        self.breadcrumb.add_tools(self._undo, self._redo, self.picking)
        preview.add_foot(self.breadcrumb)
        for holder in (self.overlay, self.panel):
            for sequence, action in (
                (QKeySequence.StandardKey.Undo, editor.undo),
                (QKeySequence.StandardKey.Redo, editor.redo),
            ):
                QShortcut(sequence, holder, action, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)

        pointer.changed.connect(self._selected)
        editor.stacks_changed.connect(self._draw_stacks)
        editor.refused.connect(lambda _: self._draw())
        editor.refused.connect(lambda _: self._read())
        self.overlay.double_clicked.connect(self._edit_text)
        self.locks.changed.connect(self._draw)
        viewport.changed.connect(pointer.refresh)
        services.theme.changed.connect(pointer.refresh)
        services.theme.changed.connect(self._read)
        code.cursor_moved.connect(self._follow_cursor)
        services.bus.listen(
            self, Shown, app.id, lambda event: None if event.state == "compiling" else self._read()
        )
        self._draw_stacks()

    def set_active(self, active: bool) -> None:
        self.active = active
        self.panel.setVisible(active)
        self.breadcrumb.setVisible(active)
        self.picking.setChecked(active)
        if active:
            self._read()
        else:
            self.pointer.clear()

    def settle(self, then: Callable[[], object]) -> None:
        """Save what is being typed, and wait for every edit."""
        if isinstance(typing := QApplication.focusWidget(), Entry):
            typing.commit()
        if self.inline and isValid(self.inline):
            self.inline.finish()
        self.editor.when_idle(then)

    def _follow_cursor(self, site: Site) -> None:
        if self.active:
            self._chosen_in_code = True
            self.pointer.follow_cursor(site)

    def _pick(self, picking: bool) -> None:
        self.overlay.setVisible(picking)
        (self.overlay if picking else self._preview.sandbox).setFocus()
        self.pointer.refresh()

    def _selected(self, by_designer: bool) -> None:
        target, tray = self.pointer.selected, self._composer.tray
        # A chip that was taken off stays off until something is chosen again.
        if by_designer or tray.selection or self._chosen_in_code:
            tray.point(target.selection if target else None)
        self._chosen_in_code = False
        if by_designer:
            self.panel.notice.hide()
            if target:
                self._code.show_element(target.anchor.path, *target.span)
        self._draw()

    def _edit_text(self, *, may_climb: bool = True) -> None:
        if not (target := self.pointer.selected) or not self.overlay.boxes:
            return
        hit = " ".join((target.picked.hit or "").split())
        pieces = [each for each in target.texts if " ".join(each.value.split()) == hit]
        piece = next(iter(pieces or [each for each in target.texts if isinstance(each.place, int)]), None)
        if piece and piece.editable and (piece.field or not (self._facts and self._facts.copy_only)):
            place, zoom = self.overlay.place(self.overlay.boxes[0]), self._preview.sandbox.zoomFactor()
            keep = partial(self.actions.set_text, target, piece)
            self.inline = InlineText(self.overlay, place, zoom, target.picked.computed, piece.value, keep)
        elif piece and piece.editable:
            self.panel.explain(Refused("This text is not a field, and the app is set to copy only."))
        elif piece and piece.handed_down and may_climb:
            self.pointer.step("origin", lambda: self._edit_text(may_climb=self._moved_from(target.anchor)))
        elif piece:
            self.panel.explain(Computed(f"This text is worked out by the code: {piece.source[:80]}"))

    def _moved_from(self, anchor: object) -> bool:
        return self.pointer.selected is not None and self.pointer.selected.anchor != anchor

    def _ask_chat(self) -> None:
        if target := self.pointer.selected:
            self._composer.tray.point(target.selection)
        self._composer.setFocus()

    def _set_copy_only(self, on: bool) -> None:
        self._services.tasks.run(
            self, lambda: self._app.draft.notes.put(COPY_ONLY, "yes" * on), lambda _: self._read()
        )

    def _read(self) -> None:
        if self.active:
            self.layers.refresh()
            self._services.tasks.run(self, partial(_facts_of, self._app), self._learn)

    def _learn(self, facts: _Facts) -> None:
        if self._facts and facts.snapshot.revision < self._facts.snapshot.revision:
            return
        known, self._facts = self._facts, facts
        self.locks.follow(facts.snapshot)
        self.content.copy_only.setChecked(facts.copy_only)
        self.content.describe(facts.fields, facts.problem)
        self.theme.setEnabled(facts.theme is not None and not facts.copy_only)
        if facts.theme and (not known or facts[3:] != known[3:] or self._dark != self._services.theme.dark):
            self._dark = self._services.theme.dark
            self.theme.describe(facts.theme, adapts=facts.adapts)
            dark = facts.adapts and self._dark
            self.inspector.form.offer_colours(
                [(n, facts.theme.value(".dark" if dark else ":root", n) or "") for n in COLOURS]
            )
        if not known or known.copy_only != facts.copy_only:
            self._draw()

    def _draw(self) -> None:
        self.inspector.describe(self.pointer.selected, copy_only=bool(self._facts and self._facts.copy_only))
        self.inspector.show_locked(self.locks.covers_selection())

    def _draw_stacks(self) -> None:
        self._undo.setEnabled(bool(self.editor.done))
        self._redo.setEnabled(bool(self.editor.undone))


def _facts_of(app: App) -> _Facts:
    snapshot = app.draft.history.head()
    fields, problem, theme = {}, "", None
    try:
        theme = Theme.of(snapshot)
        fields = Content.of(snapshot).leaves()
    except Refused as error:
        problem = str(error)
    adapts = app.build_of(snapshot).styles.adapts
    return _Facts(snapshot, fields, problem, theme, adapts, "layout" not in app.draft.capabilities)
