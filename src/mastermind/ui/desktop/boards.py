"""The board that the player has chosen: a preset or a custom size, and their house rules."""

from typing import Any, NamedTuple

from mastermind.game.errors import InvalidRules
from mastermind.game.rules import (
    MAX_ATTEMPTS,
    MAX_COLORS,
    MAX_PEGS,
    PRESETS,
    Rules,
    choose_rules,
    digit_alphabet,
)
from mastermind.game.symbols import split_names
from mastermind.session.options import Values, option
from mastermind.ui.desktop.choices import Choices

BOARDS = {"classic": "Classic 4x6", "super": "Advanced 5x8"} | {
    name: f"{name.capitalize()} {rules.pegs}x{rules.colors}"
    for name, rules in PRESETS.items()
    if name not in ("classic", "super")
}
CUSTOM_BOARD = (
    option("pegs", "number", "Pegs", default=4, most=MAX_PEGS),
    option("colors", "number", "Colours", default=6, most=MAX_COLORS),
    option("attempts", "number", "Attempts", default=10, most=MAX_ATTEMPTS),
    option("repeats", "flag", "Pegs may repeat", default=True),
)


class HouseRules(NamedTuple):
    """The variants, and the player's names as they were typed. They go with any board."""

    leading_zero: bool = True
    blanks: bool = False
    strict: bool = False
    symbols: str = ""
    marks: str = ""

    @classmethod
    def load(cls, choices: Choices) -> "HouseRules":
        usual: dict[str, Any] = cls()._asdict()
        return cls(*(choices.get(f"house/{name}", value) for name, value in usual.items()))

    def save(self, choices: Choices) -> None:
        for name, value in self._asdict().items():
            choices.setValue(f"house/{name}", value)

    @property
    def names(self) -> tuple[str, ...]:
        return _listed(self.symbols)

    def on(self, board: Values, *, resizing: bool = False) -> Rules:
        """Add them to a board, which is given as the arguments of `choose_rules`.

        A set with another number of colours is left out, unless it is `resizing` the board.
        """
        if resizing and len(self.names) == 1:
            raise InvalidRules("A set needs more colours. Put commas between names that you type.")
        changes = {**board, **self._asdict(), "symbols": None, "marks": _listed(self.marks)}
        if self.names and (resizing or len(self.names) == choose_rules(**board).colors):
            changes |= {"colors": None, "symbols": self.names}
        return choose_rules(**changes)


def select_size(choices: Choices, rules: Rules) -> None:
    """Have the start screen open on the preset or the custom size that lies under these rules."""
    preset = Rules(rules.pegs, rules.alphabet, rules.repeats, rules.attempts).preset
    choices.setValue("board", preset or "custom")
    if not preset:
        for each in CUSTOM_BOARD:
            value = getattr(rules, each["name"])
            choices.setValue(each["name"], each["default"] if value is None else value)


def preselect(choices: Choices, rules: Rules) -> None:
    """Have the start screen open on this board. The player's names stay unless it has others."""
    select_size(choices, rules)
    kept = HouseRules.load(choices)
    usual = (digit_alphabet(rules.colors), PRESETS["letters"].alphabet)
    symbols = ",".join(rules.symbols or (() if rules.alphabet in usual else rules.alphabet))
    names = symbols or kept.symbols, ",".join(rules.marks) or kept.marks
    HouseRules(rules.leading_zero, rules.blanks, rules.strict, *names).save(choices)


def _listed(text: str) -> tuple[str, ...]:
    """Read names as they are being typed, so that one alone, or a comma too many, is no fault."""
    return tuple(filter(None, split_names(f"{text},")))
