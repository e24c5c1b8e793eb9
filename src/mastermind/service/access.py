"""What a token may see of a game, and which seat it moves for."""

from mastermind.game.board import Board
from mastermind.game.errors import HintsOff
from mastermind.game.modes import SHARED
from mastermind.session.errors import Forbidden, NotAPlayer, NotFound, NotOver
from mastermind.session.game import Game
from mastermind.store.batch_writer import Transaction


def is_party(game: Game, player: int) -> bool:
    return player == game.owner or player in game.players


def fetch(transaction: Transaction, game_id: int, player: int) -> Game:
    """To a stranger, a game is as if it did not exist."""
    game = transaction.game(game_id)
    if game is None or not is_party(game, player):
        raise NotFound
    return game


def seat_of(game: Game, player: int) -> int | None:
    """The last, since a player may leave before the start and join again."""
    return max((seat for seat, held in enumerate(game.players) if held == player), default=None)


def moving_seat(game: Game, player: int) -> int:
    """In a game at one keyboard, its owner moves for whoever sits there."""
    if game.mode not in SHARED:
        return 0
    if (seat := seat_of(game, player)) is None:
        raise NotAPlayer("You have no seat in this game.")
    return seat


def guessing_seat(game: Game, player: int) -> int:
    seat = moving_seat(game, player)
    if game.match.seats[seat].solver is not None:
        raise Forbidden("The computer guesses in this game.")
    if game.match.setup.evaluator:
        raise Forbidden("An evaluator scores this game. Go on in the terminal or the desktop app.")
    return seat


def grading_seat(game: Game) -> int:
    if not game.match.setup.by_hand:
        raise Forbidden("This game is not graded by hand.")
    return 0


def sees_rows(game: Game, player: int, seat: int) -> bool:
    """A shared game has an owner only if that player chose its code."""
    return game.match.over or player in (game.owner, game.players[seat])


def coached_board(game: Game, player: int, seat: int | None) -> Board:
    if not (game.match.setup.hints or game.match.over):
        raise HintsOff
    return visible_board(game, player, seat)


def reviewed_board(game: Game, player: int, seat: int | None) -> Board:
    if not game.match.over:
        raise NotOver("The review is released when every seat has finished.")
    return visible_board(game, player, seat)


def visible_board(game: Game, player: int, seat: int | None) -> Board:
    view = game.match.view((seat_of(game, player) or 0) if seat is None else seat)
    if not sees_rows(game, player, view.seat):
        raise NotOver("A rival's rows are released when every seat has finished.")
    return view.board
