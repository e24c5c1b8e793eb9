"""When no code fits, this finds the rows that may be wrong and the smallest corrections."""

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
MAX_COUNTS = 600  # boards to count; after that, any set of rows that works will do
TRIED_PER_SET = 30


class Change(NamedTuple):
    row: int
    score: Score


@dataclass(frozen=True, slots=True)
class Correction:
    """Gives some rows new scores, so that a code fits again.

    `distance` is how many marks change, and `remaining` is how many codes then fit.
    """

    changes: tuple[Change, ...]
    distance: int
    remaining: int

    @property
    def sentence(self) -> str:
        changes = "; ".join(f"row {row} is {describe_score(new)}" for row, new in self.changes)
        return f"{changes.capitalize()} ({count(self.remaining, 'code')} left)"


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """Says which rows may be wrong, and offers corrections.

    `suspects` are the rows whose removal alone leaves a code. If there are none, `together` is a
    set of rows whose removal does, and `proved` says whether it is known to be the smallest.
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
    """Find the likely mistakes on a board that no code fits."""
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
    """Finds the smallest sets of rows whose removal leaves a code.

    A *conflict* is a set of rows that no code fits. Some row of every conflict must be removed, so
    only those rows are tried.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        self._fits = cache(lambda rows: Position(board.only(rows)).count > 0)
        self._conflicts: list[list[int]] = []

    def smallest_sets(self) -> tuple[list[tuple[int, ...]], bool]:
        """Return the sets found, and whether they are proved to be the smallest."""
        level: list[tuple[int, ...]] = [()]
        while True:
            grown = {
                tuple(sorted({*removed, row}))
                for removed in level
                for row in self._conflict(removed)
            }
            level = sorted(grown)
            found: list[tuple[int, ...]] = []
            for removed in level:
                if len(removed) > 1 and self._counts_made() > MAX_COUNTS:
                    return (found, True) if found else ([self._greedy()], False)
                if not self._known_conflict(removed) and self._fits(self._without(removed)):
                    found.append(removed)
            if found:
                return found, True
            if len(level) + self._counts_made() > MAX_COUNTS:
                return [self._greedy()], False

    def _counts_made(self) -> int:
        return self._fits.cache_info().misses

    def _without(self, removed: Sequence[int]) -> tuple[int, ...]:
        return tuple(row for row in self._board.rows if row not in removed)

    def _known_conflict(self, removed: Sequence[int]) -> list[int] | None:
        return next((rows for rows in self._conflicts if set(rows).isdisjoint(removed)), None)

    def _conflict(self, removed: Sequence[int]) -> list[int]:
        if (rows := self._known_conflict(removed)) is None:
            rows = needed_rows(self._without(removed), lambda some: not self._fits(tuple(some)))
            self._conflicts.append(rows)
        return rows

    def _greedy(self) -> tuple[int, ...]:
        """Return a set that works, by keeping each row that fits those kept before it."""
        kept: tuple[int, ...] = ()
        for row in self._board.rows:
            if self._fits((*kept, row)):
                kept += (row,)
        return self._without(kept)


def _corrections(board: Board, rows: Sequence[int]) -> list[Correction]:
    """Find new scores for these rows that fit the other rows, the smallest change first."""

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
    for correction in islice(extend(others, Correction((), 0, 0)), TRIED_PER_SET):
        found.append(correction)
    return sorted(found, key=lambda each: (each.distance, -each.remaining))


def _distance(a: Score, b: Score) -> int:
    """Count the marks that must be added, removed or swapped to turn one score into the other."""
    return max(abs(a.exact - b.exact), abs(a.near - b.near), abs(sum(a) - sum(b)))
