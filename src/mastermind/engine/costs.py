"""A cost is the one number that searches minimise: first the codes lost, and then the guesses.

A code is lost if the turns left do not break it. It still counts every guess that is made at it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mastermind.engine.codes import Ints, key_count

LOSS = 2**44  # the cost of a lost code, which is more than any total of guesses
NO_LIMIT = 2**62  # more than any cost


class Solved(NamedTuple):
    """Holds a set's lowest cost and a guess that reaches it, or just a lower bound and -1."""

    cost: int
    guess: int


def least_cost(pegs: int, turns: int, size: int) -> int:
    """Return a cost that no set of this size beats. It is exact up to two codes, or one turn.

    One code falls to the first guess, one to the next guess after each score, and so on.
    """
    cost, broken = 0, 0
    for _ in range(turns):
        if broken >= size:
            break
        cost += size - broken
        broken = 1 + broken * max(1, key_count(pegs) - 2)
    return cost + LOSS * max(0, size - broken)


def least_costs(pegs: int, turns: int, largest: int) -> Ints:
    """Tabulate `least_cost` for each size, up to at least `largest`."""
    return _least_costs(pegs, min(turns, largest), 1 << max(largest.bit_length(), 6))


@lru_cache(maxsize=64)
def _least_costs(pegs: int, turns: int, length: int) -> Ints:
    return np.array([least_cost(pegs, turns, size) for size in range(length)], np.int64)
