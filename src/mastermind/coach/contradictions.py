"""When no code fits, this finds the rows that may be wrong, and chooses corrections to offer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from mastermind.coach.corrections import Correction, correction_for, corrections_of, swap_of
from mastermind.coach.proofs import needed_rows
from mastermind.engine.budget import Budget, OverBudget
from mastermind.engine.nearest_code import nearest_code
from mastermind.engine.remaining import Remaining
from mastermind.game.board import Board
from mastermind.game.wording import listing, rows_named

MOST_OFFERED = 9
MAX_COUNTS = 600  # boards to count; after that, any set of rows that works will do
SEARCH_WORK = 500_000_000  # for the smallest sets of rows
NEAREST_WORK = 200_000_000  # for a set that works, if that search found none
SWAP_WORK = 150_000_000  # for swaps in one row, on top of what is left
CORRECTION_WORK = 150_000_000  # on top of what the search left


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """Says which rows may be wrong, and offers corrections.

    `suspects` are the rows whose removal alone leaves a code. If there are none, `together` is a
    set of rows whose removal does, and `proved` says whether it is known to be the smallest. Where
    there are suspects, it says whether they are known to be all.
    """

    suspects: tuple[int, ...]
    together: tuple[int, ...]
    corrections: tuple[Correction, ...]
    proved: bool = True
    fewest: int = 1  # it is proved that so many rows are wrong

    @property
    def sentence(self) -> str:
        if self.suspects:
            rows = listing(self.suspects, "or")
            others = "" if self.proved else " Not every other row was checked."
            return f"No code fits these rows. The mistake may be in row {rows}.{others}"
        named = rows_named(self.together)
        if self.proved:
            least = len(self.together)
            return f"No code fits these rows. At least {least} are wrong, such as {named}."
        verb = "are" if self.fewest > 1 else "may be"
        return (
            f"No code fits these rows. Several {verb} wrong, such as {named}. "
            "It is not proved that these are the fewest."
        )


def diagnose(board: Board) -> Diagnosis:
    """Find the likely mistakes on a board that no code fits. Swaps are offered first."""
    budget = Budget(SEARCH_WORK)
    throughout = swap_of(board, board.rows, budget)
    search = _Search(board, budget)
    sets, proved = search.smallest_sets()
    budget.left = max(budget.left, 0) + CORRECTION_WORK
    if sets:
        smallest = _smallest_corrections(board, sets, budget)
    else:
        smallest = [throughout or correction_for(board, nearest_code(board, Budget(NEAREST_WORK)))]
        sets = [smallest[0].rows]
        proved = len(sets[0]) == search.fewest > 1
    suspects = [rows[0] for rows in sets if len(rows) == 1]
    unchecked = () if proved or search.fewest > 1 else search.first_conflict
    singles = _single_swaps(board, [*suspects, *unchecked], Budget(SWAP_WORK + max(budget.left, 0)))
    suspects = sorted({*suspects, *(each.rows[0] for each in singles)})
    offers: dict[object, Correction] = {}
    for each in filter(None, (throughout, *singles, *smallest)):
        offers.setdefault(each.changes, each)
    corrections = tuple(offers.values())[:MOST_OFFERED]
    together = () if suspects else smallest[0].rows
    return Diagnosis(tuple(suspects), together, corrections, proved, search.fewest)


def _single_swaps(board: Board, rows: Sequence[int], budget: Budget) -> list[Correction]:
    """Find the rows, of these, in which a swap alone lets a code fit."""
    found = []
    with suppress(OverBudget):
        for row in dict.fromkeys(rows):
            if swap := swap_of(board, [row], budget):
                found.append(swap)
    return found


def _smallest_corrections(
    board: Board, sets: Sequence[tuple[int, ...]], budget: Budget
) -> list[Correction]:
    """Every set of rows gets its nearest correction before any gets a second."""
    options = [
        each for rows in sets[:MOST_OFFERED] if (each := corrections_of(board, rows, budget))
    ]
    if not options:
        others = board.only(row for row in board.rows if row not in sets[0])
        return [correction_for(board, Remaining(others).lowest())]
    offered = [each[0] for each in options]
    offered += [
        other for each in options for other in each[1:] if other.distance == each[0].distance
    ]
    return sorted(offered[:MOST_OFFERED], key=lambda each: each.distance)


class _Search:
    """Finds the smallest sets of rows whose removal leaves a code.

    A *conflict* is a set of rows that no code fits. Some row of every conflict must be removed, so
    only those rows are tried.
    """

    def __init__(self, board: Board, budget: Budget) -> None:
        self._board = board
        self._fits = cache(lambda rows: not rows or budget.count(board.only(rows)).count > 0)
        self._conflicts: list[list[int]] = []
        self.fewest = 1  # no set of fewer rows will do

    @property
    def first_conflict(self) -> Sequence[int]:
        """Some rows of which one at least is wrong."""
        return self._conflicts[0] if self._conflicts else self._board.rows

    def smallest_sets(self) -> tuple[list[tuple[int, ...]], bool]:
        """Return the sets found within the budget, and whether they are proved to be the smallest.

        Sets of one row are proved only if every one of them was found.
        """
        level: list[tuple[int, ...]] = [()]
        found: list[tuple[int, ...]] = []
        try:
            while True:
                grown = {
                    tuple(sorted({*removed, row}))
                    for removed in level
                    for row in self._conflict(removed)
                }
                level = sorted(grown)
                for removed in level:
                    if len(removed) > 1 and self._counts_made() > MAX_COUNTS:
                        return (found, True) if found else ([self._greedy()], False)
                    if not self._known_conflict(removed) and self._fits(self._without(removed)):
                        found.append(removed)
                if found:
                    return found, True
                self.fewest += 1
                if len(level) + self._counts_made() > MAX_COUNTS:
                    return [self._greedy()], False
        except OverBudget:
            return found, bool(found) and self.fewest > 1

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
