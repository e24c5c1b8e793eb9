"""`best` is the default strategy. Like the others, it imports NumPy only when it runs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mastermind.engine.strategies import QUICK_PAIRS, Choice, Heuristic
from mastermind.game.rules import Rules

if TYPE_CHECKING:
    from mastermind.engine.metrics import Metric
    from mastermind.engine.position import Position


class Best(Heuristic):
    """Plays from a book, or else plays out the most promising guesses within a work budget."""

    has_definition = False

    def metric(self, pegs: int, codes: int) -> Metric:
        from mastermind.engine.metrics import estimate_metric

        return estimate_metric(pegs, codes)

    def choose(self, position: Position) -> Choice:
        from mastermind.engine.books import look_up

        if position.is_last_attempt:  # only a code that fits can still win
            return Choice(position.lowest())
        if guess := look_up(position.board):
            return Choice(guess)
        return super().choose(position)

    def _try_every_guess(self, position: Position) -> str | None:
        from mastermind.engine.lookahead import look_ahead

        return look_ahead(position) if position.pairs <= QUICK_PAIRS else None

    def warm_up_moves(self, rules: Rules) -> None:
        from mastermind.engine.books import book_of

        if book_of(rules) is None:
            super().warm_up_moves(rules)
