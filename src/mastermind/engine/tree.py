"""A decision tree holds a whole strategy: the guess to play after every sequence of scores."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.codes import SCORES
from mastermind.engine.space import Members, Space

# Each node is a row, and parents come first. The columns are its guess, the key of the score that
# leads to it, its depth, and 1 if the guess can win.
Rows: TypeAlias = NDArray[np.int32]
GUESS, KEY, DEPTH, WINS = range(4)

Path: TypeAlias = Sequence[tuple[int, int]]  # the guess and the key of each turn so far


def join_subtrees(guess: int, wins: bool, branches: Mapping[int, Rows]) -> Rows:
    """Put a node with `guess` above the subtrees that follow each key."""
    rows = np.concatenate([np.array([[guess, 0, -1, wins]], np.int32), *branches.values()])
    rows[:, DEPTH] += 1
    rows[rows[:, DEPTH] == 1, KEY] = list(branches)
    return rows


def build_subtree(
    space: Space, members: Members, choose: Callable[[Members, Path], int], path: Path = ()
) -> Rows:
    """Build the tree below `members`, by calling `choose` for each set of three codes or more.

    Of one or two codes, the lowest is always a best guess.
    """
    if len(members) == 1:
        return np.array([[members[0], 0, 0, 1]], np.int32)
    guess = int(members[0]) if len(members) == 2 else choose(members, path)
    parts = space.split(guess, members).items()
    branches = {
        key: build_subtree(space, part, choose, (*path, (guess, key))) for key, part in parts
    }
    return join_subtrees(guess, guess in members, branches)


@dataclass(frozen=True, slots=True)
class Tree:
    space: Space
    rows: Rows
    sampled: bool = False  # whether any guess was chosen from a sample

    @property
    def lengths(self) -> dict[int, int]:
        """Count the secrets that take each number of guesses."""
        games = np.bincount(self.rows[self.rows[:, WINS] > 0, DEPTH] + 1)
        return {guesses: count for guesses, count in enumerate(games.tolist()) if count}

    def json(self) -> Iterator[str]:
        """Yield the tree as `{"guess": "1122", "next": {"1,0": {...}}}`, in pieces of text."""
        depths = self.rows[:, DEPTH]
        following = np.append(depths[1:], 0)
        for (guess, key, depth, _), after in zip(self.rows, following, strict=True):
            label = f'"{SCORES[key]}":' if depth else ""
            yield f'{label}{{"guess":"{self.space.text(guess)}"'
            if after > depth:
                yield ',"next":{'
            else:  # close this node, and each parent whose last child it is
                yield "}" + "}}" * (depth - after) + ("," if after else "")
