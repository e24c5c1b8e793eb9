"""What becomes of shared games that everyone has walked away from."""

from mastermind.game.moves import Resign
from mastermind.game.progress import Outcome
from mastermind.store import listings
from mastermind.store.batch_writer import Transaction

AT_A_TIME = 100


def expire(transaction: Transaction, since: int) -> bool:
    """Delete idle games that hold no result, and end the others. Returns whether more may wait."""
    ids = listings.idle(transaction.connection, since, AT_A_TIME)
    for game in transaction.games(ids):
        if game is None or game.updated_at >= since:  # a move came in meanwhile
            continue
        progress = game.match.progress
        if all(each.outcome in (None, Outcome.LEFT) for each in progress):
            transaction.delete(game)
        else:
            open_seats = [(seat, each) for seat, each in enumerate(progress) if not each.outcome]
            transaction.put(game.play(*(Resign(seat, each.turn) for seat, each in open_seats)))
    return len(ids) == AT_A_TIME
