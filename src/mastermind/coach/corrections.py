"""A correction gives some rows new scores, so that a code fits again."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from mastermind.engine.budget import Budget, OverBudget
from mastermind.engine.remaining import Remaining
from mastermind.game.board import Board, Turn
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score, score
from mastermind.game.wording import count, describe_score, listing

TRIED_PER_SET = 30


class Change(NamedTuple):
    row: int
    score: Score


@dataclass(frozen=True, slots=True)
class Correction:
    """Gives some rows new scores. In a `swap`, each has its exact and near exchanged.

    `distance` is how many marks change, and `remaining` is how many codes then fit.
    """

    changes: tuple[Change, ...]
    distance: int
    remaining: int
    swap: bool = False

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(row for row, _ in self.changes)

    def sentence(self, rules: Rules) -> str:
        """Offer this correction, in the player's marks."""
        left = f"({count(self.remaining, 'code')} left)"
        changes = "; ".join(
            f"row {row} is {describe_score(new, rules)}" for row, new in self.changes
        )
        if not self.swap:
            return f"{changes[0].upper()}{changes[1:]} {left}"
        where = " in every row" if len(self.changes) > 1 else f": {changes}"
        marks = listing(rules.marks[:2] or ("black", "white"))
        return f"You may have swapped {marks}{where} {left}"


def swap_of(board: Board, rows: Sequence[int], budget: Budget) -> Correction | None:
    """Exchange exact and near in these rows of a contradictory board, if a code then fits."""
    scores = [turn.score for turn in board.turns]
    for row in rows:
        scores[row - 1] = Score(scores[row - 1].near, scores[row - 1].exact)
    changes, distance, after = _rescored(board, scores)
    remaining = budget.count(after).count if changes else 0
    return Correction(changes, distance, remaining, swap=True) if remaining else None


def correction_for(board: Board, code: str) -> Correction:
    """Give every row the score that it has against this code."""
    changes, distance, after = _rescored(board, [score(code, turn.guess) for turn in board.turns])
    return Correction(changes, distance, Remaining(after).count)


def corrections_of(board: Board, rows: Sequence[int], budget: Budget) -> list[Correction]:
    """Find new scores for these rows that fit the other rows, the smallest change first.

    Past the budget it returns those that it has found, which may be none.
    """

    def extend(known: Board, so_far: Correction) -> Iterator[Correction]:
        if len(so_far.changes) == len(rows):
            yield so_far
            return
        row = rows[len(so_far.changes)]
        guess, given = board.turns[row - 1]
        parts = budget.count(known, queries=1).parts(guess)
        for new in sorted(parts, key=lambda new: _distance(given, new)):
            distance = so_far.distance + _distance(given, new)
            longer = Correction((*so_far.changes, Change(row, new)), distance, parts[new])
            if not found or len(rows) == 1 or distance <= min(each.distance for each in found):
                yield from extend(known.add(guess, new), longer)

    found: list[Correction] = []
    others = board.only(row for row in board.rows if row not in rows)
    with suppress(OverBudget):
        for correction in islice(extend(others, Correction((), 0, 0)), TRIED_PER_SET):
            found.append(correction)
    return sorted(found, key=lambda each: (each.distance, -each.remaining))


def _rescored(board: Board, scores: Sequence[Score]) -> tuple[tuple[Change, ...], int, Board]:
    """Return the changes that give the rows these scores, their distance, and the new board."""
    rows = list(zip(board.rows, board.turns, scores, strict=True))
    return (
        tuple(Change(row, new) for row, turn, new in rows if new != turn.score),
        sum(_distance(turn.score, new) for _, turn, new in rows),
        replace(board, turns=tuple(Turn(turn.guess, new) for _, turn, new in rows)),
    )


def _distance(a: Score, b: Score) -> int:
    """Count the marks that must be added, removed or swapped to turn one score into the other."""
    return max(abs(a.exact - b.exact), abs(a.near - b.near), abs(sum(a) - sum(b)))
