"""The selected element: its text, its styles, and what can be done to it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from maquette.design.inspection import Inspection
from maquette.source import structure
from maquette.source.texts import Text
from maquette.source.utilities import BREAKPOINTS
from maquette_ui.design.actions import ElementActions
from maquette_ui.design.editor import Editor
from maquette_ui.design.entry import Entry
from maquette_ui.design.style_form import StyleForm, section
from maquette_ui.look.widgets import STRETCH, Button, Frame, Icon, Label, Line, clear, column, row

MOST_TEXTS = 12
PICTURES = ("img", "Image", "AvatarImage", "motion.img")


class Inspector(Frame):
    def __init__(
        self, editor: Editor, actions: ElementActions, locks: QMenu, ask_chat: Callable[[], None]
    ) -> None:
        super().__init__()
        self.entries: dict[int | str, Entry] = {}
        self._editor = editor
        self._actions = actions
        self._ask_chat = ask_chat
        self._shape: object = None
        self.name, self.place = Line(role="title"), Line(role="small")
        self.lock = Button("Lock", None, "quiet", "lock-open", icon_only=True)
        self.lock.setMenu(locks)
        head = row(column(self.name, self.place, gap=0), self.lock)
        head.setStretch(0, 1)
        tools: dict[str, tuple[str, Callable[[], object]]] = {
            "Move up": ("arrow-up", partial(actions.move, -1)),
            "Move down": ("arrow-down", partial(actions.move, 1)),
            "Duplicate": ("copy", actions.duplicate),
            "Wrap in a link": ("link", actions.link),
            "Remove the link": ("unlink", actions.unlink),
            "Swap the picture": ("image", actions.browse_image),
            "Delete": ("trash-2", actions.delete),
        }
        self.tools = {
            name: Button(name, act, "quiet", icon, icon_only=True) for name, (icon, act) in tools.items()
        }
        self._tools = Frame("", row(*self.tools.values(), STRETCH, gap=2))
        self.many, self.scope = Label(role="note", wrap=True), Label(role="small", wrap=True)
        self._locked = Label("Locked. The model and agents cannot change it; you can.", "note", wrap=True)
        self.unstyled = Label(role="muted", wrap=True)
        self._text_rows = column(gap=8)
        self._texts = section("Text", Frame("", self._text_rows))
        self.form = StyleForm(editor)
        top = column(head, self._tools, self._locked, self.many, self.scope, gap=6, margins=(12, 10, 8, 10))
        self._why = Frame("section", column(self.unstyled, margins=12))
        self._body = Frame("", column(top, self._texts, self._why, self.form, STRETCH, gap=0))
        hint = Label(
            "Click anything in the preview. Double-click text to change it.", "muted", wrap=True, centred=True
        )
        icon = row(STRETCH, Icon("mouse-pointer-click", "accent", 24), STRETCH)
        self.empty = Frame(
            "",
            column(
                STRETCH, icon, Label("Nothing is selected", "title", centred=True), hint, STRETCH, margins=32
            ),
        )
        self.setLayout(column(self.empty, self._body, gap=0))
        self._body.hide()

    def describe(self, target: Inspection | None, *, copy_only: bool) -> None:
        self.empty.setVisible(target is None)
        self._body.setVisible(target is not None)
        if target is None:
            return
        element, picked, setting = target.element, target.picked, self._editor.setting()
        self.name.setText(element.tag)
        self.place.setText(f"{picked.site.file}, line {picked.site.line}")
        self.many.setText(
            f"The page draws this {picked.instances} times. A change to its code changes all of them."
        )
        self.many.setVisible(picked.instances > 1)
        self.scope.setText(f"Styles apply from {BREAKPOINTS[setting.breakpoint]} px wide upwards.")
        self.scope.setVisible(bool(setting.breakpoint) and not copy_only)
        linked = structure.link_of(element) is not None
        self.tools["Wrap in a link"].setVisible(not linked)
        self.tools["Remove the link"].setVisible(linked)
        self.tools["Swap the picture"].setVisible(element.tag in PICTURES)
        self._tools.setVisible(not copy_only)
        why = (
            "This app is set to copy only, so only its fields can be changed."
            if copy_only
            else target.unstyled
        )
        self.unstyled.setText(why or "")
        self._why.setVisible(bool(why))
        self.form.setVisible(not why)
        self.form.describe(target)
        self._describe_texts(target, copy_only)

    def show_locked(self, locked: bool) -> None:
        self.lock.label("Lock", "lock" if locked else "lock-open")
        self._locked.setVisible(locked)

    def _describe_texts(self, target: Inspection, copy_only: bool) -> None:
        pieces = target.texts[:MOST_TEXTS]
        shape = (
            target.element.tag,
            copy_only,
            [(each.place, each.field, each.literal, each.editable or each.value) for each in pieces],
        )
        if shape != self._shape:
            self._shape, self.entries = shape, {}
            clear(self._text_rows)
            for piece in pieces:
                self._text_rows.addWidget(self._text_row(piece, copy_only))
        self._target = target
        for piece in pieces:
            if entry := self.entries.get(piece.place):
                entry.commit()  # to the element that it was typed for
                entry.save = partial(self._actions.set_text, target, piece)
                entry.show_value(piece.value)
        self._texts.setVisible(bool(pieces))

    def _text_row(self, piece: Text, copy_only: bool) -> Frame:
        name = piece.place if isinstance(piece.place, str) else "Text"
        about = "In the code’s data" if piece.constant else "In the code" if piece.literal else "Computed"
        about = f"Field {piece.field}" if piece.field else about
        caption = Line(about if name == "Text" else f"{name}  ·  {about}", "small")
        foot = row(caption, gap=0)
        foot.setStretch(0, 1)
        if piece.field or (piece.editable and not copy_only):
            value: Entry | Label = self.entries.setdefault(
                piece.place, Entry(name, piece.value, lambda _: None)
            )
        else:
            value = Label(piece.value[:200], "muted", wrap=True)
            value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        if not piece.editable:
            foot.addWidget(Button("Ask the chat", self._ask_chat, "link"))
        elif piece.literal and not copy_only:
            foot.addWidget(Button("Make editable", partial(self._make_editable, piece.place), "link"))
        return Frame("", column(value, foot, gap=2))

    def _make_editable(self, place: int | str) -> None:
        for piece in [each for each in self._target.texts if each.place == place]:
            typed = replace(piece, value=self.entries[place].toPlainText())
            self.entries[place].commit()
            self._actions.make_editable(self._target, typed)
