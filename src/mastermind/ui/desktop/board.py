"""A board is drawn as a list, so that it scrolls by keyboard and a screen reader reads each row."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from mastermind.game import wording
from mastermind.game.scoring import Score
from mastermind.session.api_types import Row, State
from mastermind.session.read_state import known_code, rules_in, seat_in
from mastermind.ui.desktop import pixels, theme
from mastermind.ui.desktop.controls import Index, TextList, announce
from mastermind.ui.desktop.peg_keys import spoken

MOST_EMPTY = 15
NUMBER_WIDTH = 38
NOTE_WIDTH = 150


class Line(NamedTuple):
    """Holds what is drawn in one line of the board, and what is `spoken` for it."""

    number: str
    pegs: Sequence[str]
    spoken: str
    score: Score | None = None
    note: str = ""
    current: bool = False


class BoardList(TextList):
    """Shows the rows of one seat. `copied` has the guess of a row that the player wants again."""

    copied = Signal(str)

    def __init__(self, state: State, seat: int) -> None:
        holder = seat_in(state, seat)
        super().__init__(f"Board of {holder['name']}" if holder else "Board")
        self.seat, self.rules = seat, rules_in(state)
        self.lines: list[Line] = []
        self.copyable = False
        self._rows: list[Row] | None = None
        self.setItemDelegate(_LinePainter(self))
        self.setUniformItemSizes(True)
        self.setResizeMode(TextList.ResizeMode.Adjust)

    def show_state(
        self, state: State, left: Sequence[int] = (), draft: Sequence[str] | None = None
    ) -> None:
        """`left` has the codes left after each row, and `draft` is the row that is being filled."""
        seat, code = seat_in(state, self.seat), known_code(state)
        rows = (seat["rows"] if seat else None) or []
        lines = [Line("", code, f"The code: {spoken(self.rules, code)}", note="the code")]
        for number, row in enumerate(rows, 1):
            counted = f"{_short(left[number - 1])} left" if number <= len(left) else ""
            score, sentence = Score(row["exact"], row["near"]), f"{row['sentence']} {counted}"
            note = counted or wording.describe_score(score, self.rules)
            lines.append(Line(str(number), row["guess"], sentence.strip(), score, note))
        pending = None if state["over"] else state["board"]["pending"]
        if pegs := pending or draft:
            sentence = f"Guess {len(lines)}, not scored yet: {spoken(self.rules, pegs)}"
            note = "score it" if pending else ""
            lines.append(Line(str(len(lines)), pegs, sentence, note=note, current=True))
        last = min(state["rules"]["attempts"] or 10, max(MOST_EMPTY, len(lines)))
        empty = [""] * len(code)
        lines += [Line(str(n), empty, f"Row {n}: empty") for n in range(len(lines), last + 1)]
        self.lines = lines
        self.show_texts([line.spoken for line in lines])  # which repaints the lines that changed
        if self.copyable != (draft is not None):
            self.copyable = draft is not None
            self.viewport().update()
        if rows != self._rows:
            self.setCurrentRow(min(len(rows) + 1, len(lines) - 1))  # which scrolls to it
            who = f"{seat['name']}. " if seat and state["side_by_side"] else ""
            for row in [] if self._rows is None else rows[len(self._rows) :]:
                announce(self, who + row["sentence"])
            self._rows = rows

    def copy_row(self) -> None:
        """Copy the row that the arrow keys have reached, or else the last one played."""
        if self._rows and self.copyable:
            reached = 1 <= self.currentRow() <= len(self._rows)
            self.copied.emit(self._rows[self.currentRow() - 1 if reached else -1]["guess"])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        index = self.indexAt(point)
        if index.isValid() and (line := self.lines[index.row()]).score:
            _, left, _ = _measure(self.visualRect(index), len(line.pegs))
            if left <= point.x() < left + NUMBER_WIDTH:
                self.copy_row()


class _LinePainter(QStyledItemDelegate):
    def __init__(self, board: BoardList) -> None:
        super().__init__(board)
        self._board = board

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        share = self._board.viewport().height() // max(1, len(self._board.lines))
        return QSize(1, min(max(share, 30), 72))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, box, colors = self._board.lines[index.row()], option.rect, theme.current()
        pegs, ink, middle = len(line.pegs), QColor(colors.ink), Qt.AlignmentFlag.AlignVCenter
        size, left, right = _measure(box, pegs)
        top = box.center().y() - size // 2 + 1
        painter.save()
        if line.current or not line.number:
            painter.fillRect(box, QColor(colors.ground))
        if option.state & QStyle.StateFlag.State_HasFocus and line.score:
            painter.fillRect(box.left(), box.top() + 4, 4, box.height() - 8, ink)
        number = QRect(left + 2, box.center().y() - 11, NUMBER_WIDTH - 8, 24)
        if line.score and self._board.copyable:  # the number is a button
            pixels.frame(painter, number, colors.screen, colors.faint)
        painter.setPen(ink)
        text = f">{line.number}" if line.current else line.number
        painter.drawText(number, Qt.AlignmentFlag.AlignCenter, text)
        fits = painter.fontMetrics().horizontalAdvance(line.note) <= box.right() - right + 8
        note = line.note if fits else str(line.score or "")
        painter.drawText(QRect(right, box.top(), box.width(), box.height()), middle, note)
        faint = QColor(colors.faint)
        for place, symbol in enumerate(line.pegs):
            x = left + NUMBER_WIDTH + place * (size + 4)
            if symbol or line.current:
                paint = pixels.paint_of(self._board.rules, symbol)
                pixels.peg(painter, QRect(x, top, size, size), paint)
            else:
                painter.fillRect(x + size // 2 - 2, top + size // 2 - 2, 4, 4, faint)
        if line.score:
            corner = QPoint(right - pixels.marks_width(pegs, size) - 10, top)
            pixels.marks(painter, corner, size, pegs, line.score)
        painter.restore()


def _measure(box: QRect, pegs: int) -> tuple[int, int, int]:
    """Fit a line into a box. Returns a peg's size, and where the number and the note start."""
    across = box.width() - NUMBER_WIDTH - 16
    size = max(14, min(box.height() - 8, int((across - 90) / (pegs * 1.25 + 0.3)) - 4))
    used = NUMBER_WIDTH + pegs * (size + 4) + 8 + pixels.marks_width(pegs, size) + 10
    left = box.left() + max(0, box.width() - used - NOTE_WIDTH) // 2
    return size, left, left + used


def _short(codes: int) -> str:
    return f"{codes:,}" if codes < 10**6 else f"{codes / 10**6:,.0f}M"
