"""Assist does the bookkeeping that a player could do by hand: what is left, and what cannot be."""

from dataclasses import dataclass
from functools import lru_cache

from mastermind.engine.position import shared_position
from mastermind.game.board import Board
from mastermind.game.scoring import score
from mastermind.game.wording import describe_score


@dataclass(frozen=True, slots=True)
class Assist:
    """Counts the codes `left` after each row, and lists the `symbols` possible at each position."""

    left: tuple[int, ...]
    symbols: tuple[str, ...]


@lru_cache(maxsize=1024)
def codes_left(board: Board) -> int:
    return shared_position(board).count


def assist(board: Board) -> Assist:
    left = tuple(codes_left(board.upto(row)) for row in board.rows)
    return Assist(left, tuple(shared_position(board).remaining.symbols()))


def warning(board: Board, guess: str) -> str | None:
    """Explain why a guess cannot be the code, or return None if it can."""
    if not (rows := board.rows_against(guess)):
        return None
    earlier, given = board.turns[rows[0] - 1]
    return (
        f"{guess} contradicts row {rows[0]}: if it were the code, {earlier} would have scored "
        f"{describe_score(score(guess, earlier))}, not {describe_score(given)}."
    )
