"""An exact search finds the strategy with the lowest total, one thread to a part of the opening."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from mastermind.engine.codes import openings
from mastermind.engine.jobs import STOP, Job
from mastermind.engine.kernels.bounds import UNSOLVABLE
from mastermind.engine.kernels.search import TOO_DEEP, UNLIMITED, Search, new_search, solve
from mastermind.engine.kernels.space import CompiledSpace
from mastermind.engine.metrics import estimate_metric
from mastermind.engine.plan import Plan
from mastermind.engine.position import Position
from mastermind.engine.space import Members
from mastermind.engine.tree import Path, Root, Rows, Tree, build_subtree, join_subtrees
from mastermind.game.board import Board, Peg
from mastermind.game.errors import MastermindError
from mastermind.game.wording import count

TIME_EXPONENT = 3  # a part's share of the time grows about as its size to this power


class NoStrategy(MastermindError):
    """No strategy meets the conditions."""


@dataclass
class _Opening:
    """Tracks the search under one first guess, by the key of each of its parts.

    A part's entry in `bounds` is a lower bound until the part is solved. Then it is the part's
    total, and `trees` has its subtree.
    """

    guess: int
    parts: dict[int, Members]
    bounds: dict[int, int] = field(default_factory=dict)
    trees: dict[int, Rows] = field(default_factory=dict)


class Optimizer:
    """Searches for the strategy with the lowest total number of guesses that keeps to a plan.

    With a `width`, only that many guesses are tried for each set, so the result is not proved.
    """

    def __init__(self, space: CompiledSpace, job: Job, plan: Plan | None = None) -> None:
        self._space = space
        self._job = job
        self._plan = plan or Plan(Board(space.rules))
        self._depth = min(self._plan.max_depth or UNLIMITED, UNLIMITED)
        self._estimate = estimate_metric(space.rules.pegs, len(space.codes))
        self._local = threading.local()
        self._played = [space.number(turn.guess) for turn in self._plan.board.turns]

    def tree(self) -> Tree | None:
        """Return the best strategy, or None if none keeps to the plan's `max_depth`."""
        space, root = self._space, Root.of(self._space, self._plan)
        if root.opening is not None:
            rows = self._best_opening(root.members, [root.opening])
        elif not root.path:
            rows = self._best_opening(root.members, space.numbers(openings(space.rules)).tolist())
        else:  # too many guesses differ here to share each one out, so the kernel compares them
            rows = self._job.result(self._job.submit(self._whole_subtree, root))
        return None if rows is None else Tree(self._plan.board, rows, proved=not self._plan.width)

    def guess(self, members: Members, played: list[int], revealed: Sequence[Peg] = ()) -> int:
        """Return the guess that leads to the lowest total for one set."""
        return self._solve(members, played, UNSOLVABLE, revealed)[1]

    def _whole_subtree(self, root: Root) -> Rows | None:
        if self._solve(root.members, self._played, UNSOLVABLE)[0] >= UNSOLVABLE:
            return None
        return build_subtree(self._space, root.members, self._choose)

    def _best_opening(self, members: Members, guesses: list[int]) -> Rows | None:
        choices = [_Opening(guess, self._space.split(guess, members)) for guess in guesses]
        choices.sort(
            key=lambda each: sum(self._estimate.table[len(p)] for p in each.parts.values())
        )
        self._job.restart(
            sum(len(p) ** TIME_EXPONENT for each in choices for p in each.parts.values()) or 1
        )
        best, winner = UNSOLVABLE, None
        for opening in choices:
            if (total := self._total(opening, best)) < best:
                best, winner = total, opening
        if winner is None:
            return None
        branches = dict(sorted(winner.trees.items()))
        return join_subtrees(winner.guess, winner.guess in members, branches)

    def _total(self, opening: _Opening, best: int) -> int:
        """Sum the parts' totals. A result of `best` or more is only a lower bound."""
        job = self._job
        keys = sorted(opening.parts, key=lambda key: len(opening.parts[key]))
        played = [*self._played, opening.guess]
        bound_tasks = [job.submit(self._solve, opening.parts[key], played, 0) for key in keys]
        opening.bounds = {
            key: job.result(task)[0] for key, task in zip(keys, bound_tasks, strict=True)
        }
        # Solving the small parts first tightens the limit for the large ones. With no total to
        # beat yet there is no limit, and starting with the large ones keeps the threads busy.
        order = keys if best < UNSOLVABLE else keys[::-1]
        for task in [job.submit(self._solve_part, opening, key, best) for key in order]:
            job.result(task)
        return sum(opening.bounds.values())

    def _solve_part(self, opening: _Opening, key: int, best: int) -> None:
        """Solve one part of an opening, unless the opening can no longer beat `best`."""
        part, bounds = opening.parts[key], dict(opening.bounds)
        if sum(bounds.values()) < best:
            limit = UNSOLVABLE if best == UNSOLVABLE else best - sum(bounds.values()) + bounds[key]
            if self._plan.width:  # a narrow search depends on its memo and bound, so start afresh
                self._local.search, limit = None, UNSOLVABLE
            opening.bounds[key], _ = self._solve(part, [*self._played, opening.guess], limit)
            if opening.bounds[key] < limit:
                opening.trees[key] = build_subtree(
                    self._space, part, self._choose, [(opening.guess, key)]
                )
        self._job.advance(len(part) ** TIME_EXPONENT)

    def _choose(self, members: Members, path: Path) -> int:
        return self.guess(members, [*self._played, *(guess for guess, _ in path)])

    def _solve(
        self, members: Members, played: list[int], best: int, revealed: Sequence[Peg] = ()
    ) -> tuple[int, int]:
        search = self._search()
        turns = (
            self._depth - len(played) + len(self._played) if self._depth < UNLIMITED else UNLIMITED
        )
        with self._job.tracking(search.scratch.flags):
            found = solve(search, members, self._space.symmetries(played, revealed), turns, best)
        if search.scratch.flags[STOP] == TOO_DEEP:
            raise NoStrategy("The search went deeper than it has room for. Give a --max-depth.")
        return found

    def _search(self) -> Search:
        """Return this thread's own buffers and memo."""
        search: Search | None = getattr(self._local, "search", None)
        if search is None:
            space, repeats = self._space, self._space.rules.repeats
            search = self._local.search = new_search(
                space.table,
                space.all_guesses,
                self._estimate,
                space.symmetries([]),
                repeats,
                self._plan.width or 0,
                self._plan.possible_only or space.rules.strict,
            )
        return search


def optimal_tree(plan: Plan, job: Job) -> Tree:
    """Return the best strategy that keeps to the plan, or raise `NoStrategy`.

    The lowest worst case is the first limit on the depth that can be kept.
    """
    space, most = CompiledSpace(plan.rules.unnamed), min(plan.max_depth or UNLIMITED, UNLIMITED)
    for depth in range(1, most + 1) if plan.objective == "worst" else [most]:
        if tree := Optimizer(space, job, replace(plan, max_depth=depth)).tree():
            return tree
    found = f"that a width of {plan.width} finds " if plan.width else ""
    raise NoStrategy(f"No strategy {found}breaks every code within {count(most, 'guess')}.")


def optimal_guess(position: Position) -> str:
    """Search one position exactly. The search runs as a job, so that Ctrl-C stops it."""
    space = CompiledSpace(position.rules.unnamed)
    members, played, revealed = position.members, position.played, position.board.revealed
    with Job(1) as job:
        task = job.submit(Optimizer(space, job).guess, members, played, revealed)
        return space.text(job.result(task))
