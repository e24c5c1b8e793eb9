"""A book is a ready-made strategy for `best`. `scripts/make_books.py` writes them.

It is the JSON of `strategy --output`, gzipped. Sets of one or two codes are left out, since the
lowest code is always a best guess for them.
"""

import gzip
import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from mastermind.game.board import Board
from mastermind.game.rules import PRESETS, Rules

BOOKS = ("classic", "numerical", "super", "easy")
_BY_RULES = {PRESETS[name].unlimited: name for name in BOOKS}


def book_path(preset: str) -> Path:
    return Path(__file__).with_name(f"{preset}.json.gz")


@lru_cache(maxsize=16)
def book_of(rules: Rules) -> str | None:
    """Return the name of the preset whose book suits these rules, if there is one."""
    return _BY_RULES.get(rules.unlimited.unnamed)


def look_up(board: Board) -> str | None:
    """Return the book's guess, or None if the rows have left the book or a peg is revealed.

    A book knows no attempt limit, so it is closed as well where its longest game might be lost.
    """
    if board.revealed or (preset := book_of(board.rules)) is None:
        return None
    if board.rules.attempts and board.rules.attempts < _longest_game(preset):
        return None
    node = _read(preset)
    for turn in board.turns:
        if turn.guess != node["guess"] or str(turn.score) not in node.get("next", ()):
            return None
        node = node["next"][str(turn.score)]
    return str(node["guess"])


@cache
def _read(preset: str) -> Any:
    return json.loads(gzip.decompress(book_path(preset).read_bytes()))


@cache
def _longest_game(preset: str) -> int:
    """Return the most guesses that a game by the book can take, with two for its last codes."""
    nodes, guesses = [_read(preset)], 2
    while nodes:
        nodes = [child for node in nodes for child in node.get("next", {}).values()]
        guesses += 1
    return guesses
