"""Outside its books, `best` plays out the most promising guesses and takes the lowest total."""

import numpy as np

from mastermind.engine.metrics import Metric, estimate_metric
from mastermind.engine.position import Position
from mastermind.engine.space import Members

MOST_TRIED = 24
LEVELS = 2  # how often a play-out scores each candidate against every guess
CODES_PER_SCAN = 8  # a play-out rates every guess about once for this many candidates
CALL_OVERHEAD = 6000  # the Python overhead of one node, as a number of guesses rated


def look_ahead(position: Position) -> str:
    """Play out as many promising guesses as the work budget allows, and return the best."""
    space, members, played = position.space, position.members, position.played
    estimate = estimate_metric(space.rules.pegs, len(members))
    guesses = len(space.codes)
    rating = (guesses + CALL_OVERHEAD) * space.PAIRS_PER_GUESS // CODES_PER_SCAN
    width = min(MOST_TRIED, space.PAIRS_PER_MOVE // (len(members) * (LEVELS * guesses + rating)))
    first = space.choose(members, estimate, played, position.board.revealed)
    if width < 2:
        return space.text(first)
    best, lowest = first, _total(position, estimate, first, members, played)
    if lowest <= 2 * len(members):  # only a possible code that tells all apart does better
        return space.text(first)
    _, shortlist = np.unique(space.costs(members, estimate), return_index=True)
    for guess in shortlist[1:width].tolist():
        if (total := _total(position, estimate, guess, members, played, lowest)) < lowest:
            best, lowest = guess, total
    return space.text(best)


def _total(
    position: Position,
    estimate: Metric,
    guess: int,
    members: Members,
    played: list[int],
    enough: int = 2**62,
) -> int:
    """Count the guesses that all `members` take, with `guess` first and then the estimate's picks.

    It stops counting at `enough`, where the guess can no longer be the best.
    """
    space = position.space
    parts = sorted(space.split(guess, members).values(), key=len, reverse=True)
    total, played = len(members) + sum(2 * len(part) - 1 for part in parts), [*played, guess]
    for part in parts:
        if total >= enough or len(part) <= 2:
            break
        total -= 2 * len(part) - 1
        reply = space.choose(part, estimate, played, position.board.revealed)
        total += _total(position, estimate, reply, part, played, enough - total)
    return total
