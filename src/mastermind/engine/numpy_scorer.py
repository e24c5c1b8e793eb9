"""This scorer rates a pool of guesses in plain NumPy, where the compiled kernels are not at hand.

It is bit-sliced: a 64-bit word holds one yes-or-no fact about 64 candidates. So it is quick even
where NumPy has no vector instructions, as in a browser.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.codes import SCORES, Codes, Ints, features, key_count
from mastermind.engine.guesses import guess_colors
from mastermind.engine.metrics import Metric
from mastermind.game.rules import Rules

Bits: TypeAlias = NDArray[np.uint64]  # sets of candidates: a column is a set, and a row a word

WORD = 64
CHUNK_WORDS = 8192  # in each working array, so that they all stay in the cache


def costs(rules: Rules, guesses: Codes, candidates: Codes, metric: Metric) -> Ints:
    """Return the cost of each guess. The candidates must be distinct."""
    having = _having_each_feature(rules, candidates)
    wanted = features(guesses, guess_colors(rules)).T
    step = max(1, CHUNK_WORDS // len(having))
    found = []
    for start in range(0, len(guesses), step):
        sizes = _part_sizes([having.take(row, axis=1) for row in wanted[:, start : start + step]])
        sizes[0] -= -len(candidates) % WORD  # the last word's spare bits score nothing
        found.append(metric.costs(sizes))
    return np.concatenate(found)


def _having_each_feature(rules: Rules, candidates: Codes) -> Bits:
    """Return, for each feature, the set of the candidates that have it."""
    count = len(candidates)
    has = np.zeros((2 * rules.pegs * guess_colors(rules), count + -count % WORD), bool)
    has[features(candidates, guess_colors(rules)), np.arange(count)[:, None]] = True
    return np.ascontiguousarray(np.packbits(has, axis=1).view(np.uint64).T)


def _part_sizes(sharing: list[Bits]) -> NDArray[np.int32]:
    """Return `sizes[key, guess]`, from the candidates that share each feature of each guess."""
    pegs = len(sharing) // 2
    by_exact, by_hits = _by_count(sharing[:pegs]), _by_count(sharing[pegs:])
    occurs = [bool(exact.any()) for exact in by_exact], [bool(hits.any()) for hits in by_hits]
    sizes = np.zeros((key_count(pegs), sharing[0].shape[1]), np.int32)
    for key, (exact, near) in enumerate(SCORES[: len(sizes)]):
        if occurs[0][exact] and occurs[1][exact + near]:
            part = by_exact[exact] & by_hits[exact + near]
            sizes[key] = np.bitwise_count(part).sum(axis=0, dtype=np.int32)
    return sizes


def _by_count(sets: list[Bits]) -> list[Bits]:
    """Return the candidates that are in exactly 0, 1, 2... of these sets."""
    digits: list[Bits] = []  # of each candidate's count, in binary, the lowest first
    for added, carry in enumerate(sets, 1):
        for place, digit in enumerate(digits):
            digits[place], carry = digit ^ carry, digit & carry
        if added.bit_length() > len(digits):
            digits.append(carry)
    found = [~digits[-1], digits[-1]]  # `found[n]` has the counts whose leading digits spell n
    for place in reversed(range(len(digits) - 1)):
        halves = ~digits[place], digits[place]
        found = [found[n // 2] & halves[n % 2] for n in range((len(sets) >> place) + 1)]
    return found
