"""What each solver minimises over the parts into which a guess splits the codes left.

Costs are whole numbers, so that ties, and so whole strategies, are the same on every machine.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.codes import Ints, key_count

LOG_UNIT = 2**32
GUESS_UNIT = 2**12


class Metric(NamedTuple):
    """A part costs `table[size]`, and the winning part `win`. The table is convex.

    A guess costs the sum over its parts, or with `largest` the greatest.
    It is `flat` if every part that is not empty costs the same.
    """

    table: Ints
    win: int
    largest: bool = False
    flat: bool = False

    def costs(self, sizes: NDArray[np.integer]) -> Ints:
        """The cost of each guess, from `sizes[key, guess]`."""
        each = self.table.take(sizes)
        each[-1] = np.where(sizes[-1], self.win, 0)
        costs: Ints = each.max(axis=0) if self.largest else each.sum(axis=0)
        return costs


def _knuth(sizes: Ints, pegs: int) -> Metric:
    return Metric(sizes, 1, largest=True)


def _parts(sizes: Ints, pegs: int) -> Metric:
    return Metric(-np.sign(sizes), -1, flat=True)


def _expected(sizes: Ints, pegs: int) -> Metric:
    return Metric(sizes**2, 1)


def _entropy(sizes: Ints, pegs: int) -> Metric:
    """A logarithm is the sum of the rounded logarithms of its primes, so that true ties tie."""
    logs = np.zeros_like(sizes)
    rest = sizes.copy()
    for prime in range(2, math.isqrt(len(sizes)) + 1):
        if rest[prime] == 1:
            continue
        power = prime
        while power < len(sizes):
            logs[power::power] += round(math.log2(prime) * LOG_UNIT)
            rest[power::power] //= prime
            power *= prime
    logs += np.rint(np.log2(np.maximum(rest, 1)) * LOG_UNIT).astype(np.int64)
    return Metric(sizes * logs, 0)


def likely_totals(sizes: Sequence[int] | Ints, pegs: int) -> NDArray[np.float64]:
    """The guesses that sets of these sizes are likely to take in all: a fit to solved boards.

    A small part takes 2 guesses a code, less one. Past about as many codes as there are scores,
    each further guess divides it by about twice the square root of that number.
    """
    scores = key_count(pegs) - 1
    crowding = np.maximum(np.subtract(sizes, 2), 0) / (0.8 * scores)
    extra = np.log1p(crowding**2) / math.log(4 * scores)
    totals: NDArray[np.float64] = np.maximum((2 + extra) * sizes - 1, 0)
    return totals


def _estimate(sizes: Ints, pegs: int) -> Metric:
    return Metric(np.rint(likely_totals(sizes, pegs) * GUESS_UNIT).astype(np.int64), 0)


_METRICS: dict[str, Callable[[Ints, int], Metric]] = {
    "knuth": _knuth,
    "parts": _parts,
    "expected": _expected,
    "entropy": _entropy,
    "best": _estimate,
}


def metric(solver: str, pegs: int, codes: int) -> Metric:
    """A solver's metric, for sets of up to this many codes."""
    return _metric(solver, pegs, max(codes.bit_length(), 10))


@lru_cache(maxsize=16)
def _metric(solver: str, pegs: int, bits: int) -> Metric:
    return _METRICS[solver](np.arange(1 << bits), pegs)
