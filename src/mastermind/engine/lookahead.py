"""Without a book or a proof, `best` plays out the most promising guesses and takes the best."""

import numpy as np

from mastermind.engine.metrics import estimate_metric
from mastermind.engine.playout import Playout, affordable
from mastermind.engine.position import Position

MOST_TRIED = 24


def look_ahead(position: Position) -> str:
    """Play out as many promising guesses as the work budget allows, and return the best."""
    space, members, played = position.space, position.members, position.played
    playout, turns = Playout(space, position.board.revealed), position.turns_left
    width = min(MOST_TRIED, affordable(type(space), len(space.codes), len(members)))
    best = playout.guess(members, played, turns)
    if width < 2 or turns == 2:
        return space.text(best)
    lowest = playout.cost_after(best, members, played, turns)
    if lowest <= 2 * len(members):  # only a possible code that tells all apart does better
        return space.text(best)
    estimates = space.costs(members, estimate_metric(space.rules.pegs, len(members)))
    allowed = space.allowed(members)
    for guess in allowed[np.unique(estimates[allowed], return_index=True)[1][1:width]].tolist():
        if (cost := playout.cost_after(guess, members, played, turns, lowest)) < lowest:
            best, lowest = guess, cost
    return space.text(best)
