"""A game: a match, whose it is, and what it is filed under."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from mastermind.game.match import Match
from mastermind.game.modes import Mode
from mastermind.game.moves import Move
from mastermind.game.rules import Rules
from mastermind.game.views import View
from mastermind.session.clock import now

LOCAL_PLAYER = 1  # the owner of the data folder; the first migration creates this row
MAX_ID = 2**31 - 1


def new_uid() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True, slots=True)
class Game:
    """A match and what it is filed under.

    `owner` may resume it, and `players` says whose result each seat is. `series` ties rounds
    together, such as those of a duel. `day` is a daily puzzle's date, and it was begun `late` if
    that had passed. A shared game is joined by its `invite`, or by anyone if it is `listed`.
    `uid` names the game in every database, and `id` in the one that it is in.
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
        """The game after these moves, which are made now. `player` takes a seat that they add."""
        if not moves:
            return self
        match, at = self.match, now()
        for move in moves:
            match = match.play(replace(move, at=at))
        players = self.players + (player,) * (len(match.seats) - len(self.players))
        return replace(self, match=match, players=players, updated_at=at)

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
