"""A seat's board. It is a list, so it scrolls by keyboard and a screen reader reads each row."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from mastermind.game import wording
from mastermind.game.scoring import Score
from mastermind.game.views import View
from mastermind.ui.desktop import pixels, theme

Index = QModelIndex | QPersistentModelIndex

MOST_EMPTY = 15
NUMBER_WIDTH = 38
NOTE_WIDTH = 150
SCROLLING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Line(NamedTuple):
    number: str
    pegs: Sequence[str]
    spoken: str
    score: Score | None = None
    note: str = ""
    current: bool = False


def _short(codes: int) -> str:
    return f"{codes:,}" if codes < 10**6 else f"{codes / 10**6:,.0f}M"


class BoardList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.setAccessibleName(name)
        self.setItemDelegate(_Painter(self))
        self.setUniformItemSizes(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._played = -1

    def show_view(
        self, view: View, secret: str | None, draft: Sequence[str] | None, left: Sequence[int]
    ) -> None:
        """`draft` is the row being filled, and `left` the codes after each row, as far as known."""
        size, known = view.rules.pegs, secret or view.known
        spoken = " ".join(known).replace("?", "hidden")
        lines = [Line("", known, f"The code: {spoken}", note="the code")]
        for number, turn in enumerate(view.turns, 1):
            counted = f"{_short(left[number - 1])} left" if number <= len(left) else ""
            sentence = f"{wording.describe_turn(number, turn)} {counted}".strip()
            note = counted or wording.describe_score(turn.score)
            lines.append(Line(str(number), turn.guess, sentence, turn.score, note))
        if now := view.pending or draft:
            spoken = f"Guess {view.turn}, not scored yet: {' '.join(now)}"
            lines.append(
                Line(
                    str(view.turn), now, spoken, note="score it" * bool(view.pending), current=True
                )
            )
        last = min(view.rules.attempts or 10, max(MOST_EMPTY, len(lines)))
        lines += [Line(str(n), [""] * size, f"Row {n}: empty") for n in range(len(lines), last + 1)]
        self._set(lines, len(view.turns))

    def _set(self, lines: list[Line], played: int) -> None:
        self.lines = lines
        if self.count() != len(lines):
            self.clear()
            self.addItems([""] * len(lines))
        for index, line in enumerate(lines):
            self.item(index).setText(line.spoken)
        if played != self._played:
            self._played = played
            self.scrollToItem(self.item(min(played + 1, len(lines) - 1)))
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in SCROLLING:
            super().keyPressEvent(event)
        else:
            event.ignore()  # it is for the game


class _Painter(QStyledItemDelegate):
    def __init__(self, board: BoardList) -> None:
        super().__init__(board)
        self._board = board

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        share = self._board.viewport().height() // max(1, len(self._board.lines))
        return QSize(1, min(max(share, 30), 72))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, box, colors = self._board.lines[index.row()], option.rect, theme.current()
        pegs = len(line.pegs)
        across = box.width() - NUMBER_WIDTH - 16
        size = max(14, min(box.height() - 8, int((across - 90) / (pegs * 1.25 + 0.3)) - 4))
        tray = pixels.marks_width(pegs, size)
        used = NUMBER_WIDTH + pegs * (size + 4) + 8 + tray + 10
        x, top = (
            box.left() + max(0, box.width() - used - NOTE_WIDTH) // 2,
            box.center().y() - size // 2 + 1,
        )
        painter.save()
        if line.current or not line.number:
            painter.fillRect(box, QColor(colors.ground))
        if option.state & QStyle.StateFlag.State_HasFocus and index.row():
            painter.fillRect(box.left(), box.top() + 4, 4, box.height() - 8, QColor(colors.ink))
        middle = Qt.AlignmentFlag.AlignVCenter
        painter.setPen(QColor(colors.ink))
        number = QRect(x, box.top(), NUMBER_WIDTH - 8, box.height())
        painter.drawText(
            number, middle | Qt.AlignmentFlag.AlignRight, ">" * line.current + line.number
        )
        if painter.fontMetrics().horizontalAdvance(line.note) <= box.right() - x - used + 8:
            painter.drawText(
                QRect(x + used, box.top(), box.width(), box.height()), middle, line.note
            )
        for place, symbol in enumerate(line.pegs):
            cell = QRect(x + NUMBER_WIDTH + place * (size + 4), top, size, size)
            if symbol or line.current:
                pixels.peg(painter, cell, symbol)
            else:
                painter.fillRect(
                    cell.center().x() - 1, cell.center().y() - 1, 4, 4, QColor(colors.faint)
                )
        if line.score:
            pixels.marks(painter, QPoint(x + used - tray - 10, top), size, pegs, line.score)
        painter.restore()
