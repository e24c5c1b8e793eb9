"""Where the fewest wrong rows cannot be proved, this looks for a code that fits most of them."""

from contextlib import suppress

import numpy as np

from mastermind.engine.budget import Budget, OverBudget
from mastermind.engine.codes import SCORES, Codes, decode, encode, score_keys
from mastermind.engine.remaining import Remaining
from mastermind.game.board import Board

LISTED_UP_TO = 5_000
FIRST_TRIED = 4  # rows; fewer leave the most codes, which are the most work to count
MOST_DRAWS = 40
WORK_PER_ROW = 60_000
WORK_PER_SCORE = 40


def nearest_code(board: Board, budget: Budget) -> str:
    """Return the code with the fewest rows against it, of those that the budget lets it try.

    It trusts a few rows, drawn at random, and tries the codes that they leave. If most rows are
    right, then so are all the rows of some draw. The draws are seeded, so the result repeats.
    """
    rules, random = board.rules, np.random.PCG64(0)
    guesses = encode(rules, (turn.guess for turn in board.turns))
    keys = [SCORES.index(turn.score) for turn in board.turns]
    best, fewest = guesses[0], len(keys) + 1
    if not board.only([]).fits(board.turns[0].guess):  # it has a blank, or lacks a revealed peg
        best = encode(rules, [Remaining(board.only([])).lowest()])[0]
    with suppress(OverBudget):
        for _ in range(MOST_DRAWS):
            codes = _codes_of_some_rows(board, budget, random)
            budget.left -= len(keys) * (WORK_PER_ROW + WORK_PER_SCORE * len(codes))
            against = np.zeros(len(codes), np.intp)
            for guess, key in zip(guesses, keys, strict=True):
                against += score_keys(guess, codes) != key
            if against.min() < fewest:
                best, fewest = codes[against.argmin()], int(against.min())
    return decode(rules, best)


def _codes_of_some_rows(board: Board, budget: Budget, random: np.random.PCG64) -> Codes:
    """List the codes that fit some drawn rows, or a sample if no further row narrows them."""
    order = (np.argsort(random.random_raw(len(board.turns)), kind="stable") + 1).tolist()
    rows = order[:FIRST_TRIED]
    left = budget.count(board.only(rows))
    while not left.count:
        rows.pop()
        left = budget.count(board.only(rows))
    for row in order[FIRST_TRIED:]:
        if left.count <= LISTED_UP_TO or budget.left <= 0:
            break
        if (narrower := budget.count(board.only([*rows, row]))).count:
            rows, left = [*rows, row], narrower
    return left.codes() if left.count <= LISTED_UP_TO else left.sample(LISTED_UP_TO, random)
