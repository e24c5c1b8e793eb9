"""The memo remembers the bounds and the best guesses that the search has found for sets.

An entry keeps its whole set, so a hash collision can never make an answer wrong.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.codes import Ints
from mastermind.engine.kernels.jit import inline
from mastermind.engine.space import Members

# The columns of an entry.
CHECK = 0  # hash bits
START = 1  # of the set in `Memo.sets`
SIZE = 2  # 0 in a free entry
TURNS = 3  # the guesses allowed
FLOOR = 4  # no guess has a lower bound from the sizes of its parts
LOWER = 5  # the best bound proved; the total itself once `GUESS` is known
GUESS = 6  # the best guess, or -1
COLUMNS = 8

CODES_PER_ENTRY = 24


class Memo(NamedTuple):
    """Holds an open-addressing hash table of `mask + 1` entries, and spare ones for when it fills.

    `used` counts the entries, and the codes in `sets`.
    """

    entries: NDArray[np.int32]
    sets: Members
    used: Ints
    mask: int

    @classmethod
    def new(cls, bits: int, spare: int) -> "Memo":
        entries = np.zeros(((1 << bits) + spare, COLUMNS), np.int32)
        sets = np.empty(CODES_PER_ENTRY << bits, np.int32)
        return cls(entries, sets, np.zeros(2, np.int64), (1 << bits) - 1)


@inline
def _holds(memo: Memo, entry: int, members: Members) -> bool:
    differ, start = 0, memo.entries[entry, START]
    for place in range(len(members)):
        differ |= memo.sets[np.uint32(start + place)] ^ members[place]
    return differ == 0


@inline
def find(memo: Memo, members: Members, turns: int, spare: int) -> tuple[int, bool]:
    """Return the entry of this set, and whether it is new. A full table gives entry `spare`."""
    size, mixed = len(members), turns
    for code in members:
        mixed = (mixed + code) * 0x2545F4914F6CDD1D
        mixed ^= mixed >> 29
    entries, entry, check = memo.entries, mixed >> 32 & memo.mask, mixed & 0x7FFFFFFF
    while entries[entry, SIZE]:
        alike = entries[entry, CHECK] == check and entries[entry, SIZE] == size
        if alike and entries[entry, TURNS] == turns and _holds(memo, entry, members):
            return entry, False
        entry = (entry + 1) & memo.mask
    start = memo.used[1]
    if memo.used[0] * 4 > memo.mask * 3 or start + size > len(memo.sets):
        return memo.mask + 1 + spare, True
    for place in range(size):
        memo.sets[start + place] = members[place]
    memo.used[0] += 1
    memo.used[1] += size
    entries[entry, CHECK], entries[entry, START] = check, start
    entries[entry, SIZE], entries[entry, TURNS] = size, turns
    return entry, True
