"""These functions measure a strategy, over every secret or over a sample of them."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mastermind.engine.codes import decode
from mastermind.engine.jobs import Job
from mastermind.engine.own_solvers import OwnSolver, name_of
from mastermind.engine.plan import Objective, Plan, PlanRefused
from mastermind.engine.position import Position
from mastermind.engine.solvers import STRATEGIES, NamedSolver, find_strategy
from mastermind.engine.strategies import Strategy, cached_choice
from mastermind.engine.threads import thread_count
from mastermind.engine.tree import Totals, Tree
from mastermind.game.board import Board, Solver
from mastermind.game.draw import draw_code
from mastermind.game.errors import NoCodeFits
from mastermind.game.notation import parse_code
from mastermind.game.rules import Rules, choose_rules
from mastermind.game.scoring import score


@dataclass(frozen=True)
class Result(Totals):
    """Records how a timed run went.

    Only a run over every secret has a `tree`, and only a sample has `move_ms_p95`.
    """

    lengths: dict[int, int]
    seconds: float
    sampled: bool = False
    tree: Tree | None = None
    move_ms_p95: float | None = None

    @property
    def proved(self) -> bool:
        return self.tree is not None and self.tree.proved


def evaluate(
    solver: Solver | str,
    start: Board | Rules | str = "numerical",
    *,
    opening: str | None = None,
    possible_only: bool = False,
    objective: Objective | None = None,
    max_depth: int | None = None,
    width: int | None = None,
) -> Tree:
    """Play a solver against every secret of a preset, some rules or a board, and return its tree.

    The solver may be one of ours by name, `optimal` too. The attempt limit plays no part.
    """
    start = choose_rules(start) if isinstance(start, str) else start
    board = Board(start) if isinstance(start, Rules) else start
    opening = opening and parse_code(board.rules, opening, "The opening")
    plan = Plan(board, opening, possible_only, objective, max_depth, width)
    strategy = strategy_of(solver)
    strategy.check_options(plan)
    strategy.check_tree_size(plan.rules)
    strategy.check_kernels()
    with Job(thread_count()) as job:
        return strategy.tree(plan, job)


def strategy_of(solver: Solver | str, name: str | None = None) -> Strategy:
    """Return the strategy that plays as this solver does. `name` is for a plain function."""
    if isinstance(solver, str):
        return find_strategy(solver, among=STRATEGIES)
    if isinstance(solver, NamedSolver):
        return find_strategy(solver.name)
    if isinstance(solver, Strategy):
        return solver
    if not callable(solver):
        raise PlanRefused(f"A solver is a name or a function, not a {type(solver).__name__}.")
    return OwnSolver(solver, name or name_of(solver))


def evaluate_all(strategy: Strategy, plan: Plan, job: Job) -> Result:
    """Build the strategy's decision tree over every secret, and time that."""
    started = time.perf_counter()
    tree = strategy.tree(plan, job)
    return Result(tree.lengths, time.perf_counter() - started, tree.sampled, tree)


def evaluate_sample(
    strategy: Strategy, plan: Plan, job: Job, games: int, seed: str | None
) -> Result:
    """Play drawn secrets one after another, timing each move as a player would meet it."""
    started, sampled, opening = time.perf_counter(), False, plan.opening
    lengths: Counter[int] = Counter()
    times: list[float] = []
    job.restart(games)
    for secret in _draw_secrets(plan.board, games, seed):
        board = plan.board.add(opening, score(secret, opening)) if opening else plan.board
        while not board.solved:
            asked = time.perf_counter()
            choice = cached_choice(strategy, board)
            times.append(time.perf_counter() - asked)
            sampled |= choice.sampled
            board = board.add(choice.guess, score(secret, choice.guess))
        lengths[len(board.turns) - len(plan.board.turns)] += 1
        job.advance()
        job.report()
    p95 = float(np.percentile(times or [0], 95)) * 1000
    return Result(dict(sorted(lengths.items())), time.perf_counter() - started, sampled, None, p95)


def _draw_secrets(board: Board, games: int, seed: str | None) -> Iterator[str]:
    """Draw codes that fit the board, each one uniformly."""
    if board.is_blank:
        seeds = (None if seed is None else f"{seed}:{game}" for game in range(games))
        return (draw_code(board.rules, each) for each in seeds)
    left = Position(board).remaining
    if not left.count:
        raise NoCodeFits
    random = np.random.PCG64(None if seed is None else [len(seed), *map(ord, seed)])
    return (decode(board.rules, left.sample(1, random)[0]) for _ in range(games))
