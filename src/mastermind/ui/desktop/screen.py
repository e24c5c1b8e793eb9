"""What every screen has: the window's services, a heading, and a line for messages."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from mastermind.game.errors import MastermindError
from mastermind.store.history import History
from mastermind.ui.desktop.controls import announce, button, column, label, row
from mastermind.ui.desktop.inputs import ENTER
from mastermind.ui.desktop.work import Work

T = TypeVar("T", str, int, bool)


class Choices:
    """The settings, in a file that a person may have edited."""

    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    def get(self, key: str, otherwise: T) -> T:
        text = self._settings.value(key)
        if text is None:
            return otherwise
        if isinstance(otherwise, bool):
            return str(text).lower() == "true"
        if isinstance(otherwise, int):
            return int(text) if str(text).isdecimal() and len(str(text)) < 9 else otherwise
        return str(text)

    def set(self, key: str, value: str | int) -> None:
        self._settings.setValue(key, value)


@dataclass(frozen=True, slots=True)
class Desk:
    """`show` drops the answers that the last screen waits for, and then opens the next."""

    history: History
    work: Work
    choices: Choices
    show: Callable[["Screen"], None]
    home: Callable[[], None]


class Screen(QWidget):
    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__()
        self.desk = desk
        self.title = title
        self.message = label(name="message")
        self.message.setAccessibleName("Message")
        self.message.hide()

    def opened(self) -> None:
        """The screen is in the window. Start its work, and place the focus."""

    def lay_out(self, body: QLayout, detail: str = "") -> None:
        head = row(label(self.title, "heading"), label(detail), button("&Menu", self.desk.home))
        head.setStretch(0, 2)
        head.setStretch(1, 3)
        self.setLayout(layout := column(head, body))
        layout.setStretch(1, 1)
        layout.setContentsMargins(14, 12, 14, 14)

    def tell(self, text: str | MastermindError) -> None:
        self.message.setText(str(text))
        self.message.setAccessibleDescription(str(text))
        self.message.setVisible(bool(str(text)))
        announce(self, str(text))

    def press(self, event: QKeyEvent) -> None:
        """A key that the focused widget had no use for."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entering = event.key() in ENTER
        focus = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.desk.home()
        elif entering and event.isAutoRepeat():
            return
        elif entering and isinstance(focus, QPushButton) and not focus.isCheckable():
            focus.click()
        elif not event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        ):
            self.press(event)
