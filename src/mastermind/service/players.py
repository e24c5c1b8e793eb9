"""Who a token stands for. A token is random enough that a plain hash protects it."""

import hashlib
import secrets

from mastermind.game.notation import parse_name
from mastermind.session.clock import now
from mastermind.session.errors import Unauthorized
from mastermind.session.game import LOCAL_PLAYER, Player
from mastermind.store import players
from mastermind.store.database import Connection

TICKET_SECONDS = 600


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def register(connection: Connection, name: str) -> tuple[Player, str]:
    player = players.add(connection, parse_name(name))
    return player, _issue(connection, player.id)


def identify(connection: Connection, token: str) -> Player:
    if (player := players.holder(connection, digest(token))) is None:
        raise Unauthorized("This server does not know that token.")
    return player


def issue_ticket(connection: Connection) -> str:
    """It can be exchanged once, and soon, for a token of the local player."""
    return _issue(connection, LOCAL_PLAYER, now() + TICKET_SECONDS * 10**6)


def redeem(connection: Connection, ticket: str) -> tuple[Player, str]:
    if (player := players.spend_ticket(connection, digest(ticket), now())) is None:
        raise Unauthorized("That link has been used, or is too old. Run mastermind web again.")
    return player, _issue(connection, player.id)


def _issue(connection: Connection, player: int, expiry: int | None = None) -> str:
    token = secrets.token_urlsafe(32)
    players.add_token(connection, digest(token), player, expiry)
    return token
