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

from mastermind.game.rules import BLANK, MAX_COLORS, MAX_PEGS, Rules
from mastermind.game.scoring import Score

Codes: TypeAlias = NDArray[np.uint8]
Ints: TypeAlias = NDArray[np.int64]
Indices: TypeAlias = NDArray[np.intp]  # NumPy's default integer, of only 32 bits in a browser

SCORES = [Score(exact, hits - exact) for hits in range(MAX_PEGS + 1) for exact in range(hits + 1)]
FIRST_KEY = np.array([SCORES.index(Score(0, hits)) for hits in range(MAX_PEGS + 1)], np.uint8)
_COLORS = bytes(range(MAX_COLORS + 1))


def key_count(pegs: int) -> int:
    return (pegs + 1) * (pegs + 2) // 2


def encode(rules: Rules, texts: Iterable[str]) -> Codes:
    symbols = (rules.alphabet + BLANK).encode()
    numbers = "".join(texts).encode().translate(bytes.maketrans(symbols, _COLORS[: len(symbols)]))
    return np.frombuffer(bytearray(numbers), np.uint8).reshape(-1, rules.pegs)


def decode(rules: Rules, code: Codes) -> str:
    symbols = rules.alphabet + BLANK
    return "".join([symbols[color] for color in code.tolist()])


def sort_keys(codes: Codes) -> Ints:
    """Return a number for each code that sorts as the code does."""
    number = np.zeros(len(codes), np.int64)
    for column in codes.T:
        number = number << 4 | column
    return number


def list_codes(pegs: int, colors: int, repeats: bool, blanks: bool = False) -> Codes:
    """List every code of this shape, in ascending order. A blank may always repeat."""
    codes, choices = np.zeros((1, 0), np.uint8), colors + blanks
    for peg in range(pegs):
        longer = np.empty((len(codes), choices, peg + 1), np.uint8)
        longer[:, :, :peg] = codes[:, None]
        longer[:, :, peg] = np.arange(choices)
        codes = longer.reshape(-1, peg + 1)
        if not repeats:
            is_new = (codes[:, :peg] != codes[:, peg:]).all(axis=1)
            codes = codes[is_new | (codes[:, peg] == colors)]
    return codes


def list_guesses(rules: Rules) -> Codes:
    """List the codes of some rules in ascending order, and after them the guesses with blanks."""
    codes = list_codes(rules.pegs, rules.colors, rules.repeats, rules.blanks)
    if not rules.leading_zero:
        codes = codes[codes[:, 0] > 0]
    return in_order(rules, codes) if rules.blanks else codes


def order_keys(rules: Rules, codes: Codes) -> Ints:
    """Return a number for each guess that sorts as `list_guesses` does."""
    keys = sort_keys(codes)
    if rules.blanks:
        keys |= (codes == rules.colors).any(axis=1).astype(np.int64) << 4 * MAX_PEGS
    return keys


def in_order(rules: Rules, codes: Codes) -> Codes:
    """Sort guesses as `list_guesses` does, and keep each once."""
    found: Codes = codes[np.unique(order_keys(rules, codes), return_index=True)[1]]
    return found


def openings(rules: Rules) -> Codes:
    """List the lowest guess of each pattern. Any first guess that tells anything is like one."""
    rows = [
        row
        for holes in range(rules.pegs if rules.blanks else 1)
        for row in (_patterns if rules.leading_zero else _patterns_after_no_zero)(rules, holes)
    ]
    return in_order(rules, np.array(rows, np.uint8))


def _patterns(rules: Rules, holes: int) -> Iterator[list[int]]:
    for runs in _runs(rules.pegs - holes, rules.pegs if rules.repeats else 1, rules.colors):
        yield [*np.repeat(range(len(runs)), runs), *[rules.colors] * holes]


def _patterns_after_no_zero(rules: Rules, holes: int) -> Iterator[list[int]]:
    """Here the first peg and the colour 0 are unlike the others, so each makes more patterns."""
    filled, longest = rules.pegs - holes, rules.pegs if rules.repeats else 1
    for zeros in range(min(filled, longest) + 1):
        for runs in _runs(filled - zeros, longest, rules.colors - 1):
            for at in range(len(runs)):
                first, *rest = np.repeat(
                    range(1, len(runs) + 1), [runs[at], *runs[:at], *runs[at + 1 :]]
                )
                yield [first, *[0] * zeros, *rest, *[rules.colors] * holes]
            if holes:
                rest = list(np.repeat(range(1, len(runs) + 1), runs))
                yield [rules.colors, *[0] * zeros, *rest, *[rules.colors] * (holes - 1)]


def _runs(pegs: int, longest: int, colors: int) -> Iterator[list[int]]:
    """Yield each way to share the pegs among at most so many colours, the longest run first."""
    if pegs == 0:
        yield []
    for first in range(min(pegs, longest) if colors else 0, 0, -1):
        yield from ([first, *rest] for rest in _runs(pegs - first, first, colors - 1))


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
