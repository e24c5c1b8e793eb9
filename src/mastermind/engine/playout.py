"""A play-out estimates a cost, by breaking every code of a set with guesses that look good.

Its result is the cost of a real strategy, so it is never below the true cost.
"""

from collections.abc import Sequence

import numpy as np

from mastermind.engine.costs import NO_LIMIT, least_cost
from mastermind.engine.metrics import Metric, estimate_metric
from mastermind.engine.space import Members, Space
from mastermind.game.board import Peg

LEVELS = 2  # how often a play-out scores each candidate against every guess
CODES_PER_SCAN = 8  # a play-out rates every guess about once for this many candidates
CALL_OVERHEAD = 6000  # the Python overhead of one node, as a number of guesses rated


def affordable(space: type[Space], guesses: int, codes: int) -> int:
    """Return how many play-outs of this many codes the work budget of one move pays for."""
    rating = (guesses + CALL_OVERHEAD) * space.PAIRS_PER_GUESS // CODES_PER_SCAN
    return space.PAIRS_PER_MOVE // (codes * (LEVELS * guesses + rating))


def metric_for(pegs: int, codes: int, turns: int) -> Metric:
    """Return the metric that picks a guess. With two turns left, each part wins just one code."""
    if turns == 2:
        return Metric(-np.arange(codes + 1, dtype=np.int64).clip(max=1), -1, flat=True)
    return estimate_metric(pegs, codes)


class Playout:
    """Plays with the guesses of a space, on sets that these pegs helped to narrow down."""

    def __init__(self, space: Space, revealed: Sequence[Peg] = ()) -> None:
        self._space, self._revealed, self._pegs = space, revealed, space.rules.pegs

    def guess(self, members: Members, played: Sequence[int], turns: int) -> int:
        metric = metric_for(self._pegs, len(members), turns)
        return self._space.choose(members, metric, played, self._revealed)

    def cost(
        self, members: Members, played: Sequence[int], turns: int, enough: int = NO_LIMIT
    ) -> int:
        """Return the cost of a set. Counting stops at `enough`."""
        if len(members) <= 2 or turns <= 1:
            return least_cost(self._pegs, turns, len(members))
        return self.cost_after(self.guess(members, played, turns), members, played, turns, enough)

    def cost_after(
        self,
        guess: int,
        members: Members,
        played: Sequence[int],
        turns: int,
        enough: int = NO_LIMIT,
    ) -> int:
        """Return the cost of a set if `guess` comes first. Counting stops at `enough`."""
        parts = sorted(self._space.split(guess, members).values(), key=len, reverse=True)
        floors = [least_cost(self._pegs, turns - 1, len(part)) for part in parts]
        cost = len(members) + sum(floors)
        for part, floor in zip(parts, floors, strict=True):
            if cost >= enough or len(part) <= 2:
                break
            cost += self.cost(part, [*played, guess], turns - 1, enough - cost + floor) - floor
        return cost
