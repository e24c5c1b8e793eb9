"""A prover finds the true cost of a set, from a table or by an exact search within a budget."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from mastermind.engine.books.values import has_table, look_up_set
from mastermind.engine.budget import Budget, OverBudget
from mastermind.engine.costs import LOSS, NO_LIMIT, Solved, least_cost
from mastermind.engine.numpy_search import Colors, NumpySearch, Set
from mastermind.engine.position import NUMPY_LISTED_UP_TO, Position, shared_space
from mastermind.engine.space import Members
from mastermind.game.rules import PRESETS

if TYPE_CHECKING:
    from mastermind.engine.kernel_search import KernelSearch

# Work is counted in steps of about 35 ns. A proof is promised on a board with a table, and for up
# to `PROMISED_CODES` on one no larger than `super`. Elsewhere a search is given up sooner, and so
# is one with few turns, since proving that codes are lost is seldom within reach.
PROMISED_WORK = 25_000_000
OTHER_WORK = 4_000_000
PROMISED_CODES = 100
FEW_TURNS = 4
SEARCHED_UP_TO = 200  # codes; a larger set would only use the budget up
NUMPY_PAIRS = 510_000  # of a code and a guess; a promised proof above this takes the kernels


def is_promised(position: Position) -> bool:
    """Tell whether a position is small enough, or in its board's table, to be proved."""
    if has_table(position.rules):
        tabled = look_up_set(position.space, position.members, position.turns_left)
        return position.count <= SEARCHED_UP_TO or tabled is not None
    return position.count <= PROMISED_CODES and position.guesses <= PRESETS["super"].size


def _work_for(position: Position) -> int:
    is_quick = position.turns_left > FEW_TURNS or position.guesses <= PRESETS["classic"].size
    return PROMISED_WORK if is_quick else 2 * OTHER_WORK


class Prover:
    """Solves a position's set, and the sets that follow from it. All share one budget.

    Each method raises `OverBudget` if a proof is out of reach.
    """

    def __init__(self, position: Position, work: int | None = None) -> None:
        self._position, self._is_promised = position, is_promised(position)
        self.budget = Budget(work or (_work_for(position) if self._is_promised else OTHER_WORK))
        self._numpy = NumpySearch(position.space, self.budget, self._tabled)
        self._kernel: KernelSearch | None = None

    def best(self) -> Solved:
        position = self._position
        return self.solve(position.members, position.played, position.turns_left)

    def solve(
        self, members: Members, played: Sequence[int], turns: int, limit: int = NO_LIMIT
    ) -> Solved:
        """Return the set's lowest cost if that is below `limit`, or else a bound of at least it."""
        space, size = self._position.space, len(members)
        if size <= 2 or turns <= 1:
            return Solved(least_cost(space.rules.pegs, turns, size), int(members[0]))
        if tabled := look_up_set(space, members, turns):
            return tabled
        if self.budget.left <= 0 or (size > SEARCHED_UP_TO and turns > 2):
            raise OverBudget
        if turns > 2 and self._needs_kernels(size):
            solved = self._kernel_search().solve(members, played, turns, limit)
            if solved.cost < LOSS or limit <= LOSS:
                return solved
        if len(space.codes) > NUMPY_LISTED_UP_TO:
            raise OverBudget
        return self._numpy.solve(tuple(members.tolist()), turns, limit, self._free_colors(played))

    def _free_colors(self, played: Sequence[int]) -> Colors:
        """List the colours that no guess, revealed peg or rule has told apart."""
        position, rules = self._position, self._position.rules
        told = {peg.symbol for peg in position.board.revealed}.union(
            *map(position.space.text, played)
        )
        colors = range(0 if rules.leading_zero else 1, rules.colors)
        return tuple(color for color in colors if rules.alphabet[color] not in told)

    def _needs_kernels(self, size: int) -> bool:
        """Tell whether a search is worth loading Numba, and perhaps compiling, for."""
        position = self._position
        is_long = self._is_promised and size * position.guesses > NUMPY_PAIRS
        return position.uses_kernels or (is_long and position.may_use_kernels)

    def _kernel_search(self) -> "KernelSearch":
        if self._kernel is None:
            from mastermind.engine.kernel_search import KernelSearch
            from mastermind.engine.kernels.space import CompiledSpace

            position = self._position
            space = shared_space(position.space.rules, True)
            assert isinstance(space, CompiledSpace)
            self._kernel = KernelSearch(
                space, position.members, self.budget, position.board.revealed
            )
        return self._kernel

    def _tabled(self, codes: Set, turns: int) -> Solved | None:
        return look_up_set(self._position.space, np.array(codes, np.int32), turns)
