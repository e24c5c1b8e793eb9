"""Reading games. Loading replays a game, and so checks it."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from mastermind.engine.solvers import NamedSolver
from mastermind.game.errors import MastermindError
from mastermind.game.match import Match
from mastermind.game.rules import Rules
from mastermind.game.setup import Seat
from mastermind.session.errors import BadRecord, StoreError
from mastermind.session.game import Game
from mastermind.session.modes import MODES, SHARED
from mastermind.session.records import move_from_data, restore_setup
from mastermind.store.tables import games, moves, seats

BATCH = 500  # games
RULES_COLUMNS = (games.c.pegs, games.c.alphabet, games.c.repeats, games.c.attempts)

_VERSIONS = sa.select(games.c.id, games.c.version).where(games.c.id.in_(sa.bindparam("ids")))
_LOCKED_VERSIONS = _VERSIONS.order_by(games.c.id).with_for_update()
_BY_ID = games.select().where(games.c.id.in_(sa.bindparam("ids")))
_SEATS_OF, _MOVES_OF = (
    table.select().where(table.c.game_id.in_(sa.bindparam("ids"))).order_by(*table.primary_key)
    for table in (seats, moves)
)


class Damaged(NamedTuple):
    """A stored game that cannot be read. `cause` is a sentence."""

    number: int
    cause: str


def known_mode(key: str) -> str:
    """Refuse a mode that a later release has added, without calling its database damaged."""
    if key not in MODES:
        raise StoreError(f"A game of the mode {key[:40]!r} is from a newer version of Mastermind.")
    return key


def on_board(rules: Rules | None) -> sa.ColumnElement[bool]:
    """Games with these rules, or all games."""
    if rules is None:
        return sa.true()
    return sa.and_(*(column == getattr(rules, column.name) for column in RULES_COLUMNS))


def of_player(player: int) -> sa.ColumnElement[bool]:
    """Games that a player owns or has a seat in."""
    owned = games.alias()
    return games.c.id.in_(
        sa.union_all(
            sa.select(owned.c.id).where(owned.c.owner_id == player),
            sa.select(seats.c.game_id).where(seats.c.player_id == player),
        )
    )


def versions(connection: sa.Connection, ids: Collection[int], *, lock: bool) -> dict[int, int]:
    """Read each game's version. Rows are locked in order, so two writers cannot deadlock."""
    found = connection.execute(_LOCKED_VERSIONS if lock else _VERSIONS, {"ids": list(ids)})
    return {game: version for game, version in found}  # noqa: C416


def version_of(connection: sa.Connection, owner: int, uid: str) -> int | None:
    query = sa.select(games.c.version).where(_named(owner, uid))
    version: int | None = connection.scalar(query)
    return version


def id_of(connection: sa.Connection, owner: int, uid: str) -> int | None:
    game: int | None = connection.scalar(sa.select(games.c.id).where(_named(owner, uid)))
    return game


def load(connection: sa.Connection, ids: Collection[int]) -> list[Game]:
    return _with_earlier(connection, _load(connection, _BY_ID, ids=list(ids))) if ids else []


def find(connection: sa.Connection, owner: int, uid: str) -> Game | None:
    return _first(connection, games.select().where(_named(owner, uid)))


def latest(connection: sa.Connection, owner: int, rules: Rules | None, over: bool) -> Game | None:
    """The last game to have had a move. A shared one goes on only through its server."""
    query = games.select().where(games.c.over == over, games.c.version > 0, on_board(rules))
    mine = of_player(owner) if over else (games.c.owner_id == owner) & games.c.mode.not_in(SHARED)
    return _first(connection, query.where(mine).order_by(games.c.updated_at.desc()))


def finished_ids(connection: sa.Connection, player: int, rules: Rules | None) -> list[int]:
    """The numbers of a player's games that have ended for every seat, oldest first."""
    query = sa.select(games.c.id).where(of_player(player), games.c.over, on_board(rules))
    return list(connection.scalars(query.order_by(games.c.id)))


def load_sound(connection: sa.Connection, ids: Sequence[int]) -> tuple[list[Game], list[Damaged]]:
    """Load a page of games for an export, oldest first, and name those that are damaged.

    The games come without the earlier rounds of their series.
    """
    try:
        return _load(connection, _BY_ID.order_by(games.c.id), ids=list(ids)), []
    except (BadRecord, StoreError) as error:
        cause = str(error)
    except sa.exc.DBAPIError as error:
        if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_CORRUPT:
            raise
        cause = "Its part of the file cannot be read."
    if len(ids) == 1:
        return [], [Damaged(ids[0], cause)]
    alone = [load_sound(connection, [number]) for number in sorted(ids)]
    return [g for sound, _ in alone for g in sound], [d for _, damaged in alone for d in damaged]


def finished(connection: sa.Connection, player: int, rules: Rules | None) -> Iterator[Game]:
    """A player's games that have ended for every seat."""
    ids = finished_ids(connection, player, rules)
    for start in range(0, len(ids), BATCH):
        yield from _load(connection, _BY_ID.order_by(games.c.id), ids=ids[start : start + BATCH])


def following_id(connection: sa.Connection, game: Game) -> int | None:
    """The game's rematch, or the next round of its series."""
    if game.series is None:
        return game.rematch
    later = sa.select(sa.func.min(games.c.id)).where(
        _in_series([game.series]), games.c.id > game.id
    )
    following: int | None = connection.scalar(later)
    return following


def last_round(connection: sa.Connection, game: Game) -> Game:
    rounds = games.select().where(_in_series([game.series]))
    return _first(connection, rounds.order_by(games.c.id.desc())) or game


def seats_of(connection: sa.Connection, ids: Sequence[int]) -> dict[int, list[Any]]:
    return _by_game(connection, _SEATS_OF, ids)


def _named(owner: int, uid: str) -> sa.ColumnElement[bool]:
    return (games.c.uid == uid) & (games.c.owner_id == owner)


def _in_series(keys: Collection[str | None]) -> sa.ColumnElement[bool]:
    return games.c.series.in_(keys) & ~games.c.imported


def _with_earlier(connection: sa.Connection, found: list[Game]) -> list[Game]:
    """Give each round of a series the rounds before it."""
    if not (keys := {game.series for game in found if game.series and not game.imported}):
        return found
    rounds = _load(connection, games.select().where(_in_series(keys)).order_by(games.c.id))
    earlier, so_far = {}, defaultdict[str | None, tuple[Match, ...]](tuple)
    for each in rounds:
        earlier[each.id] = so_far[each.series]
        so_far[each.series] += (each.match,)
    return [replace(game, earlier=earlier.get(game.id, ())) for game in found]


def _first(connection: sa.Connection, query: sa.Select[Any]) -> Game | None:
    return next(iter(_with_earlier(connection, _load(connection, query.limit(1)))), None)


def _load(connection: sa.Connection, query: sa.Select[Any], **values: Any) -> list[Game]:
    """Load the games that a query finds, in three queries however many they are."""
    if not (rows := connection.execute(query, values).all()):
        return []
    ids = [row.id for row in rows]
    held, played = seats_of(connection, ids), _by_game(connection, _MOVES_OF, ids)
    return [_game(row, held[row.id], played[row.id]) for row in rows]


def _by_game(
    connection: sa.Connection, query: sa.Select[Any], ids: Sequence[int]
) -> dict[int, list[Any]]:
    found = defaultdict(list)
    for row in connection.execute(query, {"ids": ids}).all():
        found[row.game_id].append(row)
    return found


def _game(row: Any, seat_rows: Sequence[Any], move_rows: Sequence[Any]) -> Game:
    try:
        setup = restore_setup(
            Rules(row.pegs, row.alphabet, row.repeats, row.attempts),
            row.secret,
            [Seat(s.name, NamedSolver(s.solver) if s.solver else None) for s in seat_rows],
            sum(move.kind == "join" for move in move_rows),
            json.loads(row.extras),
        )
        played = (
            move_from_data(
                {"kind": m.kind, "seat": m.seat, "turn": m.turn, **json.loads(m.data)}, m.played_at
            )
            for m in move_rows
        )
        match = Match.start(setup, played)
    except (MastermindError, TypeError, ValueError) as error:
        raise BadRecord(f"Game {row.id} does not replay: {error}") from error
    return Game(
        known_mode(row.mode),
        match,
        owner=row.owner_id,
        players=tuple(seat.player_id for seat in seat_rows),
        series=row.series,
        day=row.day,
        late=row.late,
        imported=row.imported,
        invite=row.invite,
        listed=row.listed,
        rematch=row.rematch_id,
        uid=row.uid,
        created_at=row.created_at,
        updated_at=row.updated_at,
        id=row.id,
    )
