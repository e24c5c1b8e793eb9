"""When no code fits: which rows may be wrong, and the smallest corrections that would do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

from mastermind.coach.proofs import needed_rows
from mastermind.engine.position import Position
from mastermind.game.board import Board
from mastermind.game.scoring import Score
from mastermind.game.wording import count, describe_score, listing, rows_named

MOST_OFFERED = 9
SEARCH_COUNTS = 600  # of the codes left; past that, the set of rows is not proved the smallest
TRIED_FOR_A_SET = 30


class Change(NamedTuple):
    row: int
    score: Score


@dataclass(frozen=True, slots=True)
class Correction:
    """`distance` is how many marks change, and `remaining` the codes that then fit."""

    changes: tuple[Change, ...]
    distance: int
    remaining: int

    @property
    def sentence(self) -> str:
        changes = "; ".join(f"row {row} is {describe_score(new)}" for row, new in self.changes)
        return f"{changes.capitalize()} ({count(self.remaining, 'code')} left)"


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """`suspects` are the rows whose removal alone leaves a code.

    With none, `together` is a set of rows whose removal does; the smallest, if `proved`.
    """

    suspects: tuple[int, ...]
    together: tuple[int, ...]
    corrections: tuple[Correction, ...]
    proved: bool = True

    @property
    def sentence(self) -> str:
        if self.suspects:
            rows = listing(self.suspects, "or")
            return f"No code fits these rows. The mistake may be in row {rows}."
        least = f"At least {len(self.together)} are wrong" if self.proved else "Several are wrong"
        return f"No code fits these rows. {least}, such as {rows_named(self.together)}."


def diagnose(board: Board) -> Diagnosis:
    """For a board that no code fits."""
    search = _Search(board)
    sets, proved = search.smallest_sets()
    options = [_corrections(board, rows) for rows in sets[:MOST_OFFERED]]
    # Every set gets its nearest correction before any gets a second.
    offered = [each[0] for each in options]
    offered += [
        other for each in options for other in each[1:] if other.distance == each[0].distance
    ]
    corrections = tuple(sorted(offered[:MOST_OFFERED], key=lambda each: each.distance))
    if len(sets[0]) == 1:
        return Diagnosis(tuple(row for (row,) in sets), (), corrections)
    return Diagnosis((), tuple(row for row, _ in corrections[0].changes), corrections, proved)


class _Search:
    """Some row of every conflict must go, so only those rows are tried."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._fits = cache(lambda rows: Position(board.only(rows)).count > 0)
        self._conflicts: list[list[int]] = []

    def smallest_sets(self) -> tuple[list[tuple[int, ...]], bool]:
        level: list[tuple[int, ...]] = [()]
        while True:
            grown = {tuple(sorted({*gone, row})) for gone in level for row in self._conflict(gone)}
            level = sorted(grown)
            found: list[tuple[int, ...]] = []
            for gone in level:
                if len(gone) > 1 and self._spent() > SEARCH_COUNTS:
                    return (found, True) if found else ([self._greedy()], False)
                if not self._known_conflict(gone) and self._fits(self._without(gone)):
                    found.append(gone)
            if found:
                return found, True
            if len(level) + self._spent() > SEARCH_COUNTS:
                return [self._greedy()], False

    def _spent(self) -> int:
        return self._fits.cache_info().misses

    def _without(self, gone: Sequence[int]) -> tuple[int, ...]:
        return tuple(row for row in self._board.rows if row not in gone)

    def _known_conflict(self, gone: Sequence[int]) -> list[int] | None:
        return next((rows for rows in self._conflicts if set(rows).isdisjoint(gone)), None)

    def _conflict(self, gone: Sequence[int]) -> list[int]:
        if (rows := self._known_conflict(gone)) is None:
            rows = needed_rows(self._without(gone), lambda some: not self._fits(tuple(some)))
            self._conflicts.append(rows)
        return rows

    def _greedy(self) -> tuple[int, ...]:
        kept: tuple[int, ...] = ()
        for row in self._board.rows:
            if self._fits((*kept, row)):
                kept += (row,)
        return self._without(kept)


def _corrections(board: Board, rows: Sequence[int]) -> list[Correction]:
    """Scores for these rows that fit the others, nearest first."""

    def extend(known: Board, so_far: Correction) -> Iterator[Correction]:
        if len(so_far.changes) == len(rows):
            yield so_far
            return
        row = rows[len(so_far.changes)]
        guess, given = board.turns[row - 1]
        parts = Position(known).partition(guess)
        for new in sorted(parts, key=lambda new: _distance(given, new)):
            distance = so_far.distance + _distance(given, new)
            longer = Correction((*so_far.changes, Change(row, new)), distance, parts[new])
            if not found or len(rows) == 1 or distance <= min(each.distance for each in found):
                yield from extend(known.add(guess, new), longer)

    found: list[Correction] = []
    others = board.only(row for row in board.rows if row not in rows)
    for correction in islice(extend(others, Correction((), 0, 0)), TRIED_FOR_A_SET):
        found.append(correction)
    return sorted(found, key=lambda each: (each.distance, -each.remaining))


def _distance(a: Score, b: Score) -> int:
    """The marks that must be added, removed or swapped for the other kind."""
    return max(abs(a.exact - b.exact), abs(a.near - b.near), abs(sum(a) - sum(b)))
