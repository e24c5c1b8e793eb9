"""What one seat may see of a match."""

from dataclasses import dataclass
from enum import StrEnum

from mastermind.game.board import Board, Turn
from mastermind.game.progress import Outcome
from mastermind.game.rules import Rules


class Due(StrEnum):
    """The input that a seat waits for."""

    GUESS = "guess"  # a person's guess
    GRADE = "grade"  # the codemaker's grade of the pending guess
    COMPUTER = "computer"  # a solver's guess
    START = "start"  # more players, or the host's word
    RIVALS = "rivals"  # a move in another seat
    NOTHING = "nothing"  # the match is over


@dataclass(frozen=True, slots=True)
class View:
    """One seat's own rows. `secret` is None until every seat has finished."""

    seat: int
    name: str
    board: Board
    turn: int
    attempts_left: int | None
    due: Due
    pending: str | None = None
    outcome: Outcome | None = None
    secret: str | None = None
    hints: int = 0

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def turns(self) -> tuple[Turn, ...]:
        return self.board.turns

    @property
    def known(self) -> str:
        """The secret as far as it may be seen, with `?` for each other peg."""
        pegs = {peg.position: peg.symbol for peg in self.board.revealed}
        return self.secret or "".join(pegs.get(at, "?") for at in range(self.rules.pegs))
