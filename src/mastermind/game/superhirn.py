"""The boards that the Superhirn protocol can carry."""

from mastermind.game.errors import InvalidRules
from mastermind.game.rules import Rules, digit_alphabet

MAX_POSITIONS = 9
MAX_COLORS = 8


def check_rules(rules: Rules) -> Rules:
    fits = rules.pegs <= MAX_POSITIONS and rules.colors <= MAX_COLORS
    if not (fits and rules.repeats and rules.alphabet == digit_alphabet(rules.colors)):
        raise InvalidRules(
            f"An evaluator plays up to {MAX_POSITIONS} pegs of the digits 1-{MAX_COLORS}, "
            "with repeats, as in the presets classic and super."
        )
    if rules.blanks:
        raise InvalidRules("An evaluator cannot score blanks: its protocol has no empty peg.")
    return rules
