"""The port through which a program holds the code, as `Solver` is the one for breaking it."""

from typing import Protocol

from mastermind.game.board import Board
from mastermind.game.scoring import Score


class Codemaker(Protocol):
    """Grades the guesses of a match that does not know the secret.

    Its answers are stored as moves, so a replay needs neither the engine nor a network.
    """

    def grade(self, board: Board, guess: str) -> Score:
        """The score of the next guess on this board."""

    def reveal(self, board: Board) -> str | None:
        """The code behind a finished board, unless it is never told."""
