"""Taking a seat in a shared game."""

import secrets

from mastermind.game.moves import Join, Remove
from mastermind.game.notation import parse_name
from mastermind.session.errors import Forbidden
from mastermind.session.game import Game
from mastermind.session.options import option

NAME = option("name", "name", "Your name", flag="--name", about="What rivals call you.")
HINTS = option("hints", "flag", "Allow hints", flag="--hints", default=False)


def new_invite() -> str:
    return secrets.token_urlsafe(16)


def join(game: Game, player: int | None, name: str) -> Game:
    """The game with this player in it. Joining twice is going back to the same seat."""
    if player is not None:
        if game.includes(player):
            return game
        removed = (move.seat for move in game.match.moves if isinstance(move, Remove))
        if any(game.players[seat] == player for seat in removed):
            raise Forbidden("You have been removed from this game.")
    return game.play(Join(len(game.players), 1, parse_name(name)), player=player)
