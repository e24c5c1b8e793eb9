"""What becomes of shared games that everyone has walked away from."""

from mastermind.game.moves import Resign
from mastermind.game.progress import Outcome
from mastermind.store import lists
from mastermind.store.ledger import Unit

AT_A_TIME = 100


def expire(unit: Unit, since: int) -> bool:
    """Delete idle games that hold no result, and end the others. Returns whether more may wait."""
    ids = lists.idle(unit.connection, since, AT_A_TIME)
    for game in unit.games(ids):
        if game is None or game.updated_at >= since:  # a move came in meanwhile
            continue
        progress = game.match.progress
        if all(each.outcome in (None, Outcome.LEFT) for each in progress):
            unit.delete(game)
        else:
            open_seats = [(seat, each) for seat, each in enumerate(progress) if not each.outcome]
            unit.put(game.play(*(Resign(seat, each.turn) for seat, each in open_seats)))
    return len(ids) == AT_A_TIME
