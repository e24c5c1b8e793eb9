"""A user's heuristic rates guesses by their part sizes in NumPy, and the kernels find those sizes.

The sizes are passed as floats, since a power of a large integer would overflow without a word.
"""

import reprlib
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mastermind.engine.jobs import Job
from mastermind.engine.metrics import FLOAT_TOLERANCE, Metric, float_metric
from mastermind.engine.own_solvers import ask_for_tree, call, fault, name_of, stuck
from mastermind.engine.plan import Plan
from mastermind.engine.position import Position
from mastermind.engine.space import Members
from mastermind.engine.strategies import Choice, Strategy
from mastermind.engine.tree import Tree, splits
from mastermind.game.board import Board, Solver
from mastermind.game.rules import Rules

if TYPE_CHECKING:
    from mastermind.engine.kernels.space import CompiledSpace

Floats: TypeAlias = NDArray[np.float64]
Cost: TypeAlias = Callable[[Floats], ArrayLike]

CHUNK = 4096  # guesses that are rated in one call, so that their sizes stay in the cache
_WARM_UP = Plan(Board(Rules(3, "123456789")), "111")  # enough codes to reach every kernel


def part_cost(cost: Cost) -> Solver:
    """Make a solver that plays the guess whose parts cost least in sum.

    `cost` maps an array of part sizes to the cost of each. It is tabulated, so the search runs
    wholly in the kernels.
    """
    return PartCost(cost)


def guess_cost(cost: Cost) -> Solver:
    """Make a solver that plays the guess that costs least.

    `cost` maps `sizes[guess, score]` to a cost for each row. The last column is the win.
    """
    return GuessCost(cost)


class OwnHeuristic(Strategy):
    """Tries every guess by a user's function. Ties go to a possible code, then to the lowest."""

    options = ("possible_only",)

    def __init__(self, cost: Cost) -> None:
        super().__init__(name_of(cost))
        self._cost = cost

    def __call__(self, board: Board) -> str:
        return self.choose(Position(board)).guess

    def choose(self, position: Position) -> Choice:
        if position.count <= 2:
            return Choice(position.lowest())
        self.check_tree_size(position.rules)
        self.check_kernels()
        space = _compiled_space(position.rules.unlimited.unnamed)
        board, members = position.board, position.members
        guess = self._checked(space, board, members, self._cheapest(space, board, members))
        return Choice(space.text(guess))

    def warm_up_moves(self, rules: Rules) -> None:
        self.check_tree_size(rules)
        self.check_kernels()
        with Job(1) as job:
            self._example().tree(_WARM_UP, job)

    @abstractmethod
    def _example(self) -> "OwnHeuristic":
        """Return a sound heuristic that runs the same kernels."""

    @abstractmethod
    def _cheapest(self, space: "CompiledSpace", board: Board, members: Members) -> int:
        """Return the cheapest of all guesses."""

    def _checked(self, space: "CompiledSpace", board: Board, members: Members, guess: int) -> int:
        if not splits(space, guess, members):
            raise stuck(self.name, board, space.text(guess))
        return guess

    def _costs(self, board: Board, sizes: Floats, each: str) -> Floats:
        """Call the user's function, which must return one number for `each` item of `sizes`."""
        with np.errstate(all="ignore"):  # such as the logarithm of an empty part
            answer = call(self.name, board, self._cost, sizes)
        with suppress(ValueError):  # a ragged list
            costs = np.asarray(answer)
            if costs.shape == sizes.shape[:1] and costs.dtype.kind in "biuf":
                return costs.astype(np.float64)
        got = reprlib.repr(answer)
        if isinstance(answer, np.ndarray):
            got = f"an array of {answer.dtype} with the shape {answer.shape}"
        wanted = f"a real number for each {each}, with the shape {sizes.shape[:1]}"
        raise fault(self.name, board, f"it returned {got}. It must return {wanted}.")

    def _sample_instead(self) -> str:
        return "A heuristic of your own tries every guess in the kernels, also in a sample."


class PartCost(OwnHeuristic):
    """Rates a guess by the sum of the costs of its parts."""

    def tree(self, plan: Plan, job: Job) -> Tree:
        from mastermind.engine.tree_builders import KernelBuilder

        metric = self._metric(plan.board, Position(plan.board).count)
        return KernelBuilder(plan, job, self.name, metric).tree()

    def _example(self) -> OwnHeuristic:
        return PartCost(np.square)

    def _cheapest(self, space: "CompiledSpace", board: Board, members: Members) -> int:
        metric = self._metric(board, len(members))
        return space.choose(members, metric, _played(space, board), board.revealed)

    def _metric(self, board: Board, codes: int) -> Metric:
        """Tabulate the cost of each size, up to this many codes."""
        costs = self._costs(board, np.arange(max(codes, 3) + 1.0), "size")
        if not np.isfinite(costs[0]):
            costs[0] = 0
        if len(wrong := np.flatnonzero(~np.isfinite(costs))):
            what = f"a part of size {wrong[0]} costs {costs[wrong[0]]}, which is no finite number."
            raise fault(self.name, board, what)
        if not np.allclose(self._costs(board, np.array([2.0, 1.0]), "size"), costs[[2, 1]], atol=0):
            what = "the cost of a size depends on the other sizes, which only guess_cost allows."
            raise fault(self.name, board, what)
        return float_metric(costs)


class GuessCost(OwnHeuristic):
    """Rates a guess by any function of all of its part sizes."""

    def tree(self, plan: Plan, job: Job) -> Tree:
        space = _compiled_space(plan.rules.unnamed)

        def ask(board: Board, members: Members) -> int:
            guess = self._cheapest(space, board, members, plan.possible_only)
            return self._checked(space, board, members, guess)

        return ask_for_tree(space, plan, job, ask, asks_from=3)

    def _example(self) -> OwnHeuristic:
        return GuessCost(lambda sizes: sizes.max(axis=1))

    def _cheapest(
        self, space: "CompiledSpace", board: Board, members: Members, possible_only: bool = False
    ) -> int:
        guesses = space.distinct(members, _played(space, board), board.revealed)
        is_possible = np.isin(guesses, members, kind="table")
        probes = guesses[:0] if possible_only or board.rules.strict else guesses[~is_possible]
        guesses = np.concatenate([guesses[is_possible], probes])
        chunks = np.split(guesses, range(CHUNK, len(guesses), CHUNK))
        costs = np.concatenate(
            [self._costs(board, space.sizes(members, chunk), "guess") for chunk in chunks]
        )
        if np.isnan(lowest := costs.min()):
            guess = space.text(guesses[costs.argmin()])
            what = f"{guess} costs nan. If empty parts are the cause, add up with np.nansum."
            raise fault(self.name, board, what)
        if lowest == np.inf:
            raise fault(self.name, board, "every guess costs inf, which rules it out.")
        return int(guesses[np.isclose(costs, lowest, FLOAT_TOLERANCE, atol=0).argmax()])


def _played(space: "CompiledSpace", board: Board) -> list[int]:
    return [space.number(turn.guess) for turn in board.turns]


@lru_cache(maxsize=1)
def _compiled_space(rules: Rules) -> "CompiledSpace":
    from mastermind.engine.kernels.space import CompiledSpace  # `check_kernels` comes first

    return CompiledSpace(rules)
