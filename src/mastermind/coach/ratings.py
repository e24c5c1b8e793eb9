"""The ratings of a review, and what they add up to. This module loads no NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from mastermind.coach.explanations import Mark
from mastermind.game.board import Board
from mastermind.game.scoring import Score
from mastermind.game.wording import count, describe_score

NOTICEABLE = 0.005  # guesses; a smaller cost would be shown as 0.00


@dataclass(frozen=True, slots=True)
class Rated:
    """Holds the rating of one row. `cost` is in expected guesses, against the engine's `best`.

    The counts and the luck are exact. With `estimate`, `best` was chosen from a sample, so the
    skill and the cost are estimates. `marks` and `explanation` need the secret.
    """

    turn: int
    guess: str
    exact: int
    near: int
    before: int
    remaining: int
    skill: int
    luck: int
    best: str
    cost: float
    estimate: bool
    marks: tuple[Mark, ...]
    explanation: str | None

    @property
    def sentence(self) -> str:
        engine = "the same" if self.best == self.guess else self.best
        about = "about " if self.estimate else ""
        return (
            f"Guess {self.turn}: {self.guess}, {describe_score(Score(self.exact, self.near))}. "
            f"{count(self.remaining, 'code')} left. "
            f"Skill {about}{self.skill}, luck {self.luck}. "
            f"The engine would play {engine}."
        )


def known_secret(board: Board, secret: str | None) -> str | None:
    """Return the secret as it was given, or else as a won board shows it."""
    if secret is None and board.solved and board.fits(board.turns[-1].guess):
        return board.turns[-1].guess
    return secret


def costliest(rows: Sequence[Rated]) -> Rated | None:
    """Return the row that lost the most against the engine, or None if no loss would show."""
    worst = max(rows, key=lambda row: row.cost, default=None)
    return worst if worst and worst.cost >= NOTICEABLE else None


def summary(rows: Sequence[Rated]) -> str:
    if not rows:
        return "There are no guesses to review."
    about = "about " if any(row.estimate for row in rows) else ""
    skill, luck = fmean(row.skill for row in rows), fmean(row.luck for row in rows)
    text = f"Over {count(len(rows), 'guess')}: skill {about}{skill:.0f}, luck {luck:.0f}."
    if (worst := costliest(rows)) is None:
        return f"{text} No move cost anything against the engine."
    return (
        f"{text} The costliest move was guess {worst.turn}, {worst.guess}: "
        f"{worst.best} would have saved about {worst.cost:.2f} guesses."
    )
