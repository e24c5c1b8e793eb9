"""Whole strategies, and samples of games, as `mastermind strategy` reports them."""

import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace

import numpy as np

from mastermind.engine import moves
from mastermind.engine.books import book_of
from mastermind.engine.codes import SCORES
from mastermind.engine.jobs import Job
from mastermind.engine.kernels.buffers import Scratch
from mastermind.engine.kernels.space import SYMMETRY_PAYS_FROM, CompiledSpace
from mastermind.engine.metrics import metric
from mastermind.engine.optimal import Optimizer
from mastermind.engine.space import Members
from mastermind.engine.tree import Path, Rows, Tree, join, unfold
from mastermind.game.board import Board, Turn
from mastermind.game.draw import draw_code
from mastermind.game.rules import Rules
from mastermind.game.scoring import score

_TINY = Rules(3, "12345678")  # enough codes to reach every kernel
SPLIT_SHARE = 0.08  # of a large set's work; symmetry makes its own guess cheap


@dataclass(frozen=True, slots=True)
class Result:
    """`lengths` counts the secrets by their guesses. A sample has `move_ms_p95` and no tree."""

    lengths: dict[int, int]
    seconds: float
    sampled: bool = False
    tree: Tree | None = None
    move_ms_p95: float | None = None

    @property
    def secrets(self) -> int:
        return sum(self.lengths.values())

    @property
    def total(self) -> int:
        return sum(guesses * games for guesses, games in self.lengths.items())

    @property
    def worst(self) -> int:
        return max(self.lengths)

    @property
    def mean(self) -> float:
        return self.total / self.secrets


def warm_up(solver: str, rules: Rules, *, sample: bool) -> None:
    """Compile or load the kernels that a job will use, so that its time is the work alone."""
    live = solver == "best" or sample
    if live and (rules.size <= moves.PORTABLE_UP_TO or (solver == "best" and book_of(rules))):
        return
    if solver == "optimal":
        with Job(1) as job:
            whole(solver, Rules(2, "123"), job)
        return
    space = CompiledSpace(_TINY)
    everything, estimate = space.everything(), metric("best", _TINY.pegs, _TINY.size)
    space.choose(everything, estimate, [0])
    if live:
        space.costs(everything, estimate)
    else:
        space.grow(everything, estimate, Scratch.new(), None)


def whole(
    solver: str, rules: Rules, job: Job, max_depth: int | None = None, opening: str | None = None
) -> Result:
    """The solver's decision tree over every secret. The attempt limit plays no part."""
    started = time.perf_counter()
    space = CompiledSpace(replace(rules, attempts=None))
    first = space.number(opening) if opening else None
    sampled = False
    if solver == "optimal":
        rows = Optimizer(space, job, max_depth).tree(first)
    else:
        builder = _Builder(solver, space, job)
        rows, sampled = builder.tree(first), builder.sampled
    tree = Tree(space, rows)
    return Result(tree.lengths, time.perf_counter() - started, sampled, tree)


def _weight(path: Path) -> float:
    """The work that is left for one secret, of the 1 that it began with."""
    return (1 - SPLIT_SHARE) ** len(path)


class _Builder:
    """A task solves a small set whole, or splits a large one into further tasks.

    It returns a function that puts its rows together, so no thread of the pool waits for another.
    """

    def __init__(self, solver: str, space: CompiledSpace, job: Job) -> None:
        self._solver, self._space, self._job = solver, space, job
        defined = solver not in ("best", "consistent")
        self._metric = metric(solver, space.rules.pegs, len(space.codes)) if defined else None
        self.sampled = False

    def tree(self, first: int | None) -> Rows:
        self._job.work = len(self._space.codes)
        return self._collect(self._job.submit(self._task, self._space.everything(), (), first))

    def _collect(self, task: Future[Callable[[], Rows]]) -> Rows:
        return self._job.result(task)()

    def _task(self, members: Members, path: Path, guess: int | None = None) -> Callable[[], Rows]:
        if guess is None and len(members) < SYMMETRY_PAYS_FROM:
            return self._subtree(members, path, None)
        chosen = self._choose(members, path) if guess is None else guess
        parts = self._space.split(chosen, members)
        if self._solver != "best" and all(len(p) < SYMMETRY_PAYS_FROM for p in parts.values()):
            return self._subtree(members, path, chosen)
        wins = sum(map(len, parts.values())) < len(members)
        self._job.advance(_weight(path) * (wins + (len(members) - wins) * SPLIT_SHARE))
        tasks = {
            key: self._job.submit(self._task, parts[key], (*path, (chosen, key)))
            for key in sorted(parts, key=lambda key: -len(parts[key]))
        }
        return lambda: join(chosen, wins, {key: self._collect(tasks[key]) for key in parts})

    def _subtree(self, members: Members, path: Path, first: int | None) -> Callable[[], Rows]:
        if self._solver == "best":
            rows = unfold(self._space, members, self._choose, path)
            self._job.advance(len(members) * _weight(path))
        else:
            scratch = Scratch.new()
            with self._job.watching(scratch.flags, _weight(path)):
                rows = self._space.grow(members, self._metric, scratch, first)
        return lambda: rows

    def _choose(self, members: Members, path: Path) -> int:
        space = self._space
        if self._solver == "best":
            self._job.advance(0)
            turns = tuple(Turn(space.text(guess), SCORES[key]) for guess, key in path)
            choice = moves.choose("best", Board(space.rules, turns))
            self.sampled |= choice.sampled
            return space.number(choice.guess)
        if self._metric is None:
            return int(members[0])
        scratch = Scratch.new()
        with self._job.watching(scratch.flags):
            return space.choose(members, self._metric, [guess for guess, _ in path], scratch)


def sample(
    solver: str, rules: Rules, job: Job, games: int, seed: str | None, opening: str | None = None
) -> Result:
    """Play drawn secrets one after another, timing each move as a player would meet it."""
    rules, started, job.work = replace(rules, attempts=None), time.perf_counter(), games
    lengths: Counter[int] = Counter()
    times: list[float] = []

    def play() -> bool:
        sampled = False
        for game in range(games):
            secret = draw_code(rules, None if seed is None else f"{seed}:{game}")
            board = Board(rules).add(opening, score(secret, opening)) if opening else Board(rules)
            while not board.solved:
                job.advance(0)
                asked = time.perf_counter()
                choice = moves.choose(solver, board)
                times.append(time.perf_counter() - asked)
                sampled |= choice.sampled
                board = board.add(choice.guess, score(secret, choice.guess))
            lengths[len(board.turns)] += 1
            job.advance()
        return sampled

    sampled = job.result(job.submit(play))
    slow = float(np.percentile(times or [0], 95)) * 1000
    return Result(dict(sorted(lengths.items())), time.perf_counter() - started, sampled, None, slow)
