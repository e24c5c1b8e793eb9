"""These tables treat a code as two halves, so that the codes of a board need never be listed.

A *bag* is a multiset of colours: a code without its order. Exact hits add up across the halves. The
total of exact and near hits depends only on the bag of the whole code, which the bags of the halves
determine.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.codes import Codes, Indices, list_codes


@dataclass(frozen=True, slots=True)
class Half:
    """Lists every way to fill one half of the positions, in order, with the number of its bag."""

    positions: slice
    codes: Codes
    bags: Indices

    def exact(self, guess: Codes) -> Indices:
        """Count the exact hits of `guess` on each half code."""
        found = np.zeros(len(self.codes), np.intp)
        for column, color in zip(self.codes.T, guess[self.positions], strict=True):
            found += column == color
        return found


@dataclass(frozen=True, slots=True)
class Halves:
    """Holds both halves of a board's codes, and how their bags combine.

    `joined[a, b]` is the whole bag made of two half bags, and `counts[colour, bag]` is how often a
    whole bag has a colour.
    """

    left: Half
    right: Half
    joined: NDArray[np.int32]
    counts: Codes

    def hits(self, guess: Codes) -> Codes:
        """Count the exact plus the near hits of `guess` on each whole bag."""
        wanted = np.bincount(guess, minlength=len(self.counts)).astype(np.uint8)
        found: Codes = np.minimum(self.counts, wanted[:, None]).sum(axis=0, dtype=np.uint8)
        return found


@lru_cache(maxsize=4)
def halves(pegs: int, colors: int, repeats: bool) -> Halves:
    shifts = 4 * np.arange(colors, dtype=np.int64)
    contents = np.zeros(1, np.int64)  # of each bag of the current size, 4 bits a colour
    grown = []  # grown[size][bag, colour] is the bag with one more peg
    for _ in range(pegs):
        contents, numbers = np.unique(contents[:, None] + (1 << shifts), return_inverse=True)
        grown.append(numbers.reshape(-1, colors).astype(np.int32))

    def half(positions: slice) -> Half:
        codes = list_codes(positions.stop - positions.start, colors, repeats)
        bags = np.zeros(len(codes), np.intp)
        for size, column in enumerate(codes.T):
            bags = grown[size][bags, column].astype(np.intp)
        return Half(positions, codes, bags)

    middle = pegs // 2
    left, right = half(slice(0, middle)), half(slice(middle, pegs))
    samples = np.zeros((right.bags.max() + 1, pegs - middle), np.uint8)
    samples[right.bags] = right.codes
    joined = np.arange(left.bags.max() + 1, dtype=np.int32)[:, None]
    for size, column in enumerate(samples.T, middle):
        joined = grown[size].take(joined * colors + column)
    return Halves(left, right, joined, (contents >> shifts[:, None] & 15).astype(np.uint8))
