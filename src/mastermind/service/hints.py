"""Which hint comes next."""

from mastermind.game.match import Match
from mastermind.game.moves import Hint, Step


def next_hint(match: Match, seat: int, step: int | None = None) -> Hint:
    """The steps start again with each turn, and stop at the last that can be given.

    A hint that is in `match.moves` already is told again, and not played again.
    """
    turn = match.view(seat).turn
    if step is None:
        given = (hint.step for hint in match.progress[seat].hints if hint.turn == turn)
        last = Step.GUESS if match.setup.codemaker.secret is None else Step.PEG
        step = min(max(given, default=0) + 1, last)
    return Hint(seat, turn, int(step))
