"""The verifier replays a saved strategy against every secret, with the plain scorer alone.

It is the check on the engine, so neither may import the other.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations, product

from mastermind.game.board import Board, Turn
from mastermind.game.errors import NoCodeFits
from mastermind.game.scoring import Score, score
from mastermind.game.strategy_file import LEFT_OUT, Node, SavedStrategy


@dataclass(slots=True)
class Verdict:
    """Counts the secrets that were broken, by their guesses, and those that were `missed`.

    `first_miss` has one of the latter, and the rows after which the strategy has no guess for it.
    """

    lengths: Counter[int] = field(default_factory=Counter)
    missed: int = 0
    first_miss: tuple[str, tuple[Turn, ...]] | None = None

    @property
    def secrets(self) -> int:
        return self.lengths.total() + self.missed

    @property
    def total(self) -> int:
        return sum(guesses * games for guesses, games in self.lengths.items())

    @property
    def worst(self) -> int:
        return max(self.lengths, default=0)


def verify(saved: SavedStrategy) -> Verdict:
    """Play every secret that fits the strategy's first rows, until it is broken or missed."""
    verdict, given = Verdict(), len(saved.board.turns)

    def play(node: Node | None, secrets: list[str], turns: tuple[Turn, ...]) -> None:
        if node is None and saved.abridged and len(secrets) <= LEFT_OUT:
            node = {"guess": secrets[0]}
        if node is None or (saved.board.rules.strict and node["guess"] not in secrets):
            verdict.missed += len(secrets)
            verdict.first_miss = verdict.first_miss or (secrets[0], turns)
            return
        guess, parts = node["guess"], defaultdict[Score, list[str]](list)
        for secret in secrets:
            if secret == guess:
                verdict.lengths[len(turns) + 1 - given] += 1
            else:
                parts[score(secret, guess)].append(secret)
        for result, part in parts.items():
            play(node.get("next", {}).get(str(result)), part, (*turns, Turn(guess, result)))

    secrets = list(_fitting(saved.board))
    if not secrets:
        raise NoCodeFits("No code fits the rows that the strategy starts from.")
    play(saved.root, secrets, saved.board.turns)
    return verdict


def _fitting(board: Board) -> Iterator[str]:
    """Yield the codes that fit the board, in ascending order."""
    alphabet, pegs = board.rules.alphabet, board.rules.pegs
    every = product(alphabet, repeat=pegs) if board.rules.repeats else permutations(alphabet, pegs)
    return filter(board.fits, map("".join, every))
