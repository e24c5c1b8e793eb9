"""An exact search finds the strategy with the lowest total, one thread to a part of the opening."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field

from mastermind.engine.codes import openings
from mastermind.engine.jobs import STOP, Job
from mastermind.engine.kernels.bounds import UNSOLVABLE
from mastermind.engine.kernels.search import TOO_DEEP, UNLIMITED, Search, new_search, solve
from mastermind.engine.kernels.space import CompiledSpace
from mastermind.engine.metrics import estimate_metric
from mastermind.engine.position import Position
from mastermind.engine.space import Members
from mastermind.engine.tree import Path, Rows, Tree, build_subtree, join_subtrees
from mastermind.game.board import Peg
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
    """Searches for the lowest total number of guesses, with at most `max_depth` in any game.

    With a `width`, only that many guesses are tried for each set, so the result is not proved.
    """

    def __init__(
        self, space: CompiledSpace, job: Job, max_depth: int | None = None, width: int = 0
    ) -> None:
        self._space = space
        self._job = job
        self._depth = min(max_depth or UNLIMITED, UNLIMITED)
        self._width = width
        self._estimate = estimate_metric(space.rules.pegs, len(space.codes))
        self._local = threading.local()

    def tree(self, first: int | None = None) -> Tree:
        """Return the best strategy, or the best that opens with `first`."""
        space, everything = self._space, self._space.all_members()
        guesses = space.numbers(openings(space.rules)).tolist() if first is None else [first]
        choices = [_Opening(guess, space.split(guess, everything)) for guess in guesses]
        choices.sort(
            key=lambda each: sum(self._estimate.table[len(p)] for p in each.parts.values())
        )
        self._job.work = (
            sum(len(p) ** TIME_EXPONENT for each in choices for p in each.parts.values()) or 1
        )
        best, winner = UNSOLVABLE, None
        for opening in choices:
            if (total := self._total(opening, best)) < best:
                best, winner = total, opening
        if winner is None:
            raise NoStrategy(f"No strategy breaks every code within {count(self._depth, 'guess')}.")
        return Tree(space, join_subtrees(winner.guess, True, dict(sorted(winner.trees.items()))))

    def guess(self, members: Members, played: list[int], revealed: Sequence[Peg] = ()) -> int:
        """Return the guess that leads to the lowest total for one set."""
        return self._solve(members, played, UNSOLVABLE, revealed)[1]

    def _total(self, opening: _Opening, best: int) -> int:
        """Sum the parts' totals. A result of `best` or more is only a lower bound."""
        job = self._job
        keys = sorted(opening.parts, key=lambda key: len(opening.parts[key]))
        bound_tasks = [
            job.submit(self._solve, opening.parts[key], [opening.guess], 0) for key in keys
        ]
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
            if self._width:  # a narrow search depends on its memo and its bound, so start afresh
                self._local.search, limit = None, UNSOLVABLE
            opening.bounds[key], _ = self._solve(part, [opening.guess], limit)
            if opening.bounds[key] < limit:
                opening.trees[key] = build_subtree(
                    self._space, part, self._choose, [(opening.guess, key)]
                )
        self._job.advance(len(part) ** TIME_EXPONENT)

    def _choose(self, members: Members, path: Path) -> int:
        return self.guess(members, [guess for guess, _ in path])

    def _solve(
        self, members: Members, played: list[int], best: int, revealed: Sequence[Peg] = ()
    ) -> tuple[int, int]:
        search = self._search()
        turns = self._depth - len(played) if self._depth < UNLIMITED else UNLIMITED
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
                self._width,
            )
        return search


def optimal_guess(position: Position) -> str:
    """Search one position exactly. The search runs as a job, so that Ctrl-C stops it."""
    space = CompiledSpace(position.rules)
    members, played, revealed = position.members, position.played, position.board.revealed
    with Job(1) as job:
        task = job.submit(Optimizer(space, job).guess, members, played, revealed)
        return space.text(job.result(task))
