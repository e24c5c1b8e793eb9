"""A position is the codes left on a board. Strategies and the coach ask their questions of it."""

from functools import lru_cache

import numpy as np

from mastermind.engine.codes import SCORES, decode, key_count, openings
from mastermind.engine.compiling import has_numba
from mastermind.engine.guesses import guess_count
from mastermind.engine.metrics import Metric
from mastermind.engine.numpy_space import NumpySpace
from mastermind.engine.remaining import Remaining
from mastermind.engine.space import Members, Space
from mastermind.engine.strategies import LISTED_UP_TO, TooLarge
from mastermind.engine.value import Value
from mastermind.game.board import Board
from mastermind.game.errors import NoCodeFits
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score

NUMPY_UP_TO = 10_000  # codes on the board; a larger one is searched by the compiled kernels
# Without the kernels, NumPy still tries every guess on a board of this size, within this work.
NUMPY_LISTED_UP_TO = 50_000
NUMPY_PAIRS = 15_000_000
UNLIMITED_TURNS = 90  # more than the best play needs on any board


class Position:
    """Holds the codes that still fit a board, in the two forms that the engine works with.

    `remaining` counts them without listing them, so `count`, `partition` and `lowest` work
    on every board with NumPy alone. `members` lists them by their numbers in a `space`, for
    searches that try every guess. Each form is built when it is first needed, and then kept.
    With `numpy_only`, searches leave the compiled kernels alone even if Numba is installed.
    """

    def __init__(self, board: Board, *, numpy_only: bool = False) -> None:
        self._numpy_only = numpy_only
        self.board = board
        self.rules = board.rules
        self.guesses = guess_count(board.rules)  # how many there are, for weighing a search
        # Not `cached_property`: in Python 3.11 it makes all threads wait on one lock.
        self._remaining: Remaining | None = None
        self._space: Space | None = None
        self._members: Members | None = None
        self._values: dict[str | None, Value] = {}
        self._last_partition: tuple[str, dict[Score, int]] | None = None

    @property
    def remaining(self) -> Remaining:
        if self._remaining is None:
            self._remaining = Remaining(self.board)
        return self._remaining

    @property
    def count(self) -> int:
        """The exact number of codes left. It is 0 if the rows contradict each other."""
        return self.remaining.count

    @property
    def pairs(self) -> int:
        """The work of scoring every possible guess against every code left."""
        return self.count * self.guesses

    @property
    def may_use_kernels(self) -> bool:
        """Whether the compiled kernels are at hand. Asking may import Numba."""
        return not self._numpy_only and has_numba()

    @property
    def uses_kernels(self) -> bool:
        """Whether the board is large enough for all searches to run in the compiled kernels."""
        return self.guesses > NUMPY_UP_TO and self.may_use_kernels

    @property
    def is_listed(self) -> bool:
        """Whether a search can try every guess on this board."""
        return self.guesses <= LISTED_UP_TO and not self.is_beyond_numpy

    @property
    def is_beyond_numpy(self) -> bool:
        """Whether the kernels are missing, and trying every guess is too much work without them."""
        if self.guesses <= NUMPY_UP_TO or self.uses_kernels:
            return False
        return self.guesses > NUMPY_LISTED_UP_TO or self.pairs > NUMPY_PAIRS

    @property
    def turns_left(self) -> int:
        """The guesses that the attempt limit allows. One that is used up counts as no limit."""
        left = (self.rules.attempts or 0) - len(self.board.turns)
        return min(left, UNLIMITED_TURNS) if left > 0 else UNLIMITED_TURNS

    def lowest(self) -> str:
        """Return the lowest code left, or raise `NoCodeFits`."""
        if not self.count:
            raise NoCodeFits
        return self.remaining.lowest()

    def partition(self, guess: str) -> dict[Score, int]:
        """Count the codes that would be left after each score that `guess` can get."""
        last = self._last_partition  # a review asks for the parts of a guess, and then its value
        if last is None or last[0] != guess:
            last = self._last_partition = guess, self.remaining.parts(self.rules.check(guess))
        return dict(last[1])

    def codes(self) -> list[str]:
        """List the codes left, in ascending order. Raises `TooLarge` past a million of them."""
        if self.count > LISTED_UP_TO:
            raise TooLarge(
                f"{self.count:,} codes are left, and at most {LISTED_UP_TO:,} are listed."
            )
        return self.remaining.texts()

    def value(self, guess: str | None = None) -> Value:
        """Return the value of `guess`, or without one, that of a best guess.

        Raises `NoCodeFits` if the rows contradict each other.
        """
        from mastermind.engine.valuing import best_value, guess_value

        if not self.count:
            raise NoCodeFits
        if guess not in self._values:
            value = best_value(self) if guess is None else guess_value(self, guess)
            self._values[guess] = value
            if value.proved:
                self._values[value.guess] = value
        return self._values[guess]

    def best_values(self, top: int) -> list[Value]:
        """Return the values of up to `top` of the best guesses that differ, the best first."""
        from mastermind.engine.ranking import leading_guesses

        values = map(self.value, leading_guesses(self, top) if top > 0 else ())
        return sorted(values, key=lambda value: value.rank)

    def cheapest_opening(self, metric: Metric) -> str:
        """Return the first guess that costs least. The board must be blank.

        Openings have few patterns, so counting their parts is quicker than listing the codes.
        """
        guesses = [decode(self.rules, code) for code in openings(self.rules)]
        sizes = np.zeros((key_count(self.rules.pegs), len(guesses)), np.int64)
        for column, guess in enumerate(guesses):
            for score, size in self.partition(guess).items():
                sizes[SCORES.index(score), column] = size
        return guesses[metric.costs(sizes).argmin()]

    @property
    def space(self) -> Space:
        """Every code of the rules, numbered. Ask only where they are few enough to list."""
        if self._space is None:
            self._space = shared_space(self.rules.unlimited.unnamed, self.uses_kernels)
        return self._space

    @property
    def members(self) -> Members:
        """The codes left, by their numbers in `space`."""
        if self._members is None:
            space, blank = self.space, self.board.is_blank
            self._members = space.all_members() if blank else space.numbers(self.remaining.codes())
        return self._members

    @property
    def played(self) -> list[int]:
        """The guesses so far, by their numbers in `space`."""
        return [self.space.number(turn.guess) for turn in self.board.turns]


@lru_cache(maxsize=4)
def shared_position(board: Board) -> Position:
    """Return the position of a board that is being played, so that its users count it once.

    For a board that is only tried out, call `Position`, which pushes nothing out of this cache.
    """
    return Position(board)


@lru_cache(maxsize=4)
def shared_space(rules: Rules, compiled: bool) -> Space:
    """Return the space of some rules, which takes a while to list."""
    if not compiled:
        return NumpySpace(rules)
    from mastermind.engine.kernels.space import CompiledSpace

    return CompiledSpace(rules)
