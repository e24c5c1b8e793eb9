"""Codes, scores and names, read as people really type and paste them."""

import re
import unicodedata
from contextlib import suppress

from mastermind.game.board import Turn
from mastermind.game.colors import COLOR_OF
from mastermind.game.errors import InvalidCode, InvalidName, InvalidScore
from mastermind.game.rules import LETTERS, Rules
from mastermind.game.scoring import Score, check_score

MAX_TEXT = 1000
MAX_NAME = 128

_SEPARATORS = re.compile(r"[\s,;|/、]+|(?<=[\w\s])-+")
_QUOTES = "\"'`“”‘’()[]"
_NUMBER = r"(\d{1,3})"
_EXACT = r"(?:exacts?|e|blacks?|b|bulls?|position)"
_NEAR = r"(?:nears?|n|whites?|w|cows?|c|exist)"
_GAP = r"[\s,;]*"
_SCORE_FORMS = (
    rf"{_NUMBER}\s*[\s,;/.:|、-]\s*{_NUMBER}",
    r"(\d)(\d)",
    rf"{_NUMBER}a\s*{_NUMBER}b",
    rf"(?:{_NUMBER}\s*{_EXACT})?{_GAP}(?:{_NUMBER}\s*{_NEAR})?",
    rf"{_EXACT}[\s:=]*{_NUMBER}{_GAP}{_NEAR}[\s:=]*{_NUMBER}",
)


def _fold(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Cf":  # a BOM, a zero-width space, a direction mark
        return ""
    if category == "Nd":  # decimal digits of any script, but not ³ or ③
        return str(unicodedata.decimal(char))
    if category == "Pd":
        return "-"
    if unicodedata.east_asian_width(char) == "F":
        return unicodedata.normalize("NFKC", char)
    return char


def tidy(text: str) -> str:
    """Normalise typed text to lower case, ordinary digits and no invisible characters.

    Overlong text becomes question marks, which every parser refuses.
    """
    if len(text) > MAX_TEXT:
        return "?" * MAX_TEXT
    return "".join(map(_fold, text)).strip().lower()


def _unwrap(text: str) -> str:
    wrapped = len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES
    return text[1:-1].strip() if wrapped else text


def parse_code(rules: Rules, text: str, what: str = "Guess") -> str:
    """Read symbols or colour names, with or without separators."""
    family = LETTERS if rules.noun == "letter" else "1234567890"
    named = {COLOR_OF[symbol].name: symbol for symbol in family}
    if rules.symbols:
        named = dict(zip(map(tidy, rules.symbols), rules.alphabet, strict=True))
    words = _SEPARATORS.split(_unwrap(tidy(text)))
    return rules.check("".join(named.get(word, word) for word in words), what)


def parse_secret(rules: Rules, text: str) -> str:
    """Read a code that is to be broken."""
    return rules.check_secret(parse_code(rules, text, "Code"))


def parse_score(rules: Rules, text: str) -> Score:
    """Read `1,2`, `1 2`, `12`, `1 exact 2 near`, `1b2w`, `1A2B`, `bww` or `none`."""
    text = _unwrap(tidy(text))
    if text in ("0", "none", "nothing"):
        return check_score(rules, Score(0, 0))
    if re.fullmatch(r"[bw●○][bw●○·\s,]*", text):
        exact, near = (sum(map(text.count, marks)) for marks in ("b●", "w○"))
        return check_score(rules, Score(exact, near))
    for form in _SCORE_FORMS:
        if (found := re.fullmatch(form, text)) and any(found.groups()):
            return check_score(rules, Score(*map(int, found.groups("0"))))
    raise InvalidScore("Give a score as two numbers, exact then near, such as 1,2.")


def parse_row(rules: Rules, text: str) -> Turn:
    """Read a guess and its score: `1122=1,0`, `1122 1 0`, or a row of the plain game."""
    text = _unwrap(tidy(text))
    if len(sides := re.split(r"=|->|→", text, maxsplit=1)) == 2:
        return Turn(parse_code(rules, sides[0]), parse_score(rules, sides[1]))
    for gap in re.finditer(r"[\s,;:|]+", text):
        with suppress(InvalidCode):
            code = parse_code(rules, text[: gap.start()])
            return Turn(code, parse_score(rules, text[gap.end() :]))
    raise InvalidScore(f"Give a row as a guess and its score, such as {rules.example}=1,0.")


def parse_name(text: str) -> str:
    """A player's name, trimmed. Every stored name passes; `names` has the rules for a new one."""
    name = text.strip()
    if not 1 <= len(name) <= MAX_NAME:
        raise InvalidName(f"A name must be 1 to {MAX_NAME} characters.")
    if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in name):
        raise InvalidName("A name must be one line of text, with no control characters.")
    return name
