"""Players, and the hashes of their tokens."""

import sqlalchemy as sa

from mastermind.session.game import Player
from mastermind.store.tables import players, tokens
from mastermind.store.writing import insert_row


def add(connection: sa.Connection, name: str) -> Player:
    return Player(insert_row(connection, players, {"name": name}), name)


def add_token(
    connection: sa.Connection, digest: str, player: int, expiry: int | None = None
) -> None:
    connection.execute(tokens.insert().values(hash=digest, player_id=player, expires_at=expiry))


def holder(connection: sa.Connection, digest: str) -> Player | None:
    return _holder(connection, (tokens.c.hash == digest) & tokens.c.expires_at.is_(None))


def spend_ticket(connection: sa.Connection, digest: str, moment: int) -> Player | None:
    """Delete a ticket and return its player, if it is valid. Expired tickets are deleted too."""
    ticket = (tokens.c.hash == digest) & (tokens.c.expires_at >= moment)
    player = _holder(connection, ticket)
    connection.execute(tokens.delete().where(ticket | (tokens.c.expires_at < moment)))
    return player


def _holder(connection: sa.Connection, token: sa.ColumnElement[bool]) -> Player | None:
    query = sa.select(players.c.id, players.c.name).join_from(tokens, players).where(token)
    row = connection.execute(query).first()
    return Player(*row) if row else None
