"""The rows of a pasted transcript. Their plain data is the JSON of `/api/v1/rows`."""

import sys
from collections.abc import Iterable

from mastermind.game.board import Turn
from mastermind.game.rules import Rules
from mastermind.session.typed_boards import board_of_rows

if sys.version_info >= (3, 12):
    from typing import TypedDict
else:
    from typing_extensions import TypedDict  # the one that pydantic can read


class PastedRow(TypedDict):
    guess: str
    exact: int
    near: int


class Reading(TypedDict):
    """One way to read a transcript. `about` says which, in a few words."""

    about: str
    rows: list[PastedRow]


class PastedRows(TypedDict):
    """The `rows` as they were understood, and the lines `skipped` as a title or a header.

    If the text can be read in two ways there are no `rows`, and the player picks from `readings`.
    """

    rows: list[PastedRow]
    skipped: list[str]
    readings: list[Reading]


def pasted_rows(rules: Rules, text: str) -> PastedRows:
    """Read a transcript, or refuse it with the line that cannot be read."""
    board = board_of_rows(rules, text.splitlines())
    return {"rows": rows_of(board.turns), "skipped": [], "readings": []}


def rows_of(turns: Iterable[Turn]) -> list[PastedRow]:
    return [{"guess": guess, "exact": exact, "near": near} for guess, (exact, near) in turns]
