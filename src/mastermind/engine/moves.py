"""A solver's next guess, found by scoring every pair."""

from collections import Counter

from mastermind.game.board import Board
from mastermind.game.draw import code_at
from mastermind.game.errors import NoCodeFits
from mastermind.game.scoring import score


def choose(name: str, board: Board) -> str:
    """Ties go to a code that is still possible, then to the lowest."""
    codes = [code_at(board.rules, index) for index in range(board.rules.size)]
    left = list(filter(board.fits, codes))
    if not left:
        raise NoCodeFits
    if name == "consistent" or len(left) <= 2:
        return left[0]
    possible = set(left)

    def rank(guess: str) -> tuple[int, bool]:
        return max(Counter(score(code, guess) for code in left).values()), guess not in possible

    return min(codes, key=rank)
