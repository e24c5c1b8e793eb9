"""How far one seat has come."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from mastermind.game.board import Board
from mastermind.game.moves import Hint, Step


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"
    REMOVED = "removed"
    LEFT = "left"  # before the start, so it is no result


class Peg(NamedTuple):
    """A peg of the secret. Positions count from 0."""

    position: int
    symbol: str


@dataclass(frozen=True, slots=True)
class Progress:
    """One seat's rows and hints. `pending` is a guess that waits for its grade."""

    board: Board
    pending: str | None = None
    stopped: Outcome | None = None
    hints: tuple[Hint, ...] = ()
    revealed: tuple[Peg, ...] = ()

    @property
    def guesses(self) -> int:
        return len(self.board.turns)

    @property
    def turn(self) -> int:
        """The number of the turn being played."""
        return self.guesses + 1

    @property
    def attempts_left(self) -> int | None:
        attempts = self.board.rules.attempts
        return None if attempts is None else attempts - self.guesses

    def was_told(self, step: int) -> bool:
        """Whether this step of a hint has been given in the turn being played."""
        latest = self.hints[-len(Step) :]
        return any((hint.turn, hint.step) == (self.turn, step) for hint in latest)

    @property
    def outcome(self) -> Outcome | None:
        if self.board.solved:
            return Outcome.WON
        return Outcome.LOST if self.attempts_left == 0 else self.stopped
