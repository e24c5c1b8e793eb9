"""Who takes part in a match, and on which board."""

from dataclasses import dataclass

from mastermind.game.board import Solver
from mastermind.game.rules import Rules


@dataclass(frozen=True, slots=True)
class Seat:
    """A codebreaker: a solver, or a person if there is none."""

    name: str
    solver: Solver | None = None


@dataclass(frozen=True, slots=True, repr=False)  # no repr, so that no log shows the secret
class Codemaker:
    """The holder of the code.

    A guess is scored against `secret` as it is played, unless a person grades `by_hand`.
    That person may keep the code in their head, and then there is no `secret` to check by.
    """

    secret: str | None
    by_hand: bool = False
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Setup:
    """In `lockstep`, no seat starts a turn until the others have finished the last one."""

    rules: Rules
    codemaker: Codemaker
    seats: tuple[Seat, ...]
    lockstep: bool = False

    def __post_init__(self) -> None:
        if self.codemaker.secret is not None or not self.codemaker.by_hand:
            self.rules.check(self.codemaker.secret or "", "Code")
