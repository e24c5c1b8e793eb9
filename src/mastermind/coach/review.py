"""A review rates a game guess by guess, against the best play. docs/coach.md has the formulas."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from mastermind.coach.explanations import explain, marks
from mastermind.coach.lessons import lessons
from mastermind.coach.ratings import Part, Rated, as_played, known_secret
from mastermind.engine.position import shared_position
from mastermind.engine.value import Value
from mastermind.game.board import Board, Turn
from mastermind.game.errors import InvalidCode
from mastermind.game.scoring import Score


def review(board: Board, secret: str | None = None) -> Iterator[Rated]:
    """Rate each row of a board, in order. A row is worked out when the iterator reaches it.

    The rows end early at one whose score contradicts those before it. The `secret` changes no
    rating, and only adds each row's `marks` and `explanation`; a solved board needs none. Raises
    `InvalidCode` for a secret that does not fit the board.
    """
    if secret is not None and not board.fits(board.rules.check_secret(secret)):
        written = board.rules.spell(secret)
        raise InvalidCode(f"The secret cannot be {written}: it does not fit the board.")
    board, secret = as_played(board), known_secret(board, secret)
    rows = (rate(board.upto(done), turn, secret) for done, turn in enumerate(board.turns))
    return filter(None, takewhile(bool, rows))


@lru_cache(maxsize=1024)
def rate(board_before: Board, turn: Turn, secret: str | None, hinted: bool = False) -> Rated | None:
    """Rate the row that follows `board_before`. Return None if it contradicts the earlier rows."""
    position = shared_position(board_before)
    parts = position.partition(turn.guess)
    if turn.score not in parts:
        return None
    engine = position.value()
    played = engine if engine.guess == turn.guess else position.value(turn.guess)
    is_allowed = not board_before.rules.strict or board_before.fits(turn.guess)
    if not is_allowed and played.rank < engine.rank:  # it is no merit to break the rule
        played = replace(played, total=engine.total, lost=engine.lost)
    best = played if is_allowed and played.rank <= engine.rank else engine
    best_parts = parts if best is played else position.partition(best.guess)
    scores = sorted(parts.keys() | best_parts.keys())
    row = Rated(
        turn=len(board_before.turns) + 1,
        guess=turn.guess,
        exact=turn.score.exact,
        near=turn.score.near,
        before=position.count,
        remaining=parts[turn.score],
        skill=_skill(played, best, position.count),
        luck=_luck(parts, turn.score, position.rules.pegs),
        best=best.guess,
        cost=max(0, played.total - best.total) / position.count,
        forfeited=played.lost - best.lost,
        estimate=not (played.proved and engine.proved),
        hinted=hinted,
        parts=tuple(Part(*score, parts.get(score, 0)) for score in scores),
        best_parts=tuple(Part(*score, best_parts.get(score, 0)) for score in scores),
        lessons=(),
        marks=tuple(marks(secret, turn.guess)) if secret else (),
        explanation=explain(board_before.rules, secret, turn.guess) if secret else None,
        rules=board_before.rules,
    )
    return replace(row, lessons=tuple(lessons(board_before, row, played, best)))


def _skill(played: Value, best: Value, codes: int) -> int:
    """Return 100 x (1 - cost) x the share of the winnable codes that are still won.

    It is rounded down, in whole numbers, so that any loss at all brings it below 100. A code that
    is given up adds a guess to the cost, since the attempt limit cut its game short.
    """
    wasted = min(max(0, played.total - best.total) + played.lost - best.lost, codes)
    return 100 * (codes - wasted) * (codes - played.lost) // (codes * (codes - best.lost))


def _luck(parts: dict[Score, int], given: Score, pegs: int) -> int:
    """Return the percentage of the secrets that would have left more codes; ties count half."""
    after = {score: size if score.exact < pegs else 0 for score, size in parts.items()}
    worse = sum(parts[score] for score in parts if after[score] > after[given])
    equal = sum(parts[score] for score in parts if after[score] == after[given])
    return round(100 * (worse + equal / 2) / sum(parts.values()))
