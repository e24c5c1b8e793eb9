"""Storing a large import in many short transactions, and still all of it or none.

The games are first stored under a stand-in player, whom nobody can sign in as. Once all are there,
the import is accepted, by writing the owner's number into the stand-in's name. Settling then hands
the games over, or deletes those of an import that was not accepted. Any process can settle a
stand-in that a crash has left.
"""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from mastermind.session.clock import now
from mastermind.session.errors import StoreError
from mastermind.session.game import Game, Player
from mastermind.store import writing
from mastermind.store.tables import games, players, seats

AT_A_TIME = 40  # games to a transaction, which other players' moves wait for
HANDED_AT_A_TIME = 100
_NAME = "\nimport "  # then its time and a random word. A real name has no line break.
_FOR = " for "
_CLEARED = "An import took so long that it was cleared away."


class Step(NamedTuple):
    """One step of settling: how many games it `deleted`, and whether it was the `last`."""

    deleted: int
    last: bool


def begin(connection: sa.Connection) -> Player:
    """Make a stand-in."""
    name = f"{_NAME}{now()} {secrets.token_hex(8)}"
    return Player(writing.insert_row(connection, players, {"name": name}), name)


def add(
    connection: sa.Connection, stand_in: Player, owner: int, batch: Sequence[Game]
) -> list[Game]:
    """Store, still without their moves, the games that are new to the owner. Returns those."""
    if _name_now(connection, stand_in) is None:
        raise StoreError(_CLEARED)
    new = writing.unknown(connection, {owner, stand_in.id}, batch)
    return writing.insert_without_moves(connection, [_given_to(stand_in, game) for game in new])


def accept(connection: sa.Connection, stand_in: Player, owner: int, staged: int) -> None:
    """Decide that the `staged` games are the owner's, whatever happens next."""
    exists = _name_now(connection, stand_in) is not None
    stored = connection.scalar(sa.select(sa.func.count()).where(games.c.owner_id == stand_in.id))
    if not exists or stored != staged:
        raise StoreError(_CLEARED)
    renaming = players.update().values(name=f"{stand_in.name}{_FOR}{owner}")
    connection.execute(renaming.where(players.c.id == stand_in.id))


def settle(connection: sa.Connection, stand_in: Player) -> Step:
    """Hand over or delete some of a stand-in's games. When it has none, delete the stand-in."""
    if (name := _name_now(connection, stand_in)) is None:
        return Step(0, last=True)
    owner = int(name.partition(_FOR)[2] or 0)
    held = sa.select(games.c.uid, games.c.id).where(games.c.owner_id == stand_in.id)
    some = connection.execute(held.limit(HANDED_AT_A_TIME if owner else AT_A_TIME)).all()
    if not some:
        connection.execute(players.delete().where(players.c.id == stand_in.id))
        return Step(0, last=True)
    gained = writing.held_by(connection, {owner}, [uid for uid, _ in some])  # by another import
    handed = [number for uid, number in some if owner and uid not in gained]
    deleted = [number for _, number in some if number not in handed]
    connection.execute(games.delete().where(games.c.id.in_(deleted)))
    connection.execute(games.update().where(games.c.id.in_(handed)).values(owner_id=owner))
    theirs = seats.update().where(seats.c.game_id.in_(handed))
    connection.execute(theirs.values(player_id=sa.case((seats.c.player_id.is_not(None), owner))))
    return Step(len(deleted), last=False)


def unsettled(connection: sa.Connection, since: int) -> list[Player]:
    """The stand-ins whose import is accepted, or was begun before this time."""
    found = connection.execute(players.select().where(players.c.name.startswith(_NAME)))
    return [Player(*row) for row in found if _FOR in row.name or int(row.name.split()[1]) < since]


def _given_to(stand_in: Player, game: Game) -> Game:
    holders = tuple(holder and stand_in.id for holder in game.players)
    return replace(game, owner=stand_in.id, players=holders)


def _name_now(connection: sa.Connection, stand_in: Player) -> str | None:
    """Lock a stand-in and read its name. SQLite may have given its number to a new player."""
    same = (players.c.id == stand_in.id) & players.c.name.startswith(stand_in.name)
    name: str | None = connection.scalar(sa.select(players.c.name).where(same).with_for_update())
    return name
