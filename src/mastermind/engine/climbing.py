"""A strong guess on a board too large to try every one: improve a pool of guesses by steps.

Each round rates the pool on the candidates, or on a uniform sample of them, and the next pool is
the neighbours of its best guesses. The draws are seeded, so a board always gets the same guess.
"""

from itertools import combinations

import numpy as np

from mastermind.engine.codes import Codes, openings, values
from mastermind.engine.kernels.space import costs
from mastermind.engine.metrics import metric
from mastermind.engine.position import shared_position
from mastermind.engine.remaining import Remaining
from mastermind.game.board import Board
from mastermind.game.rules import Rules

SAMPLE = 16_000  # candidates
ROUNDS = 5
PAIRS_A_ROUND = 110_000_000
LARGEST_POOL = 16_000


def climb(solver: str, board: Board, left: Remaining) -> Codes:
    rules, random = board.rules, np.random.PCG64(len(board.turns))
    candidates = left.codes() if left.count <= SAMPLE else _distinct(left.sample(SAMPLE, random))
    measure = metric(solver, rules.pegs, len(candidates))
    if left.count > SAMPLE:  # a guess that is in the sample by chance is no likelier to win
        measure = measure._replace(win=int(measure.table[1]))
    if not board.turns:
        pool = openings(rules)
        first: Codes = pool[costs(rules, pool, candidates, measure).argmin()]
        return first

    size = min(LARGEST_POOL, PAIRS_A_ROUND // len(candidates))
    possible = candidates[:: -(-2 * len(candidates) // size)]
    ideal = measure.costs(np.ones((len(candidates), 1), np.int32))[0]
    pool, tried, rated = possible, possible[:0], np.zeros(0, np.int64)
    for round_number in range(ROUNDS + 1):
        tried = np.concatenate([tried, pool])
        rated = np.concatenate([rated, costs(rules, pool, candidates, measure)])
        leaders = np.argsort(rated, kind="stable")[: size // (rules.pegs * rules.colors)]
        if rated[leaders[0]] <= ideal or round_number == ROUNDS:
            break
        pool = _neighbours(rules, tried[leaders])
        if round_number == 0:
            pool = np.concatenate(
                [pool, shared_position(Board(rules)).remaining.sample(size // 2, random)]
            )
        pool = _distinct(pool)
        pool = pool[~np.isin(values(pool), values(tried), assume_unique=True)]
        if not len(pool):
            break
    best: Codes = tried[leaders[0]]  # the possible codes come first, and so win ties
    return best


def _neighbours(rules: Rules, codes: Codes) -> Codes:
    """Every code that is one change of colour, or one swap, away."""
    changed = np.tile(codes, (rules.pegs, rules.colors, 1, 1))
    for peg in range(rules.pegs):
        changed[peg, :, :, peg] = np.arange(rules.colors)[:, None]
    found = [changed.reshape(-1, rules.pegs)]
    if not rules.repeats:
        found[0] = found[0][np.diff(np.sort(found[0])).all(axis=1)]
    for a, b in combinations(range(rules.pegs), 2):
        found.append(codes.copy())
        found[-1][:, [a, b]] = codes[:, [b, a]]
    return np.concatenate(found)


def _distinct(codes: Codes) -> Codes:
    found: Codes = codes[np.unique(values(codes), return_index=True)[1]]
    return found
