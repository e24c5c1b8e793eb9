"""A board with blanks has more guesses than codes. The engine takes a blank for one more colour."""

import math

from mastermind.game.rules import Rules


def guess_colors(rules: Rules) -> int:
    """Count the colours that a guess may have. The blank comes after the alphabet."""
    return rules.colors + rules.blanks


def guess_count(rules: Rules) -> int:
    """Count the guesses that the rules allow on an empty board."""
    if not rules.blanks:
        return rules.size

    def ways(pegs: int, colors: int) -> int:
        if rules.repeats:
            return int((rules.colors + 1) ** pegs)
        return sum(math.comb(pegs, n) * math.perm(colors, n) for n in range(pegs + 1))

    zeros = 0 if rules.leading_zero else ways(rules.pegs - 1, rules.colors - 1)
    return ways(rules.pegs, rules.colors) - zeros
