"""A game as it is filed, and its moves as plain data."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date
from typing import Any, NamedTuple

from mastermind.game.match import Match
from mastermind.game.modes import Mode
from mastermind.game.moves import Grade, Guess, Hint, Move, Regrade, Resign
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.game.views import View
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
    of a duel together. `day` is a daily puzzle's date, and it was begun `late` if that had passed.
    `uid` names the game in every database, and `id` in the one it is in.
    """

    mode: Mode
    match: Match
    owner: int | None
    players: tuple[int | None, ...]
    series: str | None = None
    day: date | None = None
    late: bool = False
    imported: bool = False
    uid: str = field(default_factory=new_uid)
    created_at: int = field(default_factory=now)
    updated_at: int = field(default_factory=now)
    id: int | None = None

    def views_of(self, player: int | None) -> list[View]:
        """The player's own seat, or every seat of a game that they only watched."""
        own = [seat for seat, holder in enumerate(self.players) if holder == player]
        return [self.match.view(seat) for seat in own or range(len(self.players))]


class Tally(NamedTuple):
    """How many of a player's games ended alike."""

    rules: Rules
    mode: Mode
    won: bool
    hinted: bool
    guesses: int
    games: int


class DailyResult(NamedTuple):
    rules: Rules
    day: date
    late: bool
    won: bool
    ended_at: int


_MOVES: dict[str, type[Move]] = {
    "guess": Guess,
    "grade": Grade,
    "regrade": Regrade,
    "resign": Resign,
    "hint": Hint,
}
_KINDS = {move: kind for kind, move in _MOVES.items()}
_FIELDS = {move: {each.name: each.type for each in fields(move)} for move in _KINDS}
_TYPE_NAMES: dict[object, str] = {int: "a whole number", str: "a string", Score: "[exact, near]"}


def move_to_data(move: Move) -> dict[str, Any]:
    """The move's `kind` and fields. Their names are a stored format."""
    values = {name: getattr(move, name) for name in _FIELDS[type(move)]}
    return {"kind": _KINDS[type(move)], **values}


def move_from_data(data: Mapping[str, Any]) -> Move:
    kind = data.get("kind")
    if not isinstance(kind, str) or kind not in _MOVES:
        raise BadRecord(f'Its "kind" must be one of {", ".join(_MOVES)}.')
    values: dict[str, Any] = {}
    for name, wanted in _FIELDS[_MOVES[kind]].items():
        value = data.get(name)
        if wanted is Score and isinstance(value, list) and list(map(type, value)) == [int, int]:
            value = Score(*value)
        if type(value) is not wanted:
            raise BadRecord(f'Its "{name}" must be {_TYPE_NAMES[wanted]}.')
        values[name] = value
    return _MOVES[kind](**values)
