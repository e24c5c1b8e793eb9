"""A budget ends a long search. It counts work, not time, so that results repeat."""

from mastermind.engine.remaining import Remaining
from mastermind.game.board import Board


class OverBudget(Exception):
    """Unwinds a search whose work is used up."""


class Budget:
    """Holds the work that is left, in the units of the search that spends it."""

    def __init__(self, work: int) -> None:
        self.left = work

    def spend(self, work: int) -> None:
        """Pay for some work, or raise `OverBudget` if there is not enough left."""
        self.left -= work
        if self.left < 0:
            raise OverBudget

    def count(self, board: Board, queries: int = 0) -> Remaining:
        """Find the codes that fit, and pay for that and for some questions about them.

        The board that uses the budget up is still counted. The next one raises `OverBudget`.
        """
        if self.left <= 0:
            raise OverBudget
        found = Remaining(board)
        self.left -= found.work + queries * found.query_work
        return found
