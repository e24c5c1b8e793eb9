"""The engine's answers about one position, each a single job with a budget of its own.

They are kept, since a player who tries a guess or steps back asks the same again.
"""

from functools import lru_cache

from mastermind.coach.advice import LISTED_UP_TO
from mastermind.engine.position import shared_position
from mastermind.engine.ranking import leading_guesses
from mastermind.engine.value import Value
from mastermind.game.board import Board
from mastermind.game.scoring import Score


@lru_cache(maxsize=256)
def codes_left(board: Board) -> tuple[int, tuple[str, ...]]:
    """Count the codes left, and list them if they are few."""
    position = shared_position(board)
    return position.count, tuple(position.codes() if 0 < position.count <= LISTED_UP_TO else ())


@lru_cache(maxsize=256)
def leaders(board: Board, top: int) -> tuple[str, ...]:
    """Name the guesses of `Position.best_values`, which are then valued in a job each."""
    return tuple(leading_guesses(shared_position(board), top))


@lru_cache(maxsize=1024)
def value(board: Board, guess: str | None) -> Value:
    return shared_position(board).value(guess)


@lru_cache(maxsize=1024)
def parts(board: Board, guess: str) -> tuple[tuple[Score, int], ...]:
    """Count the codes that give `guess` each score, from the lowest score to the win."""
    return tuple(sorted(shared_position(board).partition(guess).items()))
