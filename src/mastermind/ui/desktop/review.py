"""A finished game, rated row by row as the figures come in."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from mastermind.game import wording
from mastermind.game.views import View
from mastermind.session import api_types
from mastermind.session.game import Game
from mastermind.ui.desktop import thinking
from mastermind.ui.desktop.board import BoardList
from mastermind.ui.desktop.controls import button, column, label, row
from mastermind.ui.desktop.screen import Desk, Screen
from mastermind.ui.desktop.table import Offer

METER = 10


class ReviewScreen(Screen):
    def __init__(self, desk: Desk, game: Game, view: View, offers: Sequence[Offer]) -> None:
        super().__init__(desk, f"Review of {view.name[:24]}" if view.name != "You" else "Review")
        self._view, self._board = view, BoardList("The board")
        self.ratings = QListWidget()
        self.ratings.setWordWrap(True)
        self.ratings.setSpacing(6)
        self.ratings.setAccessibleName("Each guess, rated")
        self.ratings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.ratings.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        others = [
            (f"Review {each.name[:24]}", self.opener(desk, game, offers, each))
            for each in game.views_of(game.owner)
            if each.seat != view.seat
        ]
        actions = row(label(wording.REVIEW_KEY), *(button(*offer) for offer in (*others, *offers)))
        actions.setStretch(0, 1)
        self.lay_out(body := column(row(self._board, self.ratings), self.message, actions))
        body.setStretch(0, 1)
        self._board.show_view(view, view.secret, None, ())

    @classmethod
    def opener(
        cls, desk: Desk, game: Game, offers: Sequence[Offer], view: View | None = None
    ) -> Callable[[], None]:
        return lambda: desk.show(cls(desk, game, view or game.views_of(game.owner)[0], offers))

    def opened(self) -> None:
        self.ratings.setFocus()
        self.tell("Rating the guesses...")
        self._rate(1)

    def _rate(self, rows: int) -> None:
        rating = partial(thinking.review, self._view.board.upto(rows), self._view.secret)
        self.desk.work.think(rating, partial(self._rated, rows), self.tell)

    def _rated(self, rows: int, review: api_types.Review) -> None:
        turns = review["turns"]
        if len(turns) == rows:
            self.ratings.addItem(_text(turns[-1]))
            self.ratings.item(rows - 1).setData(
                Qt.ItemDataRole.AccessibleTextRole, turns[-1]["sentence"]
            )
            self._board.show_view(
                self._view, self._view.secret, None, [t["remaining"] for t in turns]
            )
        if len(turns) == rows < len(self._view.turns):
            self._rate(rows + 1)
        else:
            self.tell(review["summary"])


def _text(turn: api_types.Rated) -> str:
    def meter(value: int) -> str:
        return ("■" * round(value / METER)).ljust(METER, "·")

    engine = "the same" if turn["best"] == turn["guess"] else turn["best"]
    return (
        f"GUESS {turn['turn']}: {turn['guess']}   Engine: {engine}\n"
        f"Skill {meter(turn['skill'])} {'~' * turn['estimate']}{turn['skill']:<4} "
        f"Luck {meter(turn['luck'])} {turn['luck']}\n{turn['explanation'] or ''}"
    ).strip()
