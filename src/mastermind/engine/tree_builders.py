"""These classes build the decision tree of a strategy on a pool of threads."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future

from mastermind.engine.jobs import STOP, Job
from mastermind.engine.kernels.buffers import Scratch
from mastermind.engine.kernels.greedy import STUCK
from mastermind.engine.kernels.space import SYMMETRY_PAYS_FROM, CompiledSpace
from mastermind.engine.metrics import Metric
from mastermind.engine.own_solvers import stuck
from mastermind.engine.plan import Plan
from mastermind.engine.space import Members
from mastermind.engine.strategies import Choice
from mastermind.engine.tree import (
    GUESS,
    Path,
    Root,
    Rows,
    Tree,
    board_after,
    build_subtree,
    join_subtrees,
    path_to_last,
    splits,
)
from mastermind.game.board import Board

SPLIT_SHARE = 0.08  # of the work on a large set goes to its own guess, which symmetry makes cheap


class TreeBuilder(ABC):
    """Shares a tree out into tasks. A task solves a small set, or splits a large one into more.

    A task returns a function that puts its rows together, so no thread waits for another.
    """

    def __init__(self, plan: Plan, job: Job) -> None:
        self._plan, self._job = plan, job
        self._space = CompiledSpace(plan.rules.unnamed)
        self._root = Root.of(self._space, plan)
        self._sampled = False

    def tree(self) -> Tree:
        self._job.work = len(self._root.members)
        rows = self._collect(self._job.submit(self._task, *self._root))
        return Tree(self._plan.board, rows, self._sampled)

    @abstractmethod
    def _choose(self, members: Members, path: Path) -> int:
        """Return the guess for one set."""

    @abstractmethod
    def _subtree(self, members: Members, path: Path, guess: int | None) -> Rows:
        """Build a whole subtree on this thread. There is a `guess` only after `_fits_one_task`."""

    def _fits_one_task(self, parts: dict[int, Members]) -> bool:
        """Tell whether a large set with these parts is better finished than shared out."""
        return False

    def _work_left(self, path: Path) -> float:
        """Return the share of one secret's work that is left after these turns, for progress."""
        return (1 - SPLIT_SHARE) ** (len(path) - len(self._root.path))

    def _collect(self, task: Future[Callable[[], Rows]]) -> Rows:
        return self._job.result(task)()

    def _task(self, members: Members, path: Path, guess: int | None = None) -> Callable[[], Rows]:
        if guess is not None or len(members) >= SYMMETRY_PAYS_FROM:
            guess = self._choose(members, path) if guess is None else guess
            parts = self._space.split(guess, members)
            if not self._fits_one_task(parts):
                return self._share_out(members, path, guess, parts)
        rows = self._subtree(members, path, guess)
        return lambda: rows

    def _share_out(
        self, members: Members, path: Path, guess: int, parts: dict[int, Members]
    ) -> Callable[[], Rows]:
        unsolved = sum(map(len, parts.values()))
        wins = len(members) - unsolved
        self._job.advance(self._work_left(path) * (wins + unsolved * SPLIT_SHARE))
        tasks = {
            key: self._job.submit(self._task, parts[key], (*path, (guess, key)))
            for key in sorted(parts, key=lambda key: -len(parts[key]))
        }
        return lambda: join_subtrees(
            guess, wins > 0, {key: self._collect(tasks[key]) for key in parts}
        )


class MoveByMoveBuilder(TreeBuilder):
    """Builds the tree of any strategy, by asking it for a guess at each node."""

    def __init__(self, plan: Plan, job: Job, ask: Callable[[Board], Choice]) -> None:
        super().__init__(plan, job)
        self._ask = ask

    def _choose(self, members: Members, path: Path) -> int:
        space = self._space
        self._job.advance(0)  # raises if the job was stopped
        choice = self._ask(board_after(space, path))
        self._sampled |= choice.sampled
        return space.number(choice.guess)

    def _subtree(self, members: Members, path: Path, guess: int | None) -> Rows:
        rows = build_subtree(self._space, members, self._choose, path)
        self._job.advance(len(members) * self._work_left(path))
        return rows


class KernelBuilder(TreeBuilder):
    """Builds a metric's tree in compiled code. With no metric, each guess is the lowest code."""

    def __init__(self, plan: Plan, job: Job, name: str, metric: Metric | None) -> None:
        super().__init__(plan, job)
        self._name, self._metric = name, metric

    def _choose(self, members: Members, path: Path) -> int:
        if self._metric is None:
            return int(members[0])
        space, scratch, played = self._space, Scratch.new(), [guess for guess, _ in path]
        with self._job.tracking(scratch.flags):
            guess = space.choose(
                members, self._metric, played, (), scratch, self._plan.possible_only
            )
        if not splits(space, guess, members):
            raise stuck(self._name, board_after(space, path), space.text(guess))
        return guess

    def _subtree(self, members: Members, path: Path, guess: int | None) -> Rows:
        space, scratch = self._space, Scratch.new()
        with self._job.tracking(scratch.flags, self._work_left(path)):
            rows = space.subtree(members, self._metric, scratch, guess, self._plan.possible_only)
        if scratch.flags[STOP] == STUCK:
            board = board_after(space, (*path, *path_to_last(rows)))
            raise stuck(self._name, board, space.text(rows[-1, GUESS]))
        return rows

    def _fits_one_task(self, parts: dict[int, Members]) -> bool:
        return all(len(part) < SYMMETRY_PAYS_FROM for part in parts.values())
