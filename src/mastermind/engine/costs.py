"""A cost is the one number that searches minimise: first the codes lost, and then the guesses.

A code is lost if the turns left do not break it. It still counts every guess that is made at it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mastermind.engine.codes import Ints, key_count

LOSS = 2**36  # the cost of a lost code, which is more than any total of guesses
NO_LIMIT = 2**62  # more than any cost


class Solved(NamedTuple):
    """Holds a set's lowest cost and a guess that reaches it, or just a lower bound and -1."""

    cost: int
    guess: int


def least_costs(pegs: int, turns: int, largest: int) -> Ints:
    """Return, for each size up to at least `largest`, a cost that no set of that size beats.

    It is exact for up to two codes, and for up to one turn.
    """
    return _least_costs(pegs, min(turns, largest), 1 << max(largest.bit_length(), 6))


@lru_cache(maxsize=64)
def _least_costs(pegs: int, turns: int, length: int) -> Ints:
    """One code falls to the first guess, and one to the next guess after each score, and so on."""
    sizes, costs, broken = np.arange(length, dtype=np.int64), np.zeros(length, np.int64), 0
    for _ in range(turns):
        costs += np.maximum(sizes - broken, 0)
        broken = min(length, 1 + broken * max(1, key_count(pegs) - 2))
    return costs + LOSS * np.maximum(sizes - broken, 0)
