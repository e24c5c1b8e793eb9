"""This runs the compiled exact search on one set and its subsets, within a budget."""

from collections.abc import Sequence

import numpy as np

from mastermind.engine.budget import Budget, OverBudget
from mastermind.engine.costs import LOSS, NO_LIMIT, Solved
from mastermind.engine.jobs import STOP
from mastermind.engine.kernels.bounds import UNSOLVABLE
from mastermind.engine.kernels.buffers import Probes
from mastermind.engine.kernels.lanes import LANES
from mastermind.engine.kernels.search import UNLIMITED, new_search, solve
from mastermind.engine.kernels.space import CompiledSpace, packed
from mastermind.engine.metrics import Metric, estimate_metric
from mastermind.engine.space import Members
from mastermind.game.board import Peg

SORTING_PAYS_UP_TO = 100_000  # guesses


class KernelSearch:
    """Solves `members`, or any subset of them. The `revealed` pegs helped to narrow them down."""

    def __init__(
        self, space: CompiledSpace, members: Members, budget: Budget, revealed: Sequence[Peg] = ()
    ) -> None:
        self._space, self._budget, self._revealed = space, budget, revealed
        self._search = new_search(
            space.table,
            space.all_guesses,
            estimate_metric(space.rules.pegs, len(members)),
            space.symmetries([]),
            space.rules.repeats,
            possible_only=space.rules.strict,
            memo_bits=2 * len(members).bit_length() + 3,  # a larger one takes time to map in
            probes=_probes(space, members) if len(space.codes) <= SORTING_PAYS_UP_TO else None,
        )

    def solve(
        self, members: Members, played: Sequence[int], turns: int, limit: int = NO_LIMIT
    ) -> Solved:
        """Return the set's lowest cost if that is below `limit`, or else a lower bound.

        The kernel looks only for a way to win every code. If there is none, the bound is `LOSS`.
        """
        search, symmetries = self._search, self._space.symmetries(played, self._revealed)
        search.work_left[0] = self._budget.left
        total, guess = solve(
            search, members, symmetries, min(turns, UNLIMITED), min(limit, UNSOLVABLE)
        )
        self._budget.left = int(search.work_left[0])
        if search.scratch.flags[STOP]:
            raise OverBudget
        return Solved(LOSS, -1) if total >= UNSOLVABLE else Solved(int(total), int(guess))


def _probes(space: CompiledSpace, members: Members) -> Probes:
    parts = space.costs(members, Metric(np.arange(len(members) + 1).clip(max=1), win=2))
    order = np.argsort(-parts.astype(np.int8), kind="stable").astype(np.int32)
    return Probes(packed(space.table, order), parts[order[::LANES]])
