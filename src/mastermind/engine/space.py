"""A space lists every code of some rules, so that a search can refer to a code by its number."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.codes import (
    Codes,
    Ints,
    decode,
    encode,
    in_order,
    key_count,
    list_guesses,
    order_keys,
    score_keys,
)
from mastermind.engine.metrics import Metric
from mastermind.game.board import Peg
from mastermind.game.rules import Rules

Members: TypeAlias = NDArray[np.int32]  # codes by number, in ascending order


class Space(ABC):
    """Rates every code as a guess against a set of codes, in NumPy or in compiled kernels.

    Work is counted in scored pairs, so that a budget gives the same move on every machine.
    """

    PAIRS_PER_MOVE: ClassVar[int]  # the work budget of one live move
    PAIRS_PER_GUESS: ClassVar[int]  # what rating a guess costs on top of scoring it

    def __init__(self, rules: Rules, codes: Codes | None = None) -> None:
        """List every guess, unless the space is to hold just these `codes`."""
        self.rules = rules
        self.codes = list_guesses(rules) if codes is None else in_order(rules, codes)

    @abstractmethod
    def costs(self, members: Members, metric: Metric) -> Ints:
        """Return the cost of every code as a guess."""

    @abstractmethod
    def choose(
        self, members: Members, metric: Metric, played: Sequence[int], revealed: Sequence[Peg] = ()
    ) -> int:
        """Return the cheapest guess allowed. Ties go to a possible code, and then to the lowest.

        `played` and `revealed` must be all that narrowed the codes to `members`, since the guesses
        that they leave symmetric are tried only once.
        """

    def distinct(
        self, members: Members, played: Sequence[int], revealed: Sequence[Peg] = ()
    ) -> Members:
        """Return the guesses worth trying: every other guess is equivalent to one of them."""
        return np.arange(len(self.codes), dtype=np.int32)

    def allowed(self, members: Members) -> Members:
        """Return the guesses that the rules allow when these codes are left."""
        return members if self.rules.strict else np.arange(len(self.codes), dtype=np.int32)

    def all_members(self) -> Members:
        """Return the guesses that can be the secret. Those with blanks come after them."""
        return np.arange(self.rules.size, dtype=np.int32)

    def numbers(self, codes: Codes) -> Members:
        return np.searchsorted(self._keys, order_keys(self.rules, codes)).astype(np.int32)

    def number(self, text: str) -> int:
        return int(self.numbers(encode(self.rules, [text]))[0])

    def text(self, number: int) -> str:
        return decode(self.rules, self.codes[number])

    def split(self, guess: int, members: Members) -> dict[int, Members]:
        """Return the codes that would be left after each score but the win, by its key."""
        scored = score_keys(self.codes[guess], self.codes.take(members, axis=0))
        present = np.flatnonzero(np.bincount(scored)[: key_count(self.rules.pegs) - 1])
        return {key: members[scored == key] for key in present.tolist()}

    @cached_property
    def _keys(self) -> Ints:
        return order_keys(self.rules, self.codes)
