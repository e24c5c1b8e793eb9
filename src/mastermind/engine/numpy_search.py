"""This exact search needs no compiler, and also knows what is best when not every code can be won.

It is a branch and bound, as `kernels/search.py` is. NumPy bounds all the guesses for a set at once,
and Python walks the few that could still be the best. Colours that are *free*, because no guess or
rule has told them apart, are interchangeable, so a guess takes them only in ascending order.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.budget import Budget
from mastermind.engine.codes import Ints, key_count, score_keys
from mastermind.engine.costs import LOSS, NO_LIMIT, Solved, least_cost, least_costs
from mastermind.engine.metrics import estimate_metric
from mastermind.engine.space import Space

Set: TypeAlias = tuple[int, ...]  # codes by number, in ascending order
Colors: TypeAlias = tuple[int, ...]

# Work is counted in the steps of the compiled search, so that one budget serves both.
STEPS_PER_CALL = 25  # of a NumPy function
PAIRS_PER_STEP = 8  # when parts are counted
MARKED_PAIRS_PER_STEP = 200  # when it is only noted which parts occur


class NumpySearch:
    """Solves sets of one space. `known` may answer for a set, given the turns that are left."""

    def __init__(
        self, space: Space, budget: Budget, known: Callable[[Set, int], Solved | None]
    ) -> None:
        self._space, self._budget, self._known = space, budget, known
        self._pegs, self._guesses = space.rules.pegs, len(space.codes)
        self._win = key_count(self._pegs) - 1
        # A mark has the bit of a score's key. The win has two, since it also saves a guess.
        self._mark_of_key = np.array([1 << key for key in range(self._win)] + [3 << self._win])
        self._mark_of_key = self._mark_of_key.astype(np.min_scalar_type(3 << self._win))
        self._keys: dict[int, bytes] = {}  # for a code, its score against every guess
        self._marks: dict[int, Ints] = {}
        self._in_order: dict[Colors, NDArray[np.bool_]] = {}
        self._memo: dict[tuple[Set, int], Solved] = {}

    def solve(self, codes: Set, turns: int, limit: int = NO_LIMIT, free: Colors = ()) -> Solved:
        """Return the set's lowest cost if that is below `limit`, or else a bound of at least it."""
        for code in set(codes) - self._keys.keys():
            self._budget.spend(20 * STEPS_PER_CALL + self._guesses // PAIRS_PER_STEP)
            keys = score_keys(self._space.codes[code], self._space.codes)
            self._keys[code], self._marks[code] = keys.tobytes(), self._mark_of_key.take(keys)
        return self._solve(codes, turns, limit, free)

    def _solve(self, codes: Set, turns: int, limit: int, free: Colors) -> Solved:
        turns = min(turns, len(codes))
        floor = self._bound(codes, turns)
        if floor.guess >= 0 or floor.cost >= limit:
            return floor
        best, tried = Solved(limit, -1), set()
        for guess, bound in self._promising(codes, turns, limit, free):
            if bound < best.cost:
                self._budget.spend(STEPS_PER_CALL + 2 * len(codes))
                keys = bytes([self._keys[code][guess] for code in codes])
                if keys not in tried:
                    tried.add(keys)
                    used = self._space.codes[guess].tolist()
                    still_free = tuple(color for color in free if color not in used)
                    cost = self._cost(codes, keys, bound, turns - 1, best.cost, still_free)
                    if cost < best.cost:
                        best = Solved(cost, guess)
                        if cost == floor.cost:
                            break
        self._memo[codes, turns] = best
        return best

    def _promising(
        self, codes: Set, turns: int, limit: int, free: Colors
    ) -> "zip[tuple[int, int]]":
        """List the guesses whose part sizes allow a cost below `limit`, each with that bound."""
        allowed = self._space.allowed(np.array(codes, np.int32))
        allowed = allowed[self._takes_in_order(free)[allowed]]
        size, guesses = len(codes), len(allowed)
        self._budget.spend(20 * STEPS_PER_CALL + (size + 30) * guesses // PAIRS_PER_STEP)
        keys = np.frombuffer(b"".join(self._keys[code] for code in codes), np.uint8)
        cells = keys.reshape(size, -1).take(allowed, axis=1) * np.intp(guesses) + np.arange(guesses)
        sizes = np.bincount(cells.ravel(), minlength=(self._win + 1) * guesses)
        sizes = sizes.reshape(-1, guesses)[:-1]
        bounds = size + least_costs(self._pegs, turns - 1, size).take(sizes).sum(axis=0)
        worth = np.flatnonzero((bounds < limit) & (sizes.max(axis=0) < size))
        likely = estimate_metric(self._pegs, size).table.take(sizes[:, worth]).sum(axis=0)
        worth = worth[np.lexsort((likely, bounds[worth] // LOSS))]
        return zip(allowed[worth].tolist(), bounds[worth].tolist(), strict=True)

    def _takes_in_order(self, free: Colors) -> NDArray[np.bool_]:
        """Tell, for each guess, whether each free colour in it comes after the one before."""
        if free not in self._in_order:
            self._budget.spend(len(free) * self._guesses // 2)
            found = np.ones(self._guesses, bool)
            seen = [np.logical_or.accumulate(color == self._space.codes.T) for color in free]
            for earlier, later in pairwise(seen):
                found &= (earlier | ~later).all(axis=0)
            self._in_order[free] = found
        return self._in_order[free]

    def _cost(
        self, codes: Set, keys: bytes, cost: int, turns: int, limit: int, free: Colors
    ) -> int:
        """Raise a guess's bound from its part sizes to its true cost, or until it is `limit`."""
        parts: dict[int, list[int]] = {}
        for code, key in zip(codes, keys, strict=True):
            parts.setdefault(key, []).append(code)
        by_size, unsolved = least_costs(self._pegs, turns, len(codes)), []
        for part in sorted(map(tuple, parts.values()), key=len, reverse=True):
            if len(part) <= 2:
                break
            bound = self._bound(part, min(turns, len(part)))
            cost += bound.cost - int(by_size[len(part)])
            if cost >= limit:
                return cost
            if bound.guess < 0:
                unsolved.append((part, bound.cost))
        for part, least in reversed(unsolved):
            cost += self._solve(part, turns, limit - cost + least, free).cost - least
            if cost >= limit:
                break
        return cost

    def _bound(self, codes: Set, turns: int) -> Solved:
        """Return what is known of a set, which at first is only how finely it can be split."""
        found = self._memo.get((codes, turns))
        if found is None:
            found = self._known(codes, turns) or self._bound_by_parts(codes, turns)
            self._memo[codes, turns] = found
        return found

    def _bound_by_parts(self, codes: Set, turns: int) -> Solved:
        size = len(codes)
        by_size = least_cost(self._pegs, turns, size)
        if size <= 2 or turns <= 1:
            return Solved(by_size, codes[0])
        self._budget.spend((size + 10) * (STEPS_PER_CALL + self._guesses // MARKED_PAIRS_PER_STEP))
        marks = self._marks[codes[0]] | self._marks[codes[1]]
        for code in codes[2:]:
            marks |= self._marks[code]
        allowed: Sequence[int] = range(self._guesses)
        if self._space.rules.strict:
            allowed, marks = codes, marks.take(codes)
        counts = np.bitwise_count(marks)
        if turns == 2:  # each part gives one win; of guesses with as many, a possible one is best
            wins = counts - (marks >> self._win + 1).astype(np.uint8)
            guess = int((wins + counts).argmax())
            is_possible = int(counts[guess] - wins[guess])
            return Solved(2 * size - is_possible + LOSS * (size - int(wins[guess])), allowed[guess])
        # A part of `m` takes at least `2m - 1`, and exactly that if it has one or two codes.
        guess = int(counts.argmax())
        total = 3 * size - int(counts[guess])
        is_reached = counts[guess] - (marks[guess] >> self._win + 1) >= size - 1
        lost, least = divmod(by_size, LOSS)
        return Solved(lost * LOSS + max(total, least), allowed[guess] if is_reached else -1)
