"""Boards: the presets, custom variants, and what makes a string a code."""

import math
import string
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, asdict, dataclass, replace
from types import MappingProxyType
from typing import Any

from mastermind.game.errors import InvalidCode, InvalidRules
from mastermind.game.symbols import BLANK as BLANK
from mastermind.game.symbols import check_marks, check_symbols, is_one_character, split_names

MAX_PEGS = 10
MAX_COLORS = 10
MAX_ATTEMPTS = 1000
LETTERS = "abcdefghij"
VARIANTS = ("leading_zero", "blanks", "strict")
NAMINGS = ("symbols", "marks")
CHANGES = ("pegs", "colors", "repeats", "attempts", *VARIANTS, *NAMINGS)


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

    `attempts` of None is no limit. Without `leading_zero`, no code or guess starts with 0. With
    `blanks`, a guess may leave holes. If `strict`, a guess must be a code that is still possible.

    `symbols` are the player's own names for the alphabet, in order, and `marks` their words for an
    exact and a near peg, and perhaps for no score. Both change only how the game is written.
    """

    pegs: int
    alphabet: str
    repeats: bool = True
    attempts: int | None = None
    _: KW_ONLY
    leading_zero: bool = True
    blanks: bool = False
    strict: bool = False
    symbols: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()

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
        object.__setattr__(self, "symbols", check_symbols(self.symbols, self.alphabet))
        object.__setattr__(self, "marks", check_marks(self.marks))
        if not self.leading_zero and self.symbols and "0" in self.symbols:
            raise InvalidRules("A rule against a leading zero needs a run of digits, such as 0-5.")
        if self.names[0] != "0":  # the rule would change nothing, so this is the usual board
            object.__setattr__(self, "leading_zero", True)
        if not self.size:
            raise InvalidRules("No code exists: 0 is the only symbol, and no code starts with it.")
        if self.strict and self.blanks:
            raise InvalidRules(
                "Strict and blanks do not go together: a strict guess must be a possible code, "
                "and no code has a blank."
            )

    @property
    def unnamed(self) -> "Rules":
        """These rules without the player's own names. Statistics count both as one board."""
        return replace(self, symbols=(), marks=()) if self.symbols or self.marks else self

    @property
    def names(self) -> tuple[str, ...]:
        """What the player calls each symbol of the alphabet."""
        return self.symbols or tuple(self.alphabet)

    def spell(self, code: str) -> str:
        """Write a code, or any symbols, in the player's names. Longer names are set apart."""
        if not self.symbols:
            return code
        names = dict(zip(self.alphabet, self.symbols, strict=True))
        gap = "" if all(map(is_one_character, self.symbols)) else " "
        return gap.join(names.get(symbol, symbol) for symbol in code)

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
        first = self.colors if self.leading_zero else self.colors - 1
        if self.repeats:
            return first * int(self.colors ** (self.pegs - 1))
        return first * math.perm(self.colors - 1, self.pegs - 1)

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
        return (self.alphabet * (self.pegs + 1))[0 if self.leading_zero else 1 :][: self.pegs]

    @property
    def preset(self) -> str | None:
        """The name of the preset with exactly these rules, whatever the player calls its pegs."""
        unnamed = self.unnamed
        return next((name for name, rules in PRESETS.items() if rules == unnamed), None)

    def as_data(self) -> dict[str, Any]:
        """The fields as JSON holds them. Variants and names are left out unless they are set."""
        usual = asdict(Rules(self.pegs, self.alphabet, self.repeats, self.attempts))
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in asdict(self).items()
            if name not in (*VARIANTS, *NAMINGS) or value != usual[name]
        }

    def check(self, guess: str, what: str = "Guess") -> str:
        """Return `guess` if it is one, or say why not: length, then symbols, then repeats."""
        if len(guess) != self.pegs:
            raise InvalidCode(self.wrong_length(what))
        pegs = guess.replace(BLANK, "") if self.blanks else guess
        if pegs.strip(self.alphabet):
            span = "" if self.alphabet == string.digits else f" {self.span}"
            allowed = ", ".join(self.symbols) or f"{self.noun}s{span}"
            raise InvalidCode(f"{what} must contain {allowed} only.")
        if not self.repeats and len(set(pegs)) < len(pegs):
            noun = "colour" if self.symbols else self.noun
            raise InvalidCode(f"{noun.capitalize()}s must not repeat.")
        if not self.leading_zero and guess[0] == "0":
            raise InvalidCode(f"{what} must not start with 0.")
        return guess

    def wrong_length(self, what: str) -> str:
        """The sentence that refuses a guess or a code with too many or too few pegs."""
        noun = "peg" if self.symbols else self.noun
        return f"{what} must be {self.pegs} {noun}{'s' if self.pegs > 1 else ''}."

    def check_secret(self, code: str) -> str:
        """Return `code` if it can be the secret, or say why not."""
        if BLANK in self.check(code, "Code"):
            raise InvalidCode("The code can have no blanks. Only a guess can.")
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
    colors: int | None = None,
    symbols: Sequence[str] | None = None,
    **changes: Any,
) -> Rules:
    """A preset with changes to its fields; one of None is left alone.

    With no preset named it is `numerical`, or `classic` given colours or symbols.
    """
    if preset is None:
        preset = "numerical" if colors is None and not symbols else "classic"
    base = PRESETS.get(preset.strip().lower())
    if base is None:
        raise InvalidRules(f"There is no preset {preset[:40]!r}. Choose from {', '.join(PRESETS)}.")
    if symbols and colors not in (None, len(symbols)):
        raise InvalidRules(f"There are {len(symbols)} symbols, but {colors} colours are asked for.")
    if symbols:
        changes |= {"alphabet": _alphabet_for(symbols), "symbols": symbols}
    elif colors is not None:
        changes["alphabet"] = digit_alphabet(colors)
    return replace(base, **{name: value for name, value in changes.items() if value is not None})


def _alphabet_for(symbols: Sequence[str]) -> str:
    """Symbols that are a run of digits, or of the letters a-j, are an alphabet themselves."""
    run = "".join(sorted(map(str, symbols)))
    is_run = len(run) == len(symbols) and (run in string.digits or run in LETTERS)
    return run if is_run else digit_alphabet(len(symbols))


def rules_from(choice: Mapping[str, Any]) -> Rules:
    """The rules that a request names: a preset with changes, or with an `alphabet`, given whole."""
    changes = {name: choice[name] for name in CHANGES if choice.get(name) is not None}
    for name in NAMINGS:
        match changes.get(name):
            case [""]:
                del changes[name]
            case [str(text)] if "," in text:  # a link may hold the list as one text
                changes[name] = split_names(text)
    if (alphabet := choice.get("alphabet")) is None:
        return choose_rules(choice.get("preset"), **changes)
    changes.pop("colors", None)
    if "pegs" not in changes and choice.get("preset"):  # only its symbols are other ones
        return replace(choose_rules(choice["preset"]), alphabet=alphabet, **changes)
    return Rules(changes.pop("pegs", 0), alphabet, **changes)
