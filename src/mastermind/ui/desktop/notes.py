"""In the notes, a player strikes out a symbol at one position, or everywhere."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from mastermind.game.rules import Rules
from mastermind.ui.desktop import pixels, theme
from mastermind.ui.desktop.controls import Index, announce

CELL = 28
ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)


class Notes(QTableWidget):
    """Has a column for each symbol. Line 0 stands for every position, and line N for position N.

    `changed` has the symbols that are struck out everywhere.
    """

    changed = Signal(list)

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules.pegs + 1, rules.colors)
        self.rules = rules
        self.alphabet, self._positions = rules.alphabet, range(1, rules.pegs + 1)
        self._struck: set[tuple[int, str]] = set()
        self._possible: Sequence[str] = ()
        self.setAccessibleName("Notes")
        self.setToolTip("Strike out a symbol at one position, or at all of them.")
        self.setVerticalHeaderLabels(["All positions", *(f"Position {n}" for n in self._positions)])
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setMinimumSectionSize(1)
        self.setFixedHeight(CELL * (rules.pegs + 1) + 4)
        self.setItemDelegate(_CellPainter(self))
        self.setShowGrid(False)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.cellClicked.connect(self._toggle)
        self._describe_cells()

    def show_possible(self, possible: Sequence[str]) -> None:
        """Blank the symbols that Assist does not list for a position. An empty list blanks none."""
        if possible != self._possible:
            self._possible = possible
            self._describe_cells()

    def is_struck(self, line: int, symbol: str) -> bool:
        return self._cells(line, symbol) <= self._struck

    def is_ruled_out(self, line: int, symbol: str) -> bool:
        possible = self._possible[line - 1 : line] if line else self._possible
        return bool(possible) and symbol not in "".join(possible)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            super().keyPressEvent(event)
            event.accept()  # at an edge too, where it would otherwise move the guess's cursor
        elif event.key() == Qt.Key.Key_Space and self.currentItem():
            self._toggle(self.currentRow(), self.currentColumn())
        else:
            event.ignore()  # it is for the game

    def _cells(self, line: int, symbol: str) -> set[tuple[int, str]]:
        return {(position, symbol) for position in ([line] if line else self._positions)}

    def _toggle(self, line: int, column: int) -> None:
        cells = self._cells(line, self.alphabet[column])
        self._struck = self._struck - cells if cells <= self._struck else self._struck | cells
        self._describe_cells()
        announce(self, self._description(line, self.alphabet[column]))
        self.changed.emit([symbol for symbol in self.alphabet if self.is_struck(0, symbol)])

    def _describe_cells(self) -> None:
        for line in range(self.rowCount()):
            for column, symbol in enumerate(self.alphabet):
                self.setItem(line, column, QTableWidgetItem(self._description(line, symbol)))

    def _description(self, line: int, symbol: str) -> str:
        name = self.rules.spell(symbol)
        place = f"{name} at position {line}" if line else f"{name} everywhere"
        if self.is_ruled_out(line, symbol):
            return f"{place}: ruled out by the scores"
        return f"{place}: struck out" if self.is_struck(line, symbol) else place


class _CellPainter(QStyledItemDelegate):
    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self._notes = notes

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, symbol, colors = index.row(), self._notes.alphabet[index.column()], theme.current()
        if option.state & QStyle.StateFlag.State_HasFocus:
            pixels.frame(painter, option.rect, colors.ground, colors.ink)
        elif line == 0:
            painter.fillRect(option.rect, QColor(colors.ground))
        if not self._notes.is_ruled_out(line, symbol):
            box = QRect(0, 0, CELL - 6, CELL - 6)
            box.moveCenter(option.rect.center())
            paint = pixels.paint_of(self._notes.rules, symbol)
            pixels.peg(painter, box, paint, struck=self._notes.is_struck(line, symbol))
