"""A game as it is filed, and its moves as plain data."""

import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from mastermind.game.match import Match
from mastermind.game.modes import Mode
from mastermind.game.moves import Grade, Guess, Hint, Join, Move, Regrade, Remove, Resign, Start
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.game.setup import Codemaker, Remote, Seat, Setup
from mastermind.game.views import View
from mastermind.session.errors import BadRecord

LOCAL_PLAYER = 1  # the owner of the data folder; the first migration creates this row
MAX_ID = 2**31 - 1
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
DAY = timedelta(days=1) // MICROSECOND


def now() -> int:
    """Microseconds since 1970 in UTC: the one form of time that is stored."""
    return time.time_ns() // 1000


def timestamp(microseconds: int) -> str:
    """`2026-01-02T03:04:05.678901Z`."""
    moment = EPOCH + microseconds * MICROSECOND
    return moment.isoformat(timespec="microseconds").replace("+00:00", "Z")


def new_uid() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True, slots=True)
class Game:
    """A match and what it is filed under.

    `owner` may resume it, and `players` says whose result each seat is. `series` ties the rounds
    of a duel together. `day` is a daily puzzle's date, and it was begun `late` if that had passed.
    A shared game is joined by its `invite`, or by anyone if it is `listed`. `times` has the time
    of each move. `uid` names the game in every database, and `id` in the one it is in.
    """

    mode: Mode
    match: Match
    owner: int | None
    players: tuple[int | None, ...]
    series: str | None = None
    day: date | None = None
    late: bool = False
    imported: bool = False
    invite: str | None = field(default=None, repr=False)
    listed: bool = False
    rematch: int | None = None
    times: tuple[int, ...] = ()
    uid: str = field(default_factory=new_uid)
    created_at: int = field(default_factory=now)
    updated_at: int = field(default_factory=now)
    id: int | None = None

    @classmethod
    def solo(cls, owner: int, mode: Mode, match: Match) -> "Game":
        """A new game, in which the person's seat is the owner's."""
        return cls(
            mode, match, owner, tuple(None if seat.solver else owner for seat in match.seats)
        )

    @property
    def number(self) -> int:
        """The `id` of a game that is stored."""
        assert self.id is not None
        return self.id

    @property
    def version(self) -> int:
        """It rises with every change."""
        return len(self.match.moves) + (self.rematch is not None)

    @property
    def deserted(self) -> bool:
        """Whether all the people who came to a room have left it again."""
        return self.mode is Mode.ROOM and not any(self.players[seat] for seat in self.match.present)

    def play(self, *moves: Move, player: int | None = None) -> "Game":
        """The game after these moves. `player` takes a seat that they add."""
        if not moves:
            return self
        match, at = self.match, now()
        for move in moves:
            match = match.play(move)
        players = self.players + (player,) * (len(match.seats) - len(self.players))
        times = self.times + (at,) * len(moves)
        return replace(self, match=match, players=players, times=times, updated_at=at)

    def views_of(self, player: int | None) -> list[View]:
        """The player's own seat, or every seat of a game that they only watched."""
        own = [seat for seat, holder in enumerate(self.players) if holder == player]
        return [self.match.view(seat) for seat in own or range(len(self.players))]


class Player(NamedTuple):
    id: int
    name: str


class Tally(NamedTuple):
    """How many of a player's games ended alike."""

    rules: Rules
    mode: Mode
    won: bool
    hinted: bool
    guesses: int
    games: int


class Listing(NamedTuple):
    """A game as a list shows it, read without its moves."""

    id: int
    created_at: int
    capacity: int
    players: list[str]
    round: int
    solved: bool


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
    "join": Join,
    "start": Start,
    "remove": Remove,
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


def setup_extras(setup: Setup) -> dict[str, Any]:
    """The parts of a setup that a plain solo game lacks. Their names are a stored format."""
    maker = setup.codemaker
    extras = {
        "codemaker": maker.name,
        "by_hand": maker.by_hand,
        "evaluator": maker.remote and list(maker.remote),
        "lockstep": setup.lockstep,
        "no_hints": not setup.hints,
        "capacity": setup.capacity,
        "late_joins": setup.late_joins,
    }
    return {name: value for name, value in extras.items() if value}


def restore_setup(
    rules: Rules, secret: str | None, seats: Sequence[Seat], joins: int, extras: Mapping[str, Any]
) -> Setup:
    """The last `joins` of the seats are taken by moves, and so are no part of the setup."""
    remote = Remote(*extras["evaluator"]) if extras.get("evaluator") else None
    return Setup(
        rules,
        Codemaker(secret, bool(extras.get("by_hand")), extras.get("codemaker"), remote),
        tuple(seats[: max(0, len(seats) - joins)]),
        lockstep=bool(extras.get("lockstep")),
        hints=not extras.get("no_hints"),
        capacity=extras.get("capacity"),
        late_joins=bool(extras.get("late_joins")),
    )
