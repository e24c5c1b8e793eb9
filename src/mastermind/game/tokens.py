"""The tokenizer: typed text is tidied, cut into words, and a word into the names that it joins."""

import re
import unicodedata
from collections.abc import Collection

MAX_TEXT = 1000
QUOTES = "\"'`“”‘’«»"
BRACKETS = "()[]{}"
LIST_SIGNS = ",;|/、،│"
PUNCTUATION = f"{QUOTES}{BRACKETS}{LIST_SIGNS}-.。:!=>→⇒"
WORD = re.compile(rf"[^\s{re.escape(PUNCTUATION)}]+")  # so a sign or an emoji is a word too
ARROW = re.compile(r"-*>|[=→⇒]")

_SHOWN = 24
# An emoji's presentation and keycap make no other name, and nor does the dot of a Turkish i.
_ALIKE = str.maketrans({"\ufe0e": "", "\ufe0f": "", "\u20e3": "", "\u0131": "i", "\u2212": "-"})


def _ordinary(char: str) -> str:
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
    return "".join(map(_ordinary, text)).strip().lower()


def fold(text: str) -> str:
    """The form in which text and names are compared: tidy, without case, and with accents apart."""
    text = tidy(text)
    if text.isascii():
        return text
    return unicodedata.normalize("NFD", text.casefold()).replace("i\u0307", "i").translate(_ALIKE)


def splits(word: str, names: Collection[str]) -> list[list[str]]:
    """The ways to cut a word into names that are run together: none, one, or two of several."""
    ways: list[list[list[str]]] = [[[]]]  # for each length, the ways to cut that much of the word
    for end in range(1, len(word) + 1):
        last = (name for name in names if word.endswith(name, 0, end))
        ways.append([[*way, name] for name in last for way in ways[end - len(name)]][:2])
    return ways[-1]


def quoted(text: str) -> str:
    """A player's text as a refusal repeats it: short, and with nothing that a terminal obeys."""
    text = unicodedata.normalize("NFC", text.replace("\t", " "))
    shown = "".join("?" if is_control(char) else char for char in text[:_SHOWN])
    return f'"{shown}..."' if len(text) > _SHOWN else f'"{shown}"'


def is_control(char: str) -> bool:
    """Whether a character is a control or invisible one, other than those that join others."""
    joins = char in "\u200c\u200d" or "\U000e0020" <= char <= "\U000e007f"
    return unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and not joins
