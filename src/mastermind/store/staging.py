"""Storing a large import in many short transactions, and still all of it or none.

The games are first stored under a stand-in player, whom nobody can sign in as. One last
transaction hands them to their owner. A stand-in that a crash has left is deleted later.
"""

import secrets
from collections.abc import Sequence
from dataclasses import replace

import sqlalchemy as sa

from mastermind.session.clock import now
from mastermind.session.errors import StoreError
from mastermind.session.game import Game, Player
from mastermind.store import players, tables, writing
from mastermind.store.tables import games, seats

AT_A_TIME = 40  # games to a transaction, which other players' moves wait for
_NAME = "\nimport "  # and then its time. A real name has no line break.
_CLEARED = "An import took so long that it was cleared away."


def begin(connection: sa.Connection) -> Player:
    """Make a stand-in."""
    return players.add(connection, f"{_NAME}{now()} {secrets.token_hex(8)}")


def add(
    connection: sa.Connection, stand_in: Player, owner: int, batch: Sequence[Game]
) -> list[Game]:
    """Store, still without their moves, the games that are new to the owner. Returns those."""
    if not _exists(connection, stand_in):
        raise StoreError(_CLEARED)
    new = writing.unknown(connection, {owner, stand_in.id}, batch)
    return writing.insert_without_moves(connection, [_held_by(stand_in, game) for game in new])


def hand_over(connection: sa.Connection, stand_in: Player, owner: int, staged: int) -> int:
    """Give the owner the `staged` games, but for those gained meanwhile. Returns how many."""
    held = games.c.owner_id == stand_in.id
    stored = connection.scalar(sa.select(sa.func.count()).where(held))
    if stored != staged or not _exists(connection, stand_in):
        raise StoreError(_CLEARED)
    other = games.alias()
    gained = sa.exists().where(other.c.uid == games.c.uid, other.c.owner_id == owner)
    added = connection.execute(games.update().where(held, ~gained).values(owner_id=owner)).rowcount
    handed = seats.c.game_id.not_in(sa.select(games.c.id).where(held))
    connection.execute(
        seats.update().where(seats.c.player_id == stand_in.id, handed).values(player_id=owner)
    )
    return added


def discard(connection: sa.Connection, stand_in: Player) -> bool:
    """Delete some of a stand-in's games, and at last the stand-in. Returns whether more is left."""
    if not _exists(connection, stand_in):
        return False
    some = sa.select(games.c.id).where(games.c.owner_id == stand_in.id).limit(AT_A_TIME)
    if connection.execute(games.delete().where(games.c.id.in_(some))).rowcount:
        return True
    connection.execute(tables.players.delete().where(tables.players.c.id == stand_in.id))
    return False


def abandoned(connection: sa.Connection, since: int) -> list[Player]:
    """The stand-ins that were made before this time."""
    found = connection.execute(
        tables.players.select().where(tables.players.c.name.startswith(_NAME))
    )
    return [Player(*row) for row in found if int(row.name.split()[1]) < since]


def _held_by(stand_in: Player, game: Game) -> Game:
    holders = tuple(holder and stand_in.id for holder in game.players)
    return replace(game, owner=stand_in.id, players=holders)


def _exists(connection: sa.Connection, stand_in: Player) -> bool:
    """The name is compared, since SQLite gives a deleted player's number out again."""
    name = sa.select(tables.players.c.name).where(tables.players.c.id == stand_in.id)
    return bool(connection.scalar(name) == stand_in.name)
