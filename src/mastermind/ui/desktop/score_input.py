"""A code maker enters a score here, by clicks or by keys."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from mastermind.game.notation import tidy
from mastermind.game.rules import Rules
from mastermind.ui.desktop.controls import ENTER, ERASE, Button, column, label, row


class ScoreInput(QWidget):
    """`submitted` has exact and near. Nothing is chosen at first, so a second Enter sends none."""

    submitted = Signal(int, int)

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._counts: list[int | None] = [None, None]
        self._numbers: list[list[Button]] = []
        self.setLayout(layout := column())
        exact, near = rules.marks[:2] or ("Black pegs", "White pegs")
        for kind, name in enumerate((f"{exact}: exact", f"{near}: near")):
            numbers = [
                Button(str(n), partial(self._choose, kind, n)) for n in range(rules.pegs + 1)
            ]
            for number, each in enumerate(numbers):
                each.setCheckable(True)
                each.setProperty("narrow", True)
                each.setAccessibleName(f"{name}, {number}")
            self._numbers.append(numbers)
            layout.addLayout(column(label(name), row(*numbers, spacing=3)))
        self._submit = Button("Submit score", self._send, primary=True)
        layout.addWidget(self._submit)
        self.clear()

    def clear(self) -> None:
        self._choose(0, None)
        self._choose(1, None)

    def take(self, event: QKeyEvent) -> None:
        """The first digit is black and the second white."""
        if event.key() in ENTER:
            self._send()
        elif event.key() in ERASE:
            self.clear()
        elif (text := tidy(event.text())) in map(str, range(len(self._numbers[0]))):
            if self._counts[1] is not None:
                self.clear()
            self._choose(0 if self._counts[0] is None else 1, int(text))

    def _choose(self, kind: int, count: int | None) -> None:
        self._counts[kind] = count
        for number, each in enumerate(self._numbers[kind]):
            each.setChecked(number == count)
        self._submit.setEnabled(None not in self._counts)

    def _send(self) -> None:
        exact, near = self._counts
        if exact is not None and near is not None:
            self.clear()
            self.submitted.emit(exact, near)
