"""How a player's games ended, in the short form that statistics are derived from."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from mastermind.game.rules import Rules

RECENT = 5


class Tally(NamedTuple):
    """How many of a player's games ended alike."""

    rules: Rules
    mode: str
    won: bool
    hinted: bool
    guesses: int
    games: int


class DailyResult(NamedTuple):
    rules: Rules
    day: date
    late: bool
    won: bool
    ended_at: int


class Results(NamedTuple):
    """`recent` has the last few games, newest first: the guesses of a win, or None for a loss.

    It has them for the board that was asked for (None is all boards), and for each preset played.
    `dailies` are those of every board. All boards here are `unnamed`.
    """

    tallies: Sequence[Tally] = ()
    dailies: Sequence[DailyResult] = ()
    recent: Mapping[Rules | None, Sequence[int | None]] = {}
