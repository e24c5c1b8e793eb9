"""Most-parts as a user of the library writes it, for `peers.py` to time."""

import numpy as np
from numpy.typing import NDArray

import mastermind


@mastermind.part_cost
def most_parts(sizes: NDArray[np.float64]) -> NDArray[np.float64]:
    return -np.sign(sizes)
