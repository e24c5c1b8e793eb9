"""Games that need no token: those of the games API, and of Superhirn."""

from mastermind.session.errors import NotFound
from mastermind.session.game import Game
from mastermind.session.mode import Mode
from mastermind.store.batch_writer import Transaction


def fetch_open_game(transaction: Transaction, game_id: int, mode: Mode) -> Game:
    """A protocol sees only the games of its own mode, and so never a private room."""
    game = transaction.game(game_id)
    if game is None or game.mode != mode.key or game.imported:
        raise NotFound
    return game
