"""A player enters a code here, by clicks or by keys."""

from collections.abc import Callable, Collection
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from mastermind.game.colors import Paint
from mastermind.game.rules import BLANK, Rules
from mastermind.ui.desktop import pixels, theme
from mastermind.ui.desktop.controls import ENTER, ERASE, PANEL_WIDTH, Button, column, row
from mastermind.ui.desktop.peg_keys import PegKeys, spoken

CLICK = Qt.Key.Key_Select  # the key that a click on the palette counts as, with its symbol as text


class PegButton(QAbstractButton):
    """Shows one peg, with a bar below it if it is `chosen`."""

    def __init__(self, size: int, press: Callable[[], None], paint: Paint | str = "") -> None:
        super().__init__()
        self.paint, self.chosen, self.struck = paint, False, False
        self.setFixedSize(size, size + 7)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: press())

    def set_name(self, name: str) -> None:
        """Name it to a screen reader and in a tooltip, where a name must not become markup."""
        self.setAccessibleName(name)
        self.setToolTip(f"<nobr>{escape(name)}</nobr>")

    def paintEvent(self, event: QPaintEvent) -> None:
        side, ink = self.width(), QColor(theme.current().ink)
        with QPainter(self) as painter:
            pixels.peg(painter, QRect(0, 0, side, side), self.paint, struck=self.struck)
            if self.hasFocus():
                for x in range(0, side, 8):
                    painter.fillRect(x, side + 3, 4, 4, ink)
            elif self.chosen:
                painter.fillRect(0, side + 3, side, 4, ink)


class LockButton(QAbstractButton):
    """Shows a padlock, which is closed while the peg above it is held."""

    def __init__(self, width: int, position: int) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setFixedSize(width, 24)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(f"Hold position {position + 1} for the next row")
        self.setToolTip(f"{self.accessibleName()} (Ctrl+L)")

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.current()
        picture, ink = ("locked", colors.ink) if self.isChecked() else ("unlocked", colors.faint)
        with QPainter(self) as painter:
            if self.hasFocus():
                pixels.frame(painter, self.rect(), colors.ground, colors.ink, 1)
            pixels.letter(painter, picture, self.width() // 2 - 7, 1, 3, ink)


class CodeInput(QWidget):
    """`submitted` has the code, and the last peg never sends it by itself.

    When `guessing`, a peg can be held, so that it stays for the next row, and a hole can be left
    blank if the rules allow it. A click counts as a key, and is first offered to `postpones`, so
    that clicks and keys wait in one order.
    """

    changed = Signal()
    submitted = Signal(str)

    def __init__(
        self, rules: Rules, postpones: Callable[[QKeyEvent], bool], *, guessing: bool = False
    ) -> None:
        super().__init__()
        self._rules, self._postpones, self._guessing = rules, postpones, guessing
        self.symbols, self._cursor = [""] * rules.pegs, 0
        self._masked = self._can_submit = False
        size = min(52, PANEL_WIDTH // rules.pegs - 4)
        self._slots = [PegButton(size, partial(self._choose, at)) for at in range(rules.pegs)]
        self._locks = [LockButton(size, at) for at in range(rules.pegs)]
        blank = BLANK if rules.blanks and guessing else ""
        self._typing = PegKeys(rules, blank)
        self._keys = {
            each: PegButton(40, partial(self._click, CLICK, each), pixels.paint_of(rules, each))
            for each in rules.alphabet + blank
        }
        keys = len(self._keys)
        grid, across = QGridLayout(), keys if keys <= 8 else max(5, (keys + 1) // 2)
        grid.setSpacing(4)
        for index, key in enumerate(self._keys.values()):
            key.set_name(_key_name(key.paint))
            grid.addWidget(key, *divmod(index, across))
        self._submit = Button("", partial(self._click, Qt.Key.Key_Return), primary=True)
        slots = row(None, *self._slots, None, spacing=4)
        locks = row(None, *self._locks if guessing else (), None, spacing=4)
        erase = Button("Erase peg", partial(self._click, Qt.Key.Key_Backspace), repeatable=True)
        buttons = row(erase, self._submit)
        self.setLayout(column(column(slots, locks, spacing=0), row(None, grid, None), buttons))
        self._draw()

    def set_action(self, label: str | None) -> None:
        """Name the submit button. With None, a code can be prepared but not sent."""
        self._can_submit = label is not None
        self._submit.setText(label.replace("&", "&&") if label else "Not your turn")
        self._submit.setEnabled(self._can_submit and all(self.symbols))

    def set_masked(self, masked: bool) -> None:
        self._masked = masked
        self._draw()

    def show_struck(self, symbols: Collection[str]) -> None:
        """Cross these symbols out in the palette. They can still be played."""
        for symbol, key in self._keys.items():
            key.struck = symbol in symbols
            key.update()

    def fill(self, code: str = "") -> None:
        """Put a code in the row, or with none empty it. Either way the held pegs stay."""
        for at, lock in enumerate(self._locks):
            if not lock.isChecked():
                self.symbols[at] = code[at : at + 1]
        self._choose_empty(0)

    def is_for_peg(self, event: QKeyEvent) -> bool:
        """Whether a key types a peg, or a part of one. That comes before any other meaning."""
        is_plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        return is_plain and self._typing.accepts(event.text())

    def take(self, event: QKeyEvent) -> None:
        key, last = event.key(), self._rules.pegs - 1
        if key != CLICK and self.is_for_peg(event):
            if symbol := self._typing.type(event.text()):
                self._place(symbol)
            return
        if key != Qt.Key.Key_Shift:
            self._typing.forget()
        if key == CLICK:
            self._place(event.text())
        elif key in ENTER:
            self._send()
        elif key in ERASE:
            self._erase()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._choose(min(max(self._cursor + (1 if key == Qt.Key.Key_Right else -1), 0), last))
        elif key == Qt.Key.Key_L and self._guessing and any(self.symbols):
            self._locks[self._nearest_peg(held_too=True)].toggle()

    def _click(self, key: Qt.Key, text: str = "") -> None:
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text)
        if not self._postpones(event):
            self.take(event)

    def _choose(self, at: int) -> None:
        self._cursor = at
        self._draw()

    def _choose_empty(self, start: int) -> None:
        """Move the cursor to the first hole from `start` on, wrapping round; or past the end."""
        empty = [at for at, symbol in enumerate(self.symbols) if not symbol]
        self._choose(min(empty, key=lambda at: at < start, default=self._rules.pegs))

    def _place(self, symbol: str) -> None:
        if self._cursor < self._rules.pegs:
            self.symbols[self._cursor] = symbol
            self._choose_empty(self._cursor)

    def _nearest_peg(self, *, held_too: bool) -> int:
        """Find the peg at the cursor, or else the last before it. A held one comes last."""

        def nearness(at: int) -> tuple[bool, bool, int]:
            loose = held_too or at == self._cursor or not self._locks[at].isChecked()
            return loose, at <= self._cursor, at

        return max((at for at, symbol in enumerate(self.symbols) if symbol), key=nearness)

    def _erase(self) -> None:
        if any(self.symbols):
            at = self._nearest_peg(held_too=False)
            self.symbols[at] = ""
            self._locks[at].setChecked(False)
            held = [lock.isChecked() for lock in self._locks]
            if held == [bool(symbol) for symbol in self.symbols]:  # the row starts afresh
                self._choose_empty(0)
            else:
                self._choose(at)

    def _send(self) -> None:
        if self._submit.isEnabled():
            self.submitted.emit("".join(self.symbols))

    def _draw(self) -> None:
        for at, (slot, symbol) in enumerate(zip(self._slots, self.symbols, strict=True)):
            shown = "?" if symbol and self._masked else symbol
            slot.paint = pixels.paint_of(self._rules, shown)
            slot.chosen = at == self._cursor
            slot.setAccessibleName(f"Position {at + 1}: {spoken(self._rules, shown) or 'empty'}")
            slot.update()
            self._locks[at].setEnabled(bool(symbol))
        self._submit.setEnabled(self._can_submit and all(self.symbols))
        self.changed.emit()


def _key_name(paint: Paint | str) -> str:
    if not isinstance(paint, Paint):
        return "Blank"
    return paint.name if paint.name.lower() == paint.color else f"{paint.name}, {paint.color}"
