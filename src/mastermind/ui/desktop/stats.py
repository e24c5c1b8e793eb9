"""The statistics screen shows the player's results, over all boards or on one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidget, QWidget

from mastermind.game.daily import today
from mastermind.game.rules import Rules
from mastermind.game.wording import count, describe_rules
from mastermind.session.game import LOCAL_PLAYER
from mastermind.session.histogram import bars
from mastermind.session.statistics import Report, Stats, report
from mastermind.ui.desktop import pixels, theme
from mastermind.ui.desktop.controls import column, label, row
from mastermind.ui.desktop.screen import Screen

if TYPE_CHECKING:
    from mastermind.ui.desktop.window import Window


class Histogram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._wins: dict[int, int] = {}

    def show_wins(self, wins: dict[int, int]) -> None:
        self._wins = wins
        spoken = (f"{count(games, 'win')} in {count(n, 'guess')}" for n, games in wins.items())
        self.setAccessibleName(f"Wins by guesses: {', '.join(spoken) or 'none'}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, drawn = theme.current(), list(bars(self._wins, (self.width() - 150) // 12))
        height = max(2, min(34, (self.height() - 24) // max(1, len(drawn))))
        with QPainter(self) as painter:
            pixels.frame(painter, self.rect(), colors.screen, colors.ink)
            painter.setPen(QColor(colors.ink))
            if not drawn:
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "No wins yet.")
            for line, (guesses, games, blocks) in enumerate(drawn):
                top = 12 + line * height
                for block in range(blocks):
                    painter.fillRect(
                        60 + block * 12, top + height // 6, 10, height * 2 // 3, QColor(colors.ink)
                    )
                middle = Qt.AlignmentFlag.AlignVCenter
                painter.drawText(
                    8, top, 40, height, middle | Qt.AlignmentFlag.AlignRight, str(guesses)
                )
                painter.drawText(66 + blocks * 12, top, 80, height, middle, f"{games:,}")


class StatsScreen(Screen):
    def __init__(self, main: "Window") -> None:
        super().__init__(main, "Statistics")
        self._boards, self._histogram = QListWidget(), Histogram()
        self._all: list[Stats] = []
        self._custom: Sequence[Rules] = ()
        self._boards.setAccessibleName("Board")
        self._boards.setSpacing(5)
        self._boards.setFixedWidth(260)
        self._boards.setWordWrap(True)
        self._boards.currentRowChanged.connect(self._choose)
        heading = label("Wins by guesses", "heading")
        figures = column(self.message, heading, self._histogram, grow=self._histogram)
        self.lay_out(row(self._boards, figures))

    def opened(self) -> None:
        self._read(None, self._show)

    def _read(self, board: Rules | None, done: Callable[[Report], None]) -> None:
        reading = partial(report, self.main.history, LOCAL_PLAYER, board, today())
        self.main.work.run(reading, done, self.tell)

    def _show(self, report: Report) -> None:
        self._all = [report.overall, *report.presets.values()]
        self._custom = report.custom
        self._boards.addItems(["All boards", *report.presets, *map(describe_rules, report.custom)])
        self._boards.setCurrentRow(0)
        self._boards.setFocus()

    def _choose(self, index: int) -> None:
        """A custom board's figures are read when it is chosen, as there may be many boards."""

        def arrived(found: Report) -> None:
            if self._boards.currentRow() == index:
                self._show_figures(found.overall)

        if index < len(self._all):
            self._show_figures(self._all[index])
        else:
            self._read(self._custom[index - len(self._all)], arrived)

    def _show_figures(self, stats: Stats) -> None:
        self.tell("\n".join(stats.lines) if stats.played else "No finished games yet.")
        self._histogram.show_wins(stats.histogram)
