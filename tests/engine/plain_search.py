"""A search that prunes nothing and shares no code with the engine, to check values against."""

import itertools
from collections import defaultdict
from functools import cache

from tests.support import naive_score

scored = cache(naive_score)


@cache
def all_guesses(rules):
    guesses = map(
        "".join, itertools.product(rules.alphabet + "_" * rules.blanks, repeat=rules.pegs)
    )
    return tuple(
        guess
        for guess in guesses
        if rules.leading_zero or guess[0] != "0"
        if rules.repeats or all(guess.count(symbol) < 2 for symbol in rules.alphabet)
    )


def legal_guesses(rules, left):
    return left if rules.strict else all_guesses(rules)


def possible_codes(board):
    return tuple(
        code
        for code in all_guesses(board.rules)
        if "_" not in code and all(code[peg.position] == peg.symbol for peg in board.revealed)
        if all(scored(code, turn.guess) == turn.score for turn in board.turns)
    )


def parts_of(left, guess):
    parts = defaultdict(tuple)
    for code in left:
        parts[scored(code, guess)] += (code,)
    return list(parts.values())


@cache
def plain_value(rules, left, turns, guess=None):
    """Return (lost, total) for a tuple of codes, by trying every guess at every turn."""
    if not turns:
        return len(left), 0
    if guess is None:
        guesses = legal_guesses(rules, left) if left[1:] else left
        useful = [each for each in guesses if each in left or len(parts_of(left, each)) > 1]
        return min(plain_value(rules, left, turns, each) for each in useful)
    parts = [part for part in parts_of(left, guess) if part != (guess,)]
    values = [plain_value(rules, part, min(turns - 1, len(part))) for part in parts]
    return sum(lost for lost, _ in values), len(left) + sum(total for _, total in values)


def truth(board, guess=None):
    turns = (board.rules.attempts or 99) - len(board.turns)
    return plain_value(board.rules.unlimited, possible_codes(board), turns, guess)
