"""A solver's next guess, by the most exact method that the board's size allows."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mastermind.engine.books import look_up
from mastermind.engine.codes import decode, key_count, openings
from mastermind.engine.lookahead import look_ahead
from mastermind.engine.metrics import metric
from mastermind.engine.portable import PortableSpace
from mastermind.engine.position import shared_position
from mastermind.engine.remaining import Remaining
from mastermind.engine.space import Space
from mastermind.game.board import Board
from mastermind.game.errors import NoCodeFits
from mastermind.game.rules import Rules

PORTABLE_UP_TO = 10_000  # codes on the board
LISTED_UP_TO = 1_000_000
BEST_PAIRS = 1_100_000_000  # the most for which `best` tries every guess
DEFINED_PAIRS = 4_000_000_000  # a solver with a definition works longer to keep to it


class Choice(NamedTuple):
    """`sampled` is whether only some guesses, or some of the codes left, were looked at."""

    guess: str
    sampled: bool = False


@lru_cache(maxsize=256)
def choose(solver: str, board: Board) -> Choice:
    rules, last_chance = board.rules, board.rules.attempts == len(board.turns) + 1
    if solver == "best" and not last_chance and (guess := look_up(board)):
        return Choice(guess)
    left = shared_position(board).remaining
    if not left.count:
        raise NoCodeFits
    if solver == "consistent" or left.count <= 2 or (solver == "best" and last_chance):
        return Choice(left.lowest())
    if rules.size <= LISTED_UP_TO and (guess := _try_every_guess(solver, board, left)):
        return Choice(guess)
    from mastermind.engine.climbing import climb

    return Choice(decode(rules, climb(solver, board, left)), sampled=True)


def _try_every_guess(solver: str, board: Board, left: Remaining) -> str | None:
    rules = board.rules
    pairs = left.count * rules.size
    if pairs > BEST_PAIRS and not board.turns:
        return _opening(solver, rules, left)
    if pairs > BEST_PAIRS and solver == "best":
        return None
    space = _space(replace(rules, attempts=None))
    members = space.numbers(left.codes()) if board.turns else space.everything()
    played = [space.number(turn.guess) for turn in board.turns]
    if solver == "best":
        return space.text(look_ahead(space, members, played))
    if pairs > DEFINED_PAIRS and left.count * len(space.distinct(members, played)) > DEFINED_PAIRS:
        return None
    return space.text(space.choose(members, metric(solver, rules.pegs, left.count), played))


def _opening(solver: str, rules: Rules, left: Remaining) -> str:
    """First guesses have few patterns, and counting their parts is quicker than listing codes."""
    guesses = [decode(rules, code) for code in openings(rules)]
    sizes = np.zeros((key_count(rules.pegs), len(guesses)), np.int64)
    for column, guess in enumerate(guesses):
        parts = left.parts(guess)
        ordered = [parts[score] for score in sorted(parts)]  # the win comes last
        sizes[-len(ordered) :, column] = ordered
    return guesses[metric(solver, rules.pegs, left.count).costs(sizes).argmin()]


@lru_cache(maxsize=4)
def _space(rules: Rules) -> Space:
    if rules.size <= PORTABLE_UP_TO:
        return PortableSpace(rules)
    from mastermind.engine.kernels.space import CompiledSpace

    return CompiledSpace(rules)
