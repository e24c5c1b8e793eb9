"""The table of solvers: each name, and the strategy that it stands for.

To add a solver, add its strategy to `STRATEGIES`, and a sentence to `SOLVER_DESCRIPTIONS`.
Importing this module loads no NumPy or Numba.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mastermind.engine.best import Best
from mastermind.engine.strategies import Consistent, Greedy, Optimal, Strategy, cached_choice
from mastermind.game.board import Board
from mastermind.game.errors import MastermindError
from mastermind.game.setup import Seat

if TYPE_CHECKING:
    from mastermind.engine.codes import Ints


class UnknownSolver(MastermindError):
    """No solver has this name."""


def _size_times_log(sizes: "Ints") -> "Ints":
    from mastermind.engine.metrics import integer_logs

    return sizes * integer_logs(len(sizes))


STRATEGIES = {
    strategy.name: strategy
    for strategy in (
        Best("best"),
        Consistent("consistent"),
        Greedy("knuth", lambda sizes: sizes, largest=True),
        Greedy("parts", lambda sizes: -sizes.clip(max=1), flat=True),
        Greedy("expected", lambda sizes: sizes**2),
        Greedy("entropy", _size_times_log),
        Optimal("optimal"),
    )
}
SOLVERS = tuple(name for name, strategy in STRATEGIES.items() if strategy.plays_games)
SOLVER_DESCRIPTIONS = {
    "best": "The strongest: looks ahead, to need few guesses on average.",
    "consistent": "The simplest: plays the lowest code that fits every score.",
    "knuth": "Plays safe: leaves the fewest codes after the worst score.",
    "parts": "Plays the guess that can get the most different scores.",
    "expected": "Plays the guess that leaves the fewest codes on average.",
    "entropy": "Plays the guess whose score gives the most information.",
}
DEFAULT_SOLVER = "best"
RACERS = (DEFAULT_SOLVER, "knuth")


def find_strategy(name: str, among: Collection[str] = SOLVERS) -> Strategy:
    """Return the strategy with this name, in any case, or raise `UnknownSolver`."""
    key = name.strip().lower()
    if key not in among:
        raise UnknownSolver(f"There is no solver {name[:40]!r}. Choose from {', '.join(among)}.")
    return STRATEGIES[key]


@dataclass(frozen=True, slots=True)
class NamedSolver:
    """Plays one of our strategies as a `Solver`. A stored game keeps just its name."""

    name: str

    def __call__(self, board: Board) -> str:
        return cached_choice(find_strategy(self.name), board).guess

    def samples(self, board: Board) -> bool:
        """Tell whether the board is too large for this solver to keep to its definition here."""
        strategy = find_strategy(self.name)
        return strategy.has_definition and cached_choice(strategy, board).sampled


def solver(name: str = DEFAULT_SOLVER) -> NamedSolver:
    """Return the solver with this name: a function from a `Board` to its next guess."""
    return NamedSolver(find_strategy(name).name)


def solver_seats(names: Iterable[str]) -> list[Seat]:
    """Make a seat for each named solver. A second seat for `knuth` is called `knuth 2`."""
    seats, seen = [], Counter[str]()
    for each in map(solver, names):
        seen[each.name] += 1
        number = seen[each.name]
        seats.append(Seat(f"{each.name} {number}" if number > 1 else each.name, each))
    return seats
