"""The two things that a person enters: a code, and a score. Each takes clicks and keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QPushButton, QWidget

from mastermind.game.colors import COLOR_OF
from mastermind.game.notation import tidy
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.ui.desktop import pixels, theme
from mastermind.ui.desktop.controls import button, column, label, row

WIDTH = 380
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
ERASE = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)


class PegButton(QAbstractButton):
    def __init__(self, size: int, press: Callable[[], None], symbol: str = "") -> None:
        super().__init__()
        self.symbol, self.chosen = symbol, False
        self.setFixedSize(size, size + 7)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: press())

    def paintEvent(self, event: QPaintEvent) -> None:
        side, ink = self.width(), QColor(theme.current().ink)
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            pixels.peg(painter, QRect(0, 0, side, side), self.symbol)
            if self.hasFocus():
                for x in range(0, side, 8):
                    painter.fillRect(x, side + 3, 4, 4, ink)
            elif self.chosen:
                painter.fillRect(0, side + 3, side, 4, ink)


class CodeInput(QWidget):
    """`submitted` has the code. The last peg never submits by itself."""

    changed = Signal()
    submitted = Signal(str)

    def __init__(self, rules: Rules, action: str, *, masked: bool = False) -> None:
        super().__init__()
        self.rules, self.masked = rules, masked
        self.symbols, self._cursor = [""] * rules.pegs, 0
        size = min(52, WIDTH // rules.pegs - 4)
        self._slots = [PegButton(size, partial(self._choose, at)) for at in range(rules.pegs)]
        slots, palette = row(None, *self._slots, None), QGridLayout()
        slots.setSpacing(4)
        palette.setSpacing(4)
        across = rules.colors if rules.colors <= 8 else 5
        for index, symbol in enumerate(rules.alphabet):
            key = PegButton(40, partial(self._place, symbol), symbol)
            key.setAccessibleName(f"{symbol}, {COLOR_OF[symbol].name}")
            key.setToolTip(key.accessibleName())
            palette.addWidget(key, index // across, index % across)
        erase = button("Remove", self._erase)
        self._submit = button(action, self._send, primary=True)
        self.setLayout(layout := column(slots, row(None, palette, None), row(erase, self._submit)))
        layout.setContentsMargins(0, 0, 0, 0)
        self._draw()

    def clear(self) -> None:
        self.symbols, self._cursor = [""] * self.rules.pegs, 0
        self._draw()

    def set_masked(self, masked: bool) -> None:
        self.masked = masked
        self._draw()

    def take(self, event: QKeyEvent) -> None:
        key, last = event.key(), self.rules.pegs - 1
        if key in ENTER:
            self._send()
        elif key in ERASE:
            self._erase()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._choose(min(max(self._cursor + (1 if key == Qt.Key.Key_Right else -1), 0), last))
        elif (symbol := tidy(event.text())) in list(self.rules.alphabet):
            self._place(symbol)

    def _choose(self, at: int) -> None:
        self._cursor = at
        self._draw()

    def _place(self, symbol: str) -> None:
        if (at := self._cursor) < self.rules.pegs:
            self.symbols[at] = symbol
            empty = [place for place, each in enumerate(self.symbols) if not each]
            self._choose(min(empty, key=lambda place: place < at, default=self.rules.pegs))

    def _erase(self) -> None:
        filled = [place for place, each in enumerate(self.symbols) if each]
        if filled:
            at = max(filled, key=lambda place: (place <= self._cursor, place))
            self.symbols[at] = ""
            self._choose(at)

    def _send(self) -> None:
        if all(self.symbols):
            self.submitted.emit("".join(self.symbols))

    def _draw(self) -> None:
        for at, (slot, symbol) in enumerate(zip(self._slots, self.symbols, strict=True)):
            slot.symbol, slot.chosen = "?" if symbol and self.masked else symbol, at == self._cursor
            spoken = slot.symbol.replace("?", "hidden") or "empty"
            slot.setAccessibleName(f"Position {at + 1}: {spoken}")
            slot.update()
        self._submit.setEnabled(all(self.symbols))
        self.changed.emit()


class ScoreInput(QWidget):
    """Nothing is chosen at first, so a doubled Enter gives no score."""

    submitted = Signal(object)

    def __init__(self, pegs: int) -> None:
        super().__init__()
        self._counts: list[int | None] = [None, None]
        self._numbers: list[list[QPushButton]] = []
        self.setLayout(layout := column())
        layout.setContentsMargins(0, 0, 0, 0)
        for kind, name in enumerate(("Black pegs: exact", "White pegs: near")):
            numbers = [button(str(n), partial(self._choose, kind, n)) for n in range(pegs + 1)]
            for number, each in enumerate(numbers):
                each.setCheckable(True)
                each.setProperty("narrow", True)
                each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                each.setAccessibleName(f"{name}, {number}")
            self._numbers.append(numbers)
            layout.addWidget(label(name))
            layout.addLayout(line := row(*numbers))
            line.setSpacing(3)
        self._submit = button("Submit score", self._send, primary=True)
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
            self._choose(self._counts[0] is not None, int(text))

    def _choose(self, kind: int, count: int | None) -> None:
        self._counts[kind] = count
        for number, each in enumerate(self._numbers[kind]):
            each.setChecked(number == count)
        self._submit.setEnabled(None not in self._counts)

    def _send(self) -> None:
        exact, near = self._counts
        if exact is not None and near is not None:
            self.submitted.emit(Score(exact, near))
