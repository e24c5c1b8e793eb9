"""The player's own names for the pegs and for the marks of a score.

A set of names is refused if anything written in it could be read in two ways.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product

from mastermind.game.errors import InvalidRules
from mastermind.game.tokens import WORD, fold, is_control, quoted, splits

BLANK = "_"  # a hole in a guess
MAX_LENGTH = 24
PUNCTUATION_MARKS = ("-", ".", "/", "!")  # these can be marks, since a score has no need of them

_JOINER = "\u200d"
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
_SKIN_TONE_OR_TAG = re.compile("[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")


def check_symbols(symbols: Sequence[str], alphabet: str) -> tuple[str, ...]:
    """Return a name for each symbol of the alphabet, or none if they are the symbols themselves."""
    if not symbols:
        return ()
    if len(symbols) != len(alphabet):
        raise InvalidRules(f"This board has {len(alphabet)} colours, and {len(symbols)} are named.")
    names = _checked(_texts(symbols, "symbol"), "symbol")
    return () if sorted(names) == list(alphabet) else names


def check_marks(marks: Sequence[str]) -> tuple[str, ...]:
    """Return the words for an exact peg, a near one, and perhaps for no score.

    A mark may also be a symbol, as red and white often are. A row is cut after its last peg.
    """
    if not marks:
        return ()
    if len(marks) not in (2, 3):
        raise InvalidRules(
            "Give two marks, exact then near, such as Fermi,Pico. A third may stand for nothing."
        )
    checked = _checked(_texts(marks, "mark"), "mark")
    for mark in checked:
        if re.search("[0-9]", fold(mark)):
            raise InvalidRules(f"The mark {quoted(mark)} has a digit, which would read as a count.")
    return checked


def _texts(names: Sequence[str], what: str) -> tuple[str, ...]:
    if not all(isinstance(name, str) for name in names):
        raise InvalidRules(f"Each {what} must be a text.")
    return tuple(name.strip() for name in names)


@lru_cache(maxsize=256)
def _checked(names: tuple[str, ...], what: str) -> tuple[str, ...]:
    """Return names that can each be typed, and be told apart when they are run together."""
    seen: dict[str, str] = {}
    for name in names:
        _check_name(name, what)
        if (twin := seen.get(run_together(name))) == name:
            raise InvalidRules(f"The {what} {quoted(name)} is given twice.")
        if twin:
            raise InvalidRules(f"The {what}s {quoted(twin)} and {quoted(name)} are typed alike.")
        seen[run_together(name)] = name
    for word in (*seen, *map("".join, product(seen, repeat=2))):
        if len(ways := splits(word, seen)) > 1:
            one, other = (" ".join(seen[each] for each in way) for way in ways)
            raise InvalidRules(
                f"With these {what}s, {quoted(word)} could be read as {one} or as {other}. "
                "Rename one of them."
            )
    return names


def _check_name(name: str, what: str) -> None:
    if len(name) > MAX_LENGTH:
        raise InvalidRules(f"The {what} {quoted(name)} has more than {MAX_LENGTH} characters.")
    if any(map(is_control, name)):
        raise InvalidRules(f"The {what} {quoted(name)} has a control or invisible character.")
    if not (typed := fold(name)) or _is_attached(typed[0]):
        raise InvalidRules(f"One of the {what}s is empty. Put one name between each two commas.")
    if what == "mark" and typed in PUNCTUATION_MARKS:
        return
    if what == "symbol":
        typed = run_together(name)
    if signs := WORD.sub("", typed) + (BLANK if BLANK in typed else ""):
        sign = "a space" if signs[0].isspace() else quoted(signs[0])
        use = "stands for a blank" if signs[0] == BLANK else "sets words apart"
        joined = "".join(WORD.findall(name)).replace(BLANK, "")
        advice = f"Write it as {quoted(joined)}." if joined else "Choose another."
        raise InvalidRules(f"The {what} {quoted(name)} has {sign}, which {use}. {advice}")


def run_together(name: str) -> str:
    """A name as it is compared: folded, with the words of `light blue` or `sky-blue` joined."""
    return re.sub(r"(?<=[^\s-])[\s-]+(?=[^\s-])", "", fold(name))


def _is_attached(char: str) -> bool:
    """Whether this belongs to the character before it, as an accent or a skin tone does."""
    return unicodedata.category(char)[0] == "M" or bool(_SKIN_TONE_OR_TAG.match(char))


def is_one_character(name: str) -> bool:
    """Whether a reader sees one character: a letter with its accents, a flag, or any emoji."""
    name = unicodedata.normalize("NFC", name)
    joined = (_is_attached(char) or _JOINER in (before, char) for before, char in pairwise(name))
    return bool(name) and (all(joined) or bool(_FLAG.fullmatch(name)))


def split_names(text: str) -> tuple[str, ...]:
    """Read the list that `--symbols` or `--marks` is given."""
    names = tuple(name.strip() for name in re.split("[,\uff0c、،]", text))
    if len(names) == 1 and names[0] and not is_one_character(names[0]):
        raise InvalidRules(
            f"{quoted(text)} is one name. Set the names apart with commas, such as R,G,B or +,-."
        )
    return names
