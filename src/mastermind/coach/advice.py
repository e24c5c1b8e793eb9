"""Advice gives the engine's next guess, and says what that guess achieves."""

from dataclasses import dataclass

from mastermind.engine.background import choice_without_compiling
from mastermind.engine.position import shared_position
from mastermind.engine.solvers import DEFAULT_SOLVER, find_strategy
from mastermind.engine.strategies import Choice, cached_choice
from mastermind.game.board import Board
from mastermind.game.rules import Rules
from mastermind.game.wording import count

LISTED_UP_TO = 20
ESTIMATE_NOTE = "The guess is an estimate, chosen from a sample."


@dataclass(frozen=True, slots=True)
class Advice:
    """Describes a suggested guess, which is `possible` if it could be the code.

    `remaining` codes are left now, and at most `worst` after it. `codes` lists them if they are
    few.
    """

    guess: str
    possible: bool
    remaining: int
    worst: int
    sampled: bool
    codes: tuple[str, ...]
    rules: Rules

    @property
    def sentence(self) -> str:
        guess = self.rules.spell(self.guess)
        if self.remaining == 1:
            return f"Only one code is left: {guess}."
        kind = (
            "It could be the code" if self.possible else "It is a probe, which cannot be the code"
        )
        return (
            f"Try {guess}: {count(self.remaining, 'code')} left now, "
            f"and at most {self.worst:,} after it. {kind}."
        )

    @property
    def hint_sentence(self) -> str:
        """The sentence, with a note if the guess came from a sample. `solve` has its own note."""
        return f"{self.sentence} {ESTIMATE_NOTE}" if self.sampled else self.sentence


def advise(board: Board, solver: str = DEFAULT_SOLVER) -> Advice:
    """Ask a solver for its guess. Raises `NoCodeFits` if the rows contradict each other."""
    return _describe(cached_choice(find_strategy(solver), board), board)


def advise_without_compiling(board: Board) -> Advice:
    """Advise as the default solver does, but by a smaller search if its kernels are not ready."""
    return _describe(choice_without_compiling(find_strategy(DEFAULT_SOLVER), board), board)


def _describe(choice: Choice, board: Board) -> Advice:
    guess, sampled = choice
    position = shared_position(board)
    codes = tuple(position.remaining.texts()) if position.count <= LISTED_UP_TO else ()
    worst = max(position.partition(guess).values())
    return Advice(guess, board.fits(guess), position.count, worst, sampled, codes, board.rules)
