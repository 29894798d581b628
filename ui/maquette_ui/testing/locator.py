"""Finds an element of the app as a person would, and uses it with the real mouse and keyboard."""

import json
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytestqt.exceptions import TimeoutError as WaitedTooLong

from maquette.host import messages as m

if TYPE_CHECKING:
    from maquette_ui.testing.driver import Driver


@dataclass(frozen=True)
class Locator:
    """It is looked for afresh at each use, and waited for."""

    driver: Driver
    role: str | None
    name: str | None
    index: int | None = None

    def nth(self, index: int) -> Locator:
        return replace(self, index=index)

    def count(self) -> int:
        """How many match now, without waiting for any."""
        return int(self.driver.wait(self._look)["count"])

    @property
    def text(self) -> str:
        """Its text, or a field's value."""
        return str(self._one()["text"])

    def wait(self) -> None:
        self._one()

    def wait_until_gone(self) -> None:
        self.driver.wait(lambda: not self.count())

    def click(self) -> None:
        found, sandbox = self._one(usable=True), self.driver.preview.sandbox
        point = QPoint(*(round(found[axis] * sandbox.zoomFactor()) for axis in "xy"))
        QTest.mouseClick(sandbox.canvas, Qt.MouseButton.LeftButton, pos=point)
        self._look()  # the page has had the click by the time that it answers

    def type(self, text: str) -> None:
        """In place of what the field holds."""
        self.click()
        canvas = self.driver.preview.sandbox.canvas
        QTest.keySequence(canvas, QKeySequence.StandardKey.SelectAll)
        QTest.keyClick(canvas, Qt.Key.Key_Backspace)
        for character in text:
            if character.isascii() and character.isprintable():
                QTest.keyClicks(canvas, character)
            else:
                composed = QInputMethodEvent()
                composed.setCommitString(character)
                QApplication.sendEvent(canvas, composed)
        self._look()

    def press(self, keys: str) -> None:
        """Focus it, and press a key such as `Return` or `Ctrl+Z`."""
        self._one(usable=True, focus=True)
        (sandbox := self.driver.preview.sandbox).setFocus()
        QTest.keySequence(sandbox.canvas, QKeySequence(keys.replace("Enter", "Return")))
        self._look()

    def _look(self, *, focus: bool = False) -> dict[str, Any] | None:
        answer = self.driver.ask(m.Find(role=self.role, name=self.name, index=self.index or 0, focus=focus))
        return json.loads(answer) if answer else None

    def _one(self, *, usable: bool = False, focus: bool = False) -> dict[str, Any]:
        last: dict[str, Any] = {"count": 0}

        def found() -> bool:
            last.update(self._look(focus=focus) or {"count": 0})
            there = last["count"] == 1 if self.index is None else last["count"] > self.index
            return bool(there and not (usable and last["hindrance"]))

        try:
            self.driver.wait(found)
        except WaitedTooLong:
            what = " ".join(filter(None, [self.role or "the text", self.name and repr(self.name)]))
            why = f" It is {last['hindrance']}." if last["count"] and last["hindrance"] else ""
            page = self.driver.ask(m.Look()) or f"(the preview is {self.driver.preview.state})"
            raise AssertionError(f"Matches for {what}: {last['count']}.{why} The page:\n{page}") from None
        return last
