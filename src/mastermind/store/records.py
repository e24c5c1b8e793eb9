"""A game as it is filed, and its moves as plain data."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from mastermind.game.match import Match
from mastermind.game.modes import Mode
from mastermind.game.moves import Grade, Guess, Move, Regrade, Resign
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.store.errors import BadRecord

LOCAL_PLAYER = 1  # the owner of the data folder; the first migration creates this row


def now() -> int:
    """Microseconds since 1970 in UTC: the one form of time that is stored."""
    return time.time_ns() // 1000


def new_uid() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True, slots=True)
class Game:
    """A match and what it is filed under.

    `owner` may resume it, and `players` says whose result each seat is. `series` ties the rounds
    of a duel together. `uid` names the game in every database, and `id` in the one it is in.
    """

    mode: Mode
    match: Match
    owner: int | None
    players: tuple[int | None, ...]
    series: str | None = None
    uid: str = field(default_factory=new_uid)
    created_at: int = field(default_factory=now)
    updated_at: int = field(default_factory=now)
    id: int | None = None


class Tally(NamedTuple):
    """How many of a player's games ended alike."""

    rules: Rules
    mode: Mode
    won: bool
    guesses: int
    games: int


_MOVES: dict[str, type[Move]] = {
    "guess": Guess,
    "grade": Grade,
    "regrade": Regrade,
    "resign": Resign,
}
_KINDS = {move: kind for kind, move in _MOVES.items()}
_FIELDS = {move: tuple(each.name for each in fields(move)) for move in _KINDS}


def move_to_data(move: Move) -> dict[str, Any]:
    """The move's `kind` and fields. Their names are a stored format."""
    values = {name: getattr(move, name) for name in _FIELDS[type(move)]}
    return {"kind": _KINDS[type(move)], **values}


def move_from_data(data: Mapping[str, Any]) -> Move:
    try:
        move = _MOVES[data["kind"]]
        values = {name: data[name] for name in _FIELDS[move]}
        if "score" in values:
            values["score"] = Score(*values["score"])
    except (KeyError, TypeError) as error:
        raise BadRecord(f"A move cannot be read ({error}).") from error
    return move(**values)
