"""Who takes part in a match, and on which board."""

from dataclasses import dataclass
from typing import NamedTuple

from mastermind.game.board import Solver
from mastermind.game.errors import InvalidRules
from mastermind.game.moves import Step
from mastermind.game.rules import Rules

MAX_PLAYERS = 50
MAX_SEATS = 2 * MAX_PLAYERS  # counting those that were left before the start


@dataclass(frozen=True, slots=True)
class Seat:
    """A codebreaker: a solver, or a person if there is none."""

    name: str
    solver: Solver | None = None


class Remote(NamedTuple):
    """A game on a Superhirn evaluator."""

    url: str
    game: int
    player: str


@dataclass(frozen=True, slots=True, repr=False)  # no repr, so that no log shows the secret
class Codemaker:
    """The holder of the code.

    A guess is scored against `secret` as it is played, unless a person grades `by_hand`.
    That person may keep the code in their head, and then there is no `secret` to check by.
    Nor is there one when a `remote` evaluator holds the code and grades.
    """

    secret: str | None
    by_hand: bool = False
    name: str | None = None
    remote: Remote | None = None

    @property
    def last_hint(self) -> Step:
        return Step.GUESS if self.secret is None else Step.PEG


@dataclass(frozen=True, slots=True)
class Setup:
    """In `lockstep`, no seat starts a turn until the others have finished the last one.

    With a `capacity`, people join the first `seats`, and the game starts when it is full.
    With `late_joins` they may also take a free seat after an early start.
    """

    rules: Rules
    codemaker: Codemaker
    seats: tuple[Seat, ...]
    lockstep: bool = False
    hints: bool = True
    capacity: int | None = None
    late_joins: bool = False

    def __post_init__(self) -> None:
        maker = self.codemaker
        if maker.secret is not None or not (maker.by_hand or maker.remote):
            self.rules.check(maker.secret or "", "Code")
        if (
            self.capacity is not None
            and not max(1, len(self.seats)) <= self.capacity <= MAX_PLAYERS
        ):
            raise InvalidRules(f"A game has 1 to {MAX_PLAYERS} seats, solvers included.")
