"""A review, printed row by row as each is rated."""

from mastermind.coach.review import review, summary
from mastermind.game.board import Board
from mastermind.game.wording import REVIEW_KEY
from mastermind.ui.terminal.scene import Note, Screen, Tone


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
