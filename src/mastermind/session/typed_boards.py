"""Boards of games that are played elsewhere, read from what a person types."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from mastermind.game.board import Board
from mastermind.game.errors import IllegalMove, InvalidCode, InvalidScore
from mastermind.game.notation import parse_code, parse_row, tidy
from mastermind.game.rules import Rules
from mastermind.game.scoring import score

MAX_ROWS = 100


def check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise IllegalMove(f"The coach takes a board of at most {MAX_ROWS} rows.")


def board_of_rows(rules: Rules, lines: Iterable[str]) -> Board:
    """Read a row from each line that is not blank. The attempt limit plays no part."""
    board = Board(replace(rules, attempts=None))
    for row, line in enumerate(filter(None, map(_bare, lines)), 1):
        check_length(row)
        try:
            board = board.add(*parse_row(rules, line))
        except (InvalidCode, InvalidScore) as error:
            raise type(error)(f"Row {row}: {error}") from error
    return board


def _bare(line: str) -> str:
    """A line without the quotes and the empty last cells that a spreadsheet adds."""
    return tidy(line).replace('"', "").rstrip(",; \t")


def position_of_rows(rules: Rules, lines: Iterable[str]) -> Board:
    """Read rows as `board_of_rows` does, and keep the attempt limit, which they may exceed."""
    return replace(board_of_rows(rules, lines), rules=rules)


def board_of_guesses(rules: Rules, secret: str, guesses: Sequence[str]) -> Board:
    """Score typed guesses against their secret."""
    check_length(len(guesses))
    board = Board(rules)
    for row, text in enumerate(guesses, 1):
        if board.solved:
            raise IllegalMove(f"Guess {row - 1} is the code, so the game ended there.")
        guess = parse_code(rules, text, f"Guess {row}")
        board = board.add(guess, score(secret, guess))
    return board
