"""`best` off the book: play out the most promising guesses, and take the lowest total."""

import numpy as np

from mastermind.engine.metrics import Metric, metric
from mastermind.engine.space import Members, Space

MOST_TRIED = 24
LEVELS = 2  # how often a play-out scores each candidate against every guess
CODES_A_SCAN = 8  # a play-out rates every guess about once for this many candidates
CALL_PAIRS = 6000  # in guesses: what a node costs in Python, however small the board


def look_ahead(space: Space, members: Members, played: list[int]) -> int:
    estimate = metric("best", space.rules.pegs, len(members))
    guesses = len(space.codes)
    rating = (guesses + CALL_PAIRS) * space.PAIRS_A_GUESS // CODES_A_SCAN
    width = min(MOST_TRIED, space.PAIRS_A_MOVE // (len(members) * (LEVELS * guesses + rating)))
    first = space.choose(members, estimate, played)
    if width < 2:
        return first
    best, lowest = first, _total(space, estimate, first, members, played)
    if lowest <= 2 * len(members):  # only a possible code that tells all apart does better
        return first
    _, shortlist = np.unique(space.costs(members, estimate), return_index=True)
    for guess in shortlist[1:width].tolist():
        if (total := _total(space, estimate, guess, members, played, lowest)) < lowest:
            best, lowest = guess, total
    return best


def _total(
    space: Space,
    estimate: Metric,
    guess: int,
    members: Members,
    played: list[int],
    enough: int = 2**62,
) -> int:
    """The guesses over all `members` when the estimate plays on; it stops counting at `enough`."""
    parts = sorted(space.split(guess, members).values(), key=len, reverse=True)
    total, played = len(members) + sum(2 * len(part) - 1 for part in parts), [*played, guess]
    for part in parts:
        if total >= enough or len(part) <= 2:
            break
        total -= 2 * len(part) - 1
        reply = space.choose(part, estimate, played)
        total += _total(space, estimate, reply, part, played, enough - total)
    return total
