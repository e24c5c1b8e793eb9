"""How far one seat has come."""

from dataclasses import dataclass
from enum import StrEnum

from mastermind.game.board import Board
from mastermind.game.moves import Hint, Step


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"
    REMOVED = "removed"
    LEFT = "left"  # before the start, so it is no result


@dataclass(frozen=True, slots=True)
class Progress:
    """One seat's rows and help. `pending` is a guess that waits for its grade.

    `told` has every hint, the free ones too.
    """

    board: Board
    pending: str | None = None
    stopped: Outcome | None = None
    told: tuple[Hint, ...] = ()
    assisted: bool = False

    @property
    def hints(self) -> tuple[Hint, ...]:
        """The hints that count."""
        return tuple(hint for hint in self.told if not hint.free)

    @property
    def helped(self) -> int:
        """How often the seat had help: each hint that counts, and assist once."""
        return len(self.hints) + self.assisted

    @property
    def positions(self) -> set[int]:
        """The positions that have been revealed."""
        return {peg.position for peg in self.board.revealed}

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

    def hint_in_turn(self, step: int) -> Hint | None:
        """This step of a hint, if it has been given in the turn being played."""
        latest = self.told[-len(Step) :]
        return next((hint for hint in latest if (hint.turn, hint.step) == (self.turn, step)), None)

    @property
    def outcome(self) -> Outcome | None:
        if self.board.solved:
            return Outcome.WON
        return Outcome.LOST if self.attempts_left == 0 else self.stopped
