"""A review rates a game guess by guess. docs/coach.md gives the formulas."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from mastermind.coach.explanations import Mark, explain, marks
from mastermind.engine.position import shared_position
from mastermind.engine.solvers import DEFAULT_SOLVER, find_strategy
from mastermind.engine.strategies import cached_choice
from mastermind.game.board import Board, Turn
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


def review(board: Board, secret: str | None) -> Iterator[Rated]:
    """Yield each row as soon as it is rated, and stop at one that contradicts the earlier rows."""
    if secret is None and board.solved and board.fits(board.turns[-1].guess):
        secret = board.turns[-1].guess
    for done, turn in enumerate(board.turns):
        if rated := rate(board.upto(done), turn, secret):
            yield rated
        else:
            return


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


@lru_cache(maxsize=1024)
def rate(board_before: Board, turn: Turn, secret: str | None) -> Rated | None:
    """Rate the row that follows `board_before`. Return None if it contradicts the earlier rows."""
    position = shared_position(board_before)
    parts = position.partition(turn.guess)
    if turn.score not in parts:
        return None
    best, sampled = cached_choice(find_strategy(DEFAULT_SOLVER), board_before)
    value, ideal = position.value(turn.guess), position.value(best)
    return Rated(
        turn=len(board_before.turns) + 1,
        guess=turn.guess,
        exact=turn.score.exact,
        near=turn.score.near,
        before=position.count,
        remaining=parts[turn.score],
        skill=100 if value >= ideal else min(99, math.ceil(100 * value / ideal)),
        luck=_luck(parts, turn.score, position.rules.pegs),
        best=best,
        cost=max(0.0, ideal - value) / position.count,
        estimate=sampled,
        marks=tuple(marks(secret, turn.guess)) if secret else (),
        explanation=explain(secret, turn.guess) if secret else None,
    )


def _luck(parts: dict[Score, int], given: Score, pegs: int) -> int:
    """Return the percentage of the secrets that would have left more codes; ties count half."""
    after = {score: size if score.exact < pegs else 0 for score, size in parts.items()}
    worse = sum(parts[score] for score in parts if after[score] > after[given])
    equal = sum(parts[score] for score in parts if after[score] == after[given])
    return round(100 * (worse + equal / 2) / sum(parts.values()))
