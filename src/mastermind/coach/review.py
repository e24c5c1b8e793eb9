"""A review rates a game guess by guess. docs/coach.md gives the formulas."""

import math
from collections.abc import Iterator
from functools import lru_cache

from mastermind.coach.explanations import explain, marks
from mastermind.coach.ratings import Rated, known_secret
from mastermind.engine.position import shared_position
from mastermind.engine.solvers import DEFAULT_SOLVER, find_strategy
from mastermind.engine.strategies import cached_choice
from mastermind.game.board import Board, Turn
from mastermind.game.scoring import Score


def review(board: Board, secret: str | None) -> Iterator[Rated]:
    """Yield each row as soon as it is rated, and stop at one that contradicts the earlier rows."""
    secret = known_secret(board, secret)
    for done, turn in enumerate(board.turns):
        if rated := rate(board.upto(done), turn, secret):
            yield rated
        else:
            return


@lru_cache(maxsize=1024)
def rate(board_before: Board, turn: Turn, secret: str | None) -> Rated | None:
    """Rate the row that follows `board_before`. Return None if it contradicts the earlier rows."""
    position = shared_position(board_before)
    parts = position.partition(turn.guess)
    if turn.score not in parts:
        return None
    best, sampled = cached_choice(find_strategy(DEFAULT_SOLVER), board_before)
    value, ideal = 1 / position.value(turn.guess).total, 1 / position.value(best).total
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
