"""A board whose codes are few enough to list. A code is then just its number in the list."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.codes import Codes, Ints, decode, encode, key_count, keys, strings, values
from mastermind.engine.metrics import Metric
from mastermind.game.rules import Rules

Members: TypeAlias = NDArray[np.int32]  # codes by number, in ascending order


class Space(ABC):
    """Work is counted in scored pairs, so that a budget gives the same move on every machine."""

    PAIRS_A_MOVE: ClassVar[int]  # the budget
    PAIRS_A_GUESS: ClassVar[int]  # what rating a guess costs on top of its pairs

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.codes = strings(rules.pegs, rules.colors, rules.repeats)

    @abstractmethod
    def costs(self, members: Members, metric: Metric) -> Ints:
        """The cost of every code as a guess."""

    @abstractmethod
    def choose(self, members: Members, metric: Metric, played: Sequence[int]) -> int:
        """The cheapest guess. Ties go to a possible code, and then to the lowest."""

    def distinct(self, members: Members, played: Sequence[int]) -> Members:
        """Guesses that stand for all the others."""
        return self.everything()

    def everything(self) -> Members:
        return np.arange(len(self.codes), dtype=np.int32)

    def numbers(self, codes: Codes) -> Members:
        return np.searchsorted(self._values, values(codes)).astype(np.int32)

    def number(self, text: str) -> int:
        return int(self.numbers(encode(self.rules, [text]))[0])

    def text(self, number: int) -> str:
        return decode(self.rules, self.codes[number])

    def split(self, guess: int, members: Members) -> dict[int, Members]:
        """The codes that would be left after each score but the win, by its key."""
        scored = keys(self.codes[guess], self.codes.take(members, axis=0))
        present = np.flatnonzero(np.bincount(scored)[: key_count(self.rules.pegs) - 1])
        return {key: members[scored == key] for key in present.tolist()}

    @cached_property
    def _values(self) -> Ints:
        return values(self.codes)
