"""Corrections as moves."""

from collections.abc import Iterable

from mastermind.game.moves import Regrade
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score


def regrades(rules: Rules, turn: int, changes: Iterable[tuple[int, Score]]) -> list[Regrade]:
    """The moves of a correction. A row that turns out to have won ends the game there."""
    moves = []
    for row, new in sorted(changes):
        moves.append(Regrade(0, turn, row, new))
        if new.exact == rules.pegs:
            break
    return moves
