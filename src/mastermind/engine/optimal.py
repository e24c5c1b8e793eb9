"""The strategy with the lowest total. The parts of each opening are searched in parallel."""

import threading
from dataclasses import dataclass, field

from mastermind.engine.codes import openings
from mastermind.engine.jobs import STOP, Job
from mastermind.engine.kernels.bounds import NEVER
from mastermind.engine.kernels.search import TOO_DEEP, UNLIMITED, Search, new_search, solve
from mastermind.engine.kernels.space import CompiledSpace
from mastermind.engine.metrics import metric
from mastermind.engine.space import Members
from mastermind.engine.tree import Path, Rows, join, unfold
from mastermind.game.errors import MastermindError
from mastermind.game.wording import count

EFFORT = 3  # a part's share of the time grows about as its size to this power


class NoStrategy(MastermindError):
    """No strategy meets the conditions."""


@dataclass
class _Opening:
    """`bounds` rise to each part's total as it is solved, and `trees` gains its strategy."""

    guess: int
    parts: dict[int, Members]
    bounds: dict[int, int] = field(default_factory=dict)
    trees: dict[int, Rows] = field(default_factory=dict)


class Optimizer:
    """With a `width`, only so many guesses are tried for each set, and nothing is proved."""

    def __init__(
        self, space: CompiledSpace, job: Job, max_depth: int | None = None, width: int = 0
    ) -> None:
        self._space = space
        self._job = job
        self._depth = min(max_depth or UNLIMITED, UNLIMITED)
        self._width = width
        self._estimate = metric("best", space.rules.pegs, len(space.codes))
        self._local = threading.local()

    def tree(self, first: int | None = None) -> Rows:
        """The best strategy, or the best that opens with `first`."""
        space, everything = self._space, self._space.everything()
        guesses = space.numbers(openings(space.rules)).tolist() if first is None else [first]
        choices = [_Opening(guess, space.split(guess, everything)) for guess in guesses]
        choices.sort(
            key=lambda each: sum(self._estimate.table[len(p)] for p in each.parts.values())
        )
        self._job.work = sum(len(p) ** EFFORT for each in choices for p in each.parts.values()) or 1
        best, winner = NEVER, None
        for opening in choices:
            if (total := self._total(opening, best)) < best:
                best, winner = total, opening
        if winner is None:
            raise NoStrategy(f"No strategy breaks every code within {count(self._depth, 'guess')}.")
        return join(winner.guess, True, dict(sorted(winner.trees.items())))

    def _total(self, opening: _Opening, best: int) -> int:
        """The sum of the parts' totals if that is below `best`, or else a bound that is not."""
        job = self._job
        keys = sorted(opening.parts, key=lambda key: len(opening.parts[key]))
        floors = [job.submit(self._solve, opening.parts[key], [opening.guess], 0) for key in keys]
        opening.bounds = {
            key: job.result(floor)[0] for key, floor in zip(keys, floors, strict=True)
        }
        # Small parts first tighten the bound for large ones. With no bound to beat, large parts
        # first keep the threads busy to the end.
        order = keys if best < NEVER else keys[::-1]
        for task in [job.submit(self._settle, opening, key, best) for key in order]:
            job.result(task)
        return sum(opening.bounds.values())

    def _settle(self, opening: _Opening, key: int, best: int) -> None:
        part, bounds = opening.parts[key], dict(opening.bounds)
        if sum(bounds.values()) < best:
            room = NEVER if best == NEVER else best - sum(bounds.values()) + bounds[key]
            if self._width:  # a narrow search depends on its memo and its bound, so start afresh
                self._local.search, room = None, NEVER
            opening.bounds[key], _ = self._solve(part, [opening.guess], room)
            if opening.bounds[key] < room:
                opening.trees[key] = unfold(self._space, part, self._choose, [(opening.guess, key)])
        self._job.advance(len(part) ** EFFORT)

    def _choose(self, members: Members, path: Path) -> int:
        return self._solve(members, [guess for guess, _ in path], NEVER)[1]

    def _solve(self, members: Members, played: list[int], best: int) -> tuple[int, int]:
        search = self._search()
        turns = self._depth - len(played) if self._depth < UNLIMITED else UNLIMITED
        with self._job.watching(search.scratch.flags):
            found = solve(search, members, self._space.moves(played), turns, best)
        if search.scratch.flags[STOP] == TOO_DEEP:
            raise NoStrategy("The search went deeper than it has room for. Give a --max-depth.")
        return found

    def _search(self) -> Search:
        search: Search | None = getattr(self._local, "search", None)
        if search is None:
            space, repeats = self._space, self._space.rules.repeats
            search = self._local.search = new_search(
                space.table, space.every, self._estimate, space.moves([]), repeats, self._width
            )
        return search
