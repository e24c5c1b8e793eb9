"""The solvers by name."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from mastermind.game.board import Board
from mastermind.game.errors import MastermindError
from mastermind.game.setup import Seat


class UnknownSolver(MastermindError):
    """No solver has this name."""


SOLVERS = ("best", "consistent", "knuth", "parts", "expected", "entropy")
DEFAULT_SOLVER = "best"
RACERS = (DEFAULT_SOLVER, "knuth")


@dataclass(frozen=True, slots=True)
class NamedSolver:
    """One of our own solvers. Its name is what a stored game keeps."""

    name: str

    def __call__(self, board: Board) -> str:
        from mastermind.engine.moves import choose

        return choose(self.name, board).guess

    def samples(self, board: Board) -> bool:
        """Whether the board is too large for this solver to keep to its definition here."""
        from mastermind.engine.moves import choose

        return self.name != "best" and choose(self.name, board).sampled


def solver(name: str = DEFAULT_SOLVER) -> NamedSolver:
    """The solver of this name: a function from a `Board` to its next guess."""
    key = name.strip().lower()
    if key not in SOLVERS:
        raise UnknownSolver(f"There is no solver {name[:40]!r}. Choose from {', '.join(SOLVERS)}.")
    return NamedSolver(key)


def solver_seats(names: Iterable[str]) -> list[Seat]:
    """A solver that is named again sits as `knuth 2`."""
    seats, seen = [], Counter[str]()
    for each in map(solver, names):
        seen[each.name] += 1
        seats.append(Seat(each.name + f" {seen[each.name]}" * (seen[each.name] > 1), each))
    return seats
