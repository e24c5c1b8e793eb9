"""Taking a hint."""

from mastermind.game.match import Match
from mastermind.game.moves import Hint
from mastermind.session.game import Game


def next_hint(match: Match, seat: int, step: int | None = None) -> Hint:
    """The steps start again with each turn, and stop at the last that can be given."""
    turn = match.view(seat).turn
    if step is None:
        given = (hint.step for hint in match.progress[seat].hints if hint.turn == turn)
        step = min(max(given, default=0) + 1, match.setup.last_hint)
    return Hint(seat, turn, int(step))


def hint_moves(match: Match, hint: Hint) -> tuple[Hint, ...]:
    """A hint that has been given in this turn is told again, and not counted again."""
    progress = match.progress[hint.seat]
    again = progress.was_told(hint.step) and hint.turn == progress.turn and progress.outcome is None
    return () if again else (hint,)


def take_hint(game: Game, seat: int, step: int | None = None) -> tuple[Game, Hint]:
    hint = next_hint(game.match, seat, step)
    return game.play(*hint_moves(game.match, hint)), hint
