"""A review, printed row by row as each is rated."""

from mastermind.coach.ratings import summary
from mastermind.coach.review import review
from mastermind.game.board import Board
from mastermind.game.wording import REVIEW_KEY
from mastermind.session.api_types import State
from mastermind.session.read_state import board_in, seat_in, shown_seats
from mastermind.ui.terminal.scene import Note, Screen, Tone


def show_reviews(screen: Screen, state: State) -> None:
    """Review each board that a finished game's screen shows."""
    for number in shown_seats(state):
        seat = seat_in(state, number)
        show_review(
            screen, board_in(state, number), state["secret"], seat["name"] if seat else None
        )


def show_review(screen: Screen, board: Board, secret: str | None, name: str | None = None) -> None:
    whose = f" of {name}" if name and name != "You" else ""
    screen.say(Note(f"Review{whose}{f'. The code was {secret}' if secret else ''}", Tone.GOOD))
    screen.say(Note(REVIEW_KEY, Tone.QUIET))
    rows = []
    for row in review(board, secret):
        screen.rated(board, row)
        rows.append(row)
    if len(rows) < len(board.turns):
        screen.say(Note(f"No code fits the scores from row {len(rows) + 1} on.", Tone.BAD))
    screen.say(Note(""), Note(summary(rows)))
