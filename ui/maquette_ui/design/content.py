"""Every field of content.json, as a form."""

import itertools
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit

from maquette.design import edits
from maquette_ui.design.editor import Editor
from maquette_ui.design.entry import Entry
from maquette_ui.design.style_form import section
from maquette_ui.look.widgets import STRETCH, Frame, Label, Switch, clear, column, row

PAGE = 80
NO_FIELDS = (
    "This app has no fields yet. Select some text and choose Make editable,"
    " or ask the chat to move the copy into fields."
)


class ContentForm(Frame):
    def __init__(self, editor: Editor, set_copy_only: Callable[[bool], None]) -> None:
        super().__init__()
        self.inputs: dict[str, Entry | Switch] = {}
        self._editor = editor
        self._fields: dict[str, Any] = {}
        self._problem = ""
        self._shape: object = None
        self.copy_only = Switch("Copy only")
        self.copy_only.clicked.connect(lambda: set_copy_only(self.copy_only.isChecked()))
        about = Label(
            "Allows changes to these fields and nothing else, here and in the chat.", "small", wrap=True
        )
        self.search = QLineEdit(placeholderText="Find a field")
        self.search.setAccessibleName("Find a field")
        self.search.textChanged.connect(self._draw)
        self.remark = Label(role="muted", wrap=True)
        self._groups = column(gap=0)
        head = column(
            row(Label("Copy only", "strong"), STRETCH, self.copy_only), about, self.search, gap=6, margins=12
        )
        self.setLayout(column(head, self._groups, column(self.remark, margins=12), STRETCH, gap=0))

    def describe(self, fields: dict[str, Any], problem: str) -> None:
        self._fields, self._problem = fields, problem
        self._draw()

    def _draw(self) -> None:
        wanted = self.search.text().strip().lower()
        matching = [
            (name, value) for name, value in self._fields.items() if wanted in f"{name} {value}".lower()
        ]
        shown = dict(matching[:PAGE])
        if (shape := [(name, type(value) is bool) for name, value in shown.items()]) != self._shape:
            self._shape, self.inputs = shape, {}
            clear(self._groups)
            for group, names in itertools.groupby(shown, lambda name: name.partition(".")[0] * ("." in name)):
                rows = (self._row(name, shown[name], len(group)) for name in names)
                self._groups.addWidget(section(_words(group) or "General", *rows))
        for name, control in self.inputs.items():
            if isinstance(control, Switch):
                control.setChecked(shown[name])
            else:
                control.show_value("" if shown[name] is None else str(shown[name]))
        more = f"{len(matching) - PAGE:,} more. Search to find one." if matching[PAGE:] else ""
        self.remark.setText(
            self._problem or more or ("" if shown else "No field matches." if self._fields else NO_FIELDS)
        )
        self.search.setVisible(len(self._fields) > 8 or bool(wanted))

    def _row(self, name: str, value: object, skip: int) -> Frame:
        label = Label(_words(name[skip:]), "small", wrap=True)

        def save(typed: str | bool) -> None:
            self._editor.perform(partial(edits.field, name, typed))

        if isinstance(value, bool):
            switch = self.inputs[name] = Switch(name)
            switch.clicked.connect(lambda: save(switch.isChecked()))
            return Frame("", row(label, STRETCH, switch))
        self.inputs[name] = Entry(name, "", save)
        return Frame("", column(label, self.inputs[name], gap=3))


def _words(name: str) -> str:
    """`plans.0.monthlyPrice` reads “Plans 1 monthly price”."""
    keys = (str(int(key) + 1) if key.isdecimal() else key for key in name.split("."))
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", " ".join(keys)).strip().capitalize()
