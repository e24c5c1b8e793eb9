"""Boards of games that are played elsewhere, read from what a person types."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from mastermind.game.board import Board
from mastermind.game.errors import IllegalMove
from mastermind.game.notation import parse_code
from mastermind.game.notation.transcript import MAX_ROWS as MAX_ROWS
from mastermind.game.notation.transcript import check_length as check_length
from mastermind.game.notation.transcript import read_transcript
from mastermind.game.rules import Rules
from mastermind.game.scoring import score
from mastermind.game.strict import check_guess


def board_of_rows(rules: Rules, lines: Iterable[str]) -> Board:
    """Read a row from each line that is not blank. The attempt limit plays no part."""
    return Board(rules.unlimited, read_transcript(rules, lines, titled=False).turns())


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
        guess = check_guess(board, parse_code(rules, text, f"Guess {row}"))
        board = board.add(guess, score(secret, guess))
    return board
