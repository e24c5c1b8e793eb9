"""Which whole strategies fit in memory. It imports nothing heavy, so a refusal is immediate."""

from mastermind.game.errors import MastermindError
from mastermind.game.rules import Rules

# A tree takes about 300 bytes a code, and the exact search about 800 for each thread.
TREE_CODES = 10_000_000
OPTIMAL_CODES = 1_000_000


class TooLarge(MastermindError):
    """The job would not fit in memory."""


def check_size(solver: str, rules: Rules) -> None:
    optimal = solver == "optimal"
    if rules.size > (most := OPTIMAL_CODES if optimal else TREE_CODES):
        raise TooLarge(
            f"This board has {rules.size:,} codes, too many to hold a whole strategy in memory; "
            f"the limit is {most:,}. Play drawn secrets instead, with "
            f"{'--solver best ' if optimal else ''}--sample 100."
        )
