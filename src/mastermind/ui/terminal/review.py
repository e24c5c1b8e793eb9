"""A review, printed row by row as each is rated."""

from collections.abc import Container

from mastermind.coach.ratings import describe_engine_game, summary
from mastermind.game.board import Board
from mastermind.game.wording import REVIEW_KEY
from mastermind.session import jobs
from mastermind.session.api_types import State
from mastermind.session.context import think_at_once
from mastermind.session.read_state import board_in, hinted_rows, seat_in, shown_seats
from mastermind.ui.terminal.scene import Note, Screen, Tone


def show_reviews(screen: Screen, state: State) -> None:
    """Review each board that a finished game's screen shows."""
    for number in shown_seats(state):
        seat, board = seat_in(state, number), board_in(state, number)
        name = seat["name"] if seat else None
        show_review(screen, board, state["secret"], name, hinted_rows(state, number))


def show_review(
    screen: Screen,
    board: Board,
    secret: str | None,
    name: str | None = None,
    hinted: Container[int] = (),
) -> None:
    whose = f" of {name}" if name and name != "You" else ""
    code = f". The code was {board.rules.spell(secret)}" if secret else ""
    screen.say(Note(f"Review{whose}{code}", Tone.GOOD))
    screen.say(Note(REVIEW_KEY, Tone.QUIET))
    rows = []
    for row in jobs.ratings(think_at_once, board, secret, hinted):
        screen.rated(board, row)
        rows.append(row)
    if len(rows) < len(board.turns):
        screen.say(Note(f"No code fits the scores from row {len(rows) + 1} on.", Tone.BAD))
    screen.say(Note(""))
    if game := jobs.engine_game(think_at_once, board, secret):
        screen.say(Note(describe_engine_game(game)))
    screen.say(Note(summary(rows)))
