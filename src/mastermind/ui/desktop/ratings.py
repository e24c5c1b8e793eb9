"""A review's rows are drawn as a list, so that it scrolls by keyboard and is read row by row."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from mastermind.coach.ratings import Verdict
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.session.api_types import Part, Rated, Review
from mastermind.ui.comparison import Comparison, comparison
from mastermind.ui.desktop import pixels, theme
from mastermind.ui.desktop.controls import Index, TextList

METER = 10
MARGIN = 10
LINE = 22  # the height of a heading, and of a part of a split
MARKS = 18  # the height of a score


class Entry(NamedTuple):
    """Holds what is drawn for one row, or for the engine's game."""

    title: str
    text: str
    spoken: str
    verdict: Verdict | None = None
    splits: Comparison | None = None


class RatingList(TextList):
    """Shows each row's verdict and lessons, and the two splits where a guess was a fault."""

    def __init__(self, rules: Rules) -> None:
        super().__init__("Each guess, rated")
        self.rules = rules
        self.entries: list[Entry] = []
        self._review: Review | None = None
        self._explains = False
        self.setItemDelegate(_EntryPainter(self))
        self.setResizeMode(TextList.ResizeMode.Adjust)
        self.setVerticalScrollMode(TextList.ScrollMode.ScrollPerPixel)

    def show_review(self, review: Review | None) -> None:
        self._review = review
        turns = review["turns"] if review else []
        self.entries = [_entry(self.rules, turn, self._explains) for turn in turns]
        if review and (sentence := review["engine_sentence"]):
            self.entries.append(Entry("THE ENGINE'S GAME", sentence, sentence))
        self.show_texts([entry.spoken for entry in self.entries])
        self.scheduleDelayedItemsLayout()

    def explain_scores(self, on: bool) -> None:
        """Show or hide what each peg scored."""
        self._explains = on
        self.show_review(self._review)


def _entry(rules: Rules, turn: Rated, explains: bool) -> Entry:
    def meter(value: int) -> str:
        return ("■" * round(value / METER)).ljust(METER, "·")

    verdict, about = Verdict(turn["verdict"]), "~" if turn["estimate"] else ""
    skill, luck = f"{about}{turn['skill']}", turn["luck"]
    figures = f"Skill {meter(turn['skill'])} {skill:<4} Luck {meter(luck)} {luck}"
    said = turn["lessons"] + ([turn["explanation"]] if explains and turn["explanation"] else [])
    return Entry(
        title=f"GUESS {turn['turn']}: {rules.spell(turn['guess'])}",
        text="\n".join([figures, *said]),
        spoken=" ".join([turn["sentence"], f"{verdict.capitalize()}.", *said]),
        verdict=verdict,
        splits=comparison(turn, rules),
    )


class _EntryPainter(QStyledItemDelegate):
    def __init__(self, ratings: RatingList) -> None:
        super().__init__(ratings)
        self._list = ratings

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry = self._list.entries[index.row()]
        splits = MARGIN + LINE * (2 + len(entry.splits.sides[0][1])) if entry.splits else 0
        return QSize(1, self._text_box(entry, 0).bottom() + splits + MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, box, colors = self._list.entries[index.row()], option.rect, theme.current()
        text = self._text_box(entry, box.top())
        painter.save()
        if index.row():
            painter.fillRect(text.left(), box.top(), text.width(), 2, QColor(colors.ground))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(box.left(), box.top() + 4, 4, box.height() - 8, QColor(colors.ink))
        _heading(painter, QRect(text.left(), box.top() + MARGIN, text.width(), LINE), entry)
        painter.setPen(QColor(colors.ink))
        painter.drawText(text, Qt.TextFlag.TextWordWrap, entry.text)
        if entry.splits:
            line = QRect(text.left(), text.bottom() + MARGIN, text.width(), LINE)
            _splits(painter, line, entry.splits, self._list.rules.pegs)
        painter.restore()

    def _text_box(self, entry: Entry, top: int) -> QRect:
        """Measure the wrapped text of an entry that starts at `top`."""
        room = QRect(MARGIN, top + MARGIN + LINE + 2, self._list.viewport().width() - 2 * MARGIN, 0)
        wrapped = self._list.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, entry.text)
        room.setHeight(wrapped.height())
        return room


def _heading(painter: QPainter, line: QRect, entry: Entry) -> None:
    """Draw the title, and at the right the verdict, which is inked in for a fault."""
    colors, font = theme.current(), painter.font()
    painter.save()
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(QColor(colors.ink))
    painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, entry.title)
    if entry.verdict:
        name = entry.verdict.upper()
        line.setLeft(line.right() - painter.fontMetrics().horizontalAdvance(name) - 2 * MARGIN)
        if entry.verdict.is_fault:
            painter.fillRect(line, QColor(colors.ink))
            painter.setPen(QColor(colors.screen))
        painter.drawText(line, Qt.AlignmentFlag.AlignCenter, name)
    painter.restore()


def _splits(painter: QPainter, first: QRect, compared: Comparison, pegs: int) -> None:
    """Draw the caption in the `first` line, and the two sides below it."""
    painter.drawText(first, Qt.AlignmentFlag.AlignVCenter, compared.caption)
    half = first.width() // 2
    for side, (title, parts) in enumerate(compared.sides):
        line = QRect(first.left() + side * half, first.top() + LINE, half - MARGIN, LINE)
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, title)
        for below, part in enumerate(parts, 1):
            if part["count"]:
                _part(painter, line.translated(0, below * LINE), part, pegs, compared.largest)


def _part(painter: QPainter, line: QRect, part: Part, pegs: int, largest: int) -> None:
    """Draw a score, its count and its bar. A count of `largest` fills the line."""
    ink, score = QColor(theme.current().ink), Score(part["exact"], part["near"])
    pixels.marks(painter, line.topLeft() + QPoint(2, 2), MARKS, pegs, score)
    figure = line.adjusted(pixels.marks_width(pegs, MARKS) + 6, 0, 0, 0)
    figure.setWidth(painter.fontMetrics().horizontalAdvance(f"{largest:,}") + 2)
    painter.setPen(ink)
    right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    painter.drawText(figure, right, f"{part['count']:,}")
    start = figure.right() + 6
    length = max(2, (line.right() - start) * part["count"] // largest)
    painter.fillRect(start, line.center().y() - 4, length, 10, ink)
