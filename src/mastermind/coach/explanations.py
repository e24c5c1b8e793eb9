"""An explanation says why a guess got its score, peg by peg."""

from collections import Counter
from enum import StrEnum

from mastermind.game.rules import BLANK, Rules
from mastermind.game.wording import count


class Mark(StrEnum):
    EXACT = "exact"
    NEAR = "near"
    SPARE = "spare"  # the code has the symbol, but other pegs of the guess use up every copy
    ABSENT = "absent"
    BLANK = "blank"  # a hole in the guess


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
        elif tried == BLANK:
            found.append(Mark.BLANK)
        elif unclaimed[tried]:
            unclaimed[tried] -= 1
            found.append(Mark.NEAR)
        else:
            found.append(Mark.SPARE if tried in secret else Mark.ABSENT)
    return found


def explain(rules: Rules, secret: str, guess: str) -> str:
    """Say what each peg of a guess scored."""
    own_words = dict(zip((Mark.EXACT, Mark.NEAR), rules.marks, strict=False))

    def peg(symbol: str, mark: Mark) -> str:
        if mark is Mark.BLANK:
            return "a blank scores nothing"
        note = own_words.get(mark)
        if mark is Mark.SPARE:
            note = f"the code has it only {_times(secret.count(symbol))}"
        return f"{rules.spell(symbol)} is {mark}" + (f" ({note})" if note else "")

    return f"From the left: {', '.join(map(peg, guess, marks(secret, guess)))}."


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number) or count(number, "time")
