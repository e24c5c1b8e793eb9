"""Codes, scores, rows and names, read as people really type and paste them.

docs/boards.md gives the grammar. `tokens` cuts text into words, and each rule has a file here.
"""

from mastermind.game.notation.codes import parse_code, parse_secret
from mastermind.game.notation.players import MAX_NAME, parse_name
from mastermind.game.notation.rows import parse_row
from mastermind.game.notation.scores import parse_score
from mastermind.game.tokens import MAX_TEXT, tidy

__all__ = [
    "MAX_NAME",
    "MAX_TEXT",
    "parse_code",
    "parse_name",
    "parse_row",
    "parse_score",
    "parse_secret",
    "tidy",
]
