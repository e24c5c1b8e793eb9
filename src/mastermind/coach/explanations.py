"""An explanation says why a guess got its score, peg by peg."""

from collections import Counter
from enum import StrEnum

from mastermind.game.wording import count


class Mark(StrEnum):
    EXACT = "exact"
    NEAR = "near"
    SPARE = "spare"  # the code has the symbol, but other pegs of the guess use up every copy
    ABSENT = "absent"


def marks(secret: str, guess: str) -> list[Mark]:
    """Mark each peg of a guess.

    A peg of the secret answers for one peg of the guess: an exact one first, and else the leftmost
    near one.
    """
    unclaimed = Counter(own for own, tried in zip(secret, guess, strict=True) if own != tried)
    found = []
    for own, tried in zip(secret, guess, strict=True):
        if own == tried:
            found.append(Mark.EXACT)
        elif unclaimed[tried]:
            unclaimed[tried] -= 1
            found.append(Mark.NEAR)
        else:
            found.append(Mark.SPARE if tried in secret else Mark.ABSENT)
    return found


def explain(secret: str, guess: str) -> str:
    pegs = (
        f"{symbol} is {mark}"
        + (f" (the code has it only {_times(secret.count(symbol))})" if mark is Mark.SPARE else "")
        for symbol, mark in zip(guess, marks(secret, guess), strict=True)
    )
    return f"From the left: {', '.join(pegs)}."


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number) or count(number, "time")
