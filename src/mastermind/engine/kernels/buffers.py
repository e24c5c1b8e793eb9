"""The arrays that kernels work on."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.codes import Codes, Ints
from mastermind.engine.kernels.lanes import LANES, Words, slots
from mastermind.engine.space import Members

# The scratch slots of the partition routine.
BATCH = 8  # candidates that are counted in one pass
HOT_STRIDE = 11  # a slot for each number of hits, 0 to 10
HOT = 0
NUMBER = HOT + 2 * BATCH * HOT_STRIDE  # a sliced number for each lane
COUNTS = NUMBER + 32  # then the sliced size of each part
MAX_KEYS = 66
MAX_BITS = 30


class Table(NamedTuple):
    """Some codes. `masks` has their position features, then their count features, as bit sets."""

    features: Codes
    masks: Ints
    pegs: int
    colors: int
    keys: int


class Guesses(NamedTuple):
    """Guesses in blocks of 512. A block has a slot for each feature, and a last one of zeros."""

    planes: Words
    members: Members

    @classmethod
    def room(cls, table: Table, size: int) -> "Guesses":
        blocks = -(-size // LANES)
        return cls(slots(blocks * (2 * table.pegs * table.colors + 1)), np.zeros(size, np.int32))


class Scratch(NamedTuple):
    """What one thread writes. `sizes[key, lane]` holds the parts of 64 guesses as integers.

    A `Job` reads and writes `flags` while a kernel runs.
    """

    words: Words
    sizes: NDArray[np.int32]
    flags: Ints

    @classmethod
    def new(cls) -> "Scratch":
        sizes = slots(MAX_KEYS * 4).view(np.int32).reshape(MAX_KEYS, 64)
        return cls(slots(COUNTS + MAX_KEYS * MAX_BITS), sizes, np.zeros(2, np.int64))
