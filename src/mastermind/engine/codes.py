"""The engine holds codes as arrays, with a row of colour numbers, from 0, for each code.

A *feature* is a yes-or-no fact about a code. There is one for each position and colour, and one for
each colour and count ("at least 2 reds"). A code has `pegs` features of each kind. Two codes share
a position feature for each exact hit, and a count feature for each hit, exact or near.

A *key* is the index of a score in `SCORES`. The win has the highest key of its board.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.game.rules import MAX_PEGS, Rules
from mastermind.game.scoring import Score

Codes: TypeAlias = NDArray[np.uint8]
Ints: TypeAlias = NDArray[np.int64]
Indices: TypeAlias = NDArray[np.intp]  # NumPy's default integer, of only 32 bits in a browser

SCORES = [Score(exact, hits - exact) for hits in range(MAX_PEGS + 1) for exact in range(hits + 1)]
FIRST_KEY = np.array([SCORES.index(Score(0, hits)) for hits in range(MAX_PEGS + 1)], np.uint8)


def key_count(pegs: int) -> int:
    return (pegs + 1) * (pegs + 2) // 2


def encode(rules: Rules, texts: Iterable[str]) -> Codes:
    symbols = np.frombuffer("".join(texts).encode(), np.uint8).reshape(-1, rules.pegs)
    return symbols - np.uint8(ord(rules.alphabet[0]))


def decode(rules: Rules, code: Codes) -> str:
    return (code + np.uint8(ord(rules.alphabet[0]))).tobytes().decode()


def sort_keys(codes: Codes) -> Ints:
    """Return a number for each code that sorts as the code does."""
    number = np.zeros(len(codes), np.int64)
    for column in codes.T:
        number = number << 4 | column
    return number


def list_codes(pegs: int, colors: int, repeats: bool) -> Codes:
    """List every code of this shape, in ascending order."""
    codes = np.zeros((1, 0), np.uint8)
    for peg in range(pegs):
        longer = np.empty((len(codes), colors, peg + 1), np.uint8)
        longer[:, :, :peg] = codes[:, None]
        longer[:, :, peg] = np.arange(colors)
        codes = longer.reshape(-1, peg + 1)
        if not repeats:
            codes = codes[(codes[:, :peg] != codes[:, peg:]).all(axis=1)]
    return codes


def openings(rules: Rules) -> Codes:
    """List the lowest code of each pattern of repeats. Any first guess is equivalent to one."""

    def runs(pegs: int, longest: int) -> Iterator[list[int]]:
        if pegs == 0:
            yield []
        for first in range(min(pegs, longest), 0, -1):
            yield from ([first, *rest] for rest in runs(pegs - first, first))

    patterns = runs(rules.pegs, rules.pegs if rules.repeats else 1)
    rows = [np.repeat(range(len(run)), run) for run in patterns if len(run) <= rules.colors]
    return np.array(sorted(map(tuple, rows)), np.uint8)


def features(codes: Codes, colors: int) -> Codes:
    """Return, for each code, the numbers of its position features and then its count features."""
    pegs = codes.shape[1]
    columns = np.ascontiguousarray(codes.T)
    found = np.empty((2 * pegs, len(codes)), np.uint8)
    for peg, column in enumerate(columns):
        earlier = (columns[:peg] == column).sum(axis=0, dtype=np.uint8)
        found[peg] = column + peg * colors
        found[pegs + peg] = column + (earlier + pegs) * colors
    return np.ascontiguousarray(found.T)


def score_keys(guess: Codes, codes: Codes) -> Codes:
    """Score one guess against each code, and return the keys of the scores."""
    columns = np.ascontiguousarray(codes.T)
    exact = (columns == guess[:, None]).sum(axis=0, dtype=np.uint8)
    hits = np.zeros(len(codes), np.uint8)
    pegs = guess.tolist()
    for color in set(pegs):
        hits += np.minimum((columns == color).sum(axis=0, dtype=np.uint8), pegs.count(color))
    found: Codes = FIRST_KEY[hits] + exact
    return found
