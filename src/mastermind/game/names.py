"""The rules for a name that someone chooses: it can be seen, and told from the others in its game.

They are for new input only. A stored name is read by `notation.parse_name`, which asks for less.
"""

import re
import unicodedata
from collections.abc import Iterable

from mastermind.game.errors import InvalidName, NameTaken
from mastermind.game.notation import parse_name
from mastermind.game.setup import Seat

# Unicode's Default_Ignorable_Code_Point, which `unicodedata` lacks, and the annotation marks.
_INVISIBLE = re.compile(
    r"[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3"
    r"\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_BLANKS = re.compile(r"[\s\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}]+")


def appearance(name: str) -> str:
    """Reduce a name to what a reader sees, so that names which look the same are equal."""
    return _BLANKS.sub(" ", unicodedata.normalize("NFKC", _INVISIBLE.sub("", name))).strip()


def check_visible(name: str) -> None:
    if not appearance(name):
        raise InvalidName("A name must have a visible character.")


def parse_new_name(text: str) -> str:
    """Read a name that someone has just chosen. It is trimmed, and otherwise kept as typed."""
    check_visible(name := parse_name(text))
    return name


def check_distinct(name: str, others: Iterable[Seat]) -> None:
    """Refuse a name that looks like another's. Case tells people apart, but not from a solver."""
    seen = appearance(name)
    for other in others:
        if other.solver and appearance(other.name).casefold() == seen.casefold():
            raise NameTaken(f"A solver in this game is called {other.name}. Choose another name.")
        if appearance(other.name) == seen:
            raise NameTaken("A player of that name has joined already.")
