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
    """Lists every way to fill one half of the positions, in order, with the number of its bag.

    `columns` is `codes` transposed, and `counts[colour, bag]` is how often a bag has a colour.
    """

    positions: slice
    codes: Codes
    columns: Codes
    bags: Indices
    counts: Codes

    def exact(self, guess: Codes, members: Indices) -> Codes:
        """Count the exact hits of `guess` on each of these half codes."""
        pegs = guess[self.positions, None]
        if len(members) * 16 < len(self.codes):  # comparing is much quicker than gathering
            return _matches(self.columns.take(members, axis=1), pegs)
        return _matches(self.columns, pegs).take(members)

    def having(self, position: int, color: int, members: Indices, has: bool = True) -> Indices:
        """Keep the half codes with which the whole code `has` this colour there, or lacks it."""
        if not self.positions.start <= position < self.positions.stop:
            return members
        colors = self.columns[position - self.positions.start, members]
        found: Indices = members[(colors == color) == has]
        return found


def _matches(columns: Codes, pegs: Codes) -> Codes:
    found: Codes = (columns == pegs).view(np.uint8).sum(axis=0, dtype=np.uint8)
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
        found = np.zeros(self.counts.shape[1], np.uint8)
        pegs = guess.tolist()
        for peg, color in enumerate(pegs):
            if color < len(self.counts):  # a blank hits nothing
                found += (self.counts[color] > pegs[:peg].count(color)).view(np.uint8)
        return found


@lru_cache(maxsize=4)
def halves(pegs: int, colors: int, repeats: bool) -> Halves:
    shifts = 4 * np.arange(colors, dtype=np.int64)
    contents = [np.zeros(1, np.int64)]  # contents[size][bag], with 4 bits a colour
    grown = []  # grown[size][bag, colour] is the bag with one more peg
    for _ in range(pegs):
        larger, numbers = np.unique(contents[-1][:, None] + (1 << shifts), return_inverse=True)
        contents.append(larger)
        grown.append(numbers.reshape(-1, colors).astype(np.int32))

    def counts(size: int) -> Codes:
        return (contents[size] >> shifts[:, None] & 15).astype(np.uint8)

    def half(positions: slice) -> Half:
        codes = list_codes(positions.stop - positions.start, colors, repeats)
        bags = np.zeros(len(codes), np.intp)
        for size, column in enumerate(codes.T):
            bags = grown[size][bags, column].astype(np.intp)
        return Half(positions, codes, np.ascontiguousarray(codes.T), bags, counts(codes.shape[1]))

    middle = pegs // 2
    joined = np.arange(len(contents[middle]), dtype=np.int32)[:, None]
    for size in range(pegs - middle):  # the right bags grow by a peg, each from one smaller bag
        smaller, color = np.divmod(np.unique(grown[size], return_index=True)[1], colors)
        joined = grown[middle + size][joined.take(smaller, axis=1), color]
    return Halves(half(slice(0, middle)), half(slice(middle, pegs)), joined, counts(pegs))
