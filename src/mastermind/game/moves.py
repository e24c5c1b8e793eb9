"""Everything that can happen in a match.

A move names its seat (from 0) and its turn (from 1), so one that is late or doubled is refused.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias

from mastermind.game.scoring import Score


@dataclass(frozen=True, slots=True)
class Guess:
    seat: int
    turn: int
    code: str


@dataclass(frozen=True, slots=True)
class Grade:
    """The codemaker's score for the guess that waits in this seat."""

    seat: int
    turn: int
    score: Score


@dataclass(frozen=True, slots=True)
class Regrade:
    """The codemaker corrects the score of an earlier row."""

    seat: int
    turn: int
    row: int
    score: Score


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int
    turn: int


class Step(IntEnum):
    """How much a hint gives away. Only the last looks at the secret."""

    DEDUCTION = 1
    GUESS = 2
    PEG = 3


@dataclass(frozen=True, slots=True)
class Hint:
    seat: int
    turn: int
    step: int


@dataclass(frozen=True, slots=True)
class Join:
    """A person takes the next seat."""

    seat: int
    turn: int
    name: str


@dataclass(frozen=True, slots=True)
class Start:
    """A seat starts the game before it is full."""

    seat: int
    turn: int


@dataclass(frozen=True, slots=True)
class Remove:
    """The seat is taken out of the game by somebody else."""

    seat: int
    turn: int


SeatMove: TypeAlias = Guess | Grade | Regrade | Resign | Hint | Remove
Move: TypeAlias = SeatMove | Join | Start
