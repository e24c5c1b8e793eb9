"""Boards: the presets, custom variants, and what makes a string a code."""

import math
import string
from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any

from mastermind.game.errors import InvalidCode, InvalidRules

MAX_PEGS = 10
MAX_COLORS = 10
MAX_ATTEMPTS = 1000
LETTERS = "abcdefghij"


def _check_range(what: str, value: int, most: int) -> None:
    if type(value) is not int or not 1 <= value <= most:
        raise InvalidRules(f"The number of {what} must be from 1 to {most}.")


def digit_alphabet(colors: int) -> str:
    """The digits from 1, or 0-9 when all ten are needed."""
    _check_range("colours", colors, MAX_COLORS)
    return string.digits if colors == MAX_COLORS else string.digits[1 : colors + 1]


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of a game: its codes are strings of `pegs` symbols from the `alphabet`.

    `attempts` of None is no limit.
    """

    pegs: int
    alphabet: str
    repeats: bool = True
    attempts: int | None = None

    def __post_init__(self) -> None:
        _check_range("pegs", self.pegs, MAX_PEGS)
        _check_range("colours", self.colors, MAX_COLORS)
        if self.attempts is not None:
            _check_range("attempts", self.attempts, MAX_ATTEMPTS)
        if self.alphabet not in string.digits and self.alphabet not in LETTERS:
            raise InvalidRules(
                "The alphabet must be a run of digits or of the letters a-j, such as 123456."
            )
        if not self.repeats and self.pegs > self.colors:
            raise InvalidRules(
                f"No code exists: without repeats, {self.pegs} pegs need at least "
                f"{self.pegs} colours, and this board has {self.colors}."
            )

    @property
    def unlimited(self) -> "Rules":
        """These rules with no attempt limit, on which the codes and their scores do not depend."""
        return replace(self, attempts=None)

    @property
    def colors(self) -> int:
        return len(self.alphabet)

    @property
    def size(self) -> int:
        """How many codes there are."""
        if self.repeats:
            return int(self.colors**self.pegs)
        return math.perm(self.colors, self.pegs)

    @property
    def noun(self) -> str:
        """What one symbol is called."""
        return "digit" if self.alphabet.isdigit() else "letter"

    @property
    def span(self) -> str:
        """The alphabet in short, such as `1-6`."""
        return f"{self.alphabet[0]}-{self.alphabet[-1]}" if self.colors > 1 else self.alphabet

    @property
    def example(self) -> str:
        """A code to show in help."""
        return (self.alphabet * self.pegs)[: self.pegs]

    @property
    def preset(self) -> str | None:
        """The name of the preset with exactly these rules, if any."""
        return next((name for name, rules in PRESETS.items() if rules == self), None)

    def check(self, code: str, what: str = "Guess") -> str:
        """Return `code` if it is one, or say why not: length, then symbols, then repeats."""
        if len(code) != self.pegs:
            plural = "s" if self.pegs > 1 else ""
            raise InvalidCode(f"{what} must be {self.pegs} {self.noun}{plural}.")
        if code.strip(self.alphabet):
            span = "" if self.alphabet == string.digits else f" {self.span}"
            raise InvalidCode(f"{what} must contain {self.noun}s{span} only.")
        if not self.repeats and len(set(code)) < self.pegs:
            raise InvalidCode(f"{self.noun.capitalize()}s must not repeat.")
        return code


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "numerical": Rules(4, digit_alphabet(10), repeats=False, attempts=12),
        "classic": Rules(4, digit_alphabet(6), attempts=10),
        "super": Rules(5, digit_alphabet(8), attempts=10),
        "easy": Rules(4, digit_alphabet(10), attempts=10),
        "hard": Rules(6, digit_alphabet(10), attempts=12),
        "impossible": Rules(8, digit_alphabet(10), attempts=15),
        "letters": Rules(8, LETTERS[:8]),
    }
)


def choose_rules(
    preset: str | None = None,
    *,
    pegs: int | None = None,
    colors: int | None = None,
    repeats: bool | None = None,
    attempts: int | None = None,
) -> Rules:
    """A preset with changes. With none named it is `numerical`, or `classic` given colours."""
    if preset is None:
        preset = "numerical" if colors is None else "classic"
    base = PRESETS.get(preset.strip().lower())
    if base is None:
        raise InvalidRules(f"There is no preset {preset[:40]!r}. Choose from {', '.join(PRESETS)}.")
    return replace(
        base,
        pegs=base.pegs if pegs is None else pegs,
        alphabet=base.alphabet if colors is None else digit_alphabet(colors),
        repeats=base.repeats if repeats is None else repeats,
        attempts=base.attempts if attempts is None else attempts,
    )


def rules_from(choice: Mapping[str, Any]) -> Rules:
    """The rules that a request names: a preset with changes, or with an `alphabet`, given whole."""
    changes = {name: choice.get(name) for name in ("pegs", "colors", "repeats", "attempts")}
    if (alphabet := choice.get("alphabet")) is None:
        return choose_rules(choice.get("preset"), **changes)
    if changes["pegs"] is None and choice.get("preset"):  # only its symbols are other ones
        return replace(choose_rules(choice["preset"], **changes), alphabet=alphabet)
    return Rules(
        changes["pegs"] or 0, alphabet, changes["repeats"] is not False, changes["attempts"]
    )
