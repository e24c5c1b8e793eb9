"""Small boards are partitioned in plain NumPy, so that they never wait for a compiler."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.codes import SCORES, Codes, Ints, features, key_count, openings
from mastermind.engine.guesses import guess_colors
from mastermind.engine.metrics import Metric
from mastermind.engine.space import Members, Space
from mastermind.game.board import Peg
from mastermind.game.rules import Rules

CHUNK = 64  # candidates at a time: their scores stay in the cache, and their counts fit a byte


class NumpySpace(Space):
    PAIRS_PER_MOVE = 25_000_000
    PAIRS_PER_GUESS = 25

    def __init__(self, rules: Rules, codes: Codes | None = None) -> None:
        super().__init__(rules, codes)
        pegs, numbers = rules.pegs, np.arange(len(self.codes))[:, None]
        self._features = features(self.codes, guess_colors(rules))
        # Adding the rows of a candidate's features gives 16 * exact + hits for every guess.
        self._weights = np.zeros((2 * pegs * guess_colors(rules), len(self.codes)), np.uint8)
        self._weights[self._features[:, :pegs], numbers] = 16
        self._weights[self._features[:, pegs:], numbers] = 1
        self._sums = [17 * exact + near for exact, near in SCORES[: key_count(pegs)]]

    def costs(self, members: Members, metric: Metric) -> Ints:
        return metric.costs(self._sizes(self._weights, members))

    def choose(
        self, members: Members, metric: Metric, played: Sequence[int], revealed: Sequence[Peg] = ()
    ) -> int:
        is_opening = not played and not revealed
        possible = self.numbers(openings(self.rules)) if is_opening else members
        sizes = self._sizes(self._weights.take(possible, axis=1), members)
        costs = metric.costs(sizes)
        best = costs.argmin()
        is_perfect = sizes[:, best].max() <= 1  # nothing beats telling every code apart
        if not (is_opening or is_perfect or self.rules.strict):
            probes = self.costs(members, metric)
            if probes.min() < costs[best]:
                return int(probes.argmin())
        return int(possible[best])

    def _sizes(self, weights: Codes, members: Members) -> NDArray[np.int32]:
        sizes = np.zeros((len(self._sums), weights.shape[1]), np.int32)
        for start in range(0, len(members), CHUNK):
            first, *others = self._features[members[start : start + CHUNK]].T
            scored = weights[first]
            for feature in others:
                scored += weights[feature]
            for key, wanted in enumerate(self._sums):
                sizes[key] += (scored == wanted).view(np.uint8).sum(axis=0, dtype=np.uint8)
        return sizes
