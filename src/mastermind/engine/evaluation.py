"""These functions measure a strategy, over every secret or over a sample of them."""

import time
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from mastermind.engine.jobs import Job
from mastermind.engine.strategies import Strategy, cached_choice
from mastermind.engine.tree import Tree
from mastermind.game.board import Board
from mastermind.game.draw import draw_code
from mastermind.game.rules import Rules
from mastermind.game.scoring import score


@dataclass(frozen=True, slots=True)
class Result:
    """Records how a strategy did. `lengths` counts the secrets by the guesses that they took.

    Only a run over every secret has a `tree`, and only a sample has `move_ms_p95`.
    """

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


def evaluate_all(
    strategy: Strategy,
    rules: Rules,
    job: Job,
    max_depth: int | None = None,
    opening: str | None = None,
) -> Result:
    """Build the strategy's decision tree over every secret. The attempt limit plays no part."""
    from mastermind.engine.kernels.space import CompiledSpace  # a sample can do without Numba

    started = time.perf_counter()
    space = CompiledSpace(replace(rules, attempts=None))
    tree = strategy.tree(space, job, space.number(opening) if opening else None, max_depth)
    return Result(tree.lengths, time.perf_counter() - started, tree.sampled, tree)


def evaluate_sample(
    strategy: Strategy,
    rules: Rules,
    job: Job,
    games: int,
    seed: str | None,
    opening: str | None = None,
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
                job.advance(0)  # raises if the job was stopped
                asked = time.perf_counter()
                choice = cached_choice(strategy, board)
                times.append(time.perf_counter() - asked)
                sampled |= choice.sampled
                board = board.add(choice.guess, score(secret, choice.guess))
            lengths[len(board.turns)] += 1
            job.advance()
        return sampled

    sampled = job.result(job.submit(play))
    p95 = float(np.percentile(times or [0], 95)) * 1000
    return Result(dict(sorted(lengths.items())), time.perf_counter() - started, sampled, None, p95)
