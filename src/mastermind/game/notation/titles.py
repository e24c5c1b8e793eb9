"""Telling a title or a header, which is skipped, from a row that is mistyped."""

import re
from itertools import pairwise

from mastermind.game.colors import color_named
from mastermind.game.notation.codes import pegs_in
from mastermind.game.notation.headings import NAME_OF_THE_GAME, marks_named
from mastermind.game.notation.rows import LABEL, starts
from mastermind.game.notation.scores import FILLER, marks_in
from mastermind.game.notation.tables import PEG_NUMBER, table_of
from mastermind.game.rules import Rules
from mastermind.game.tokens import WORD, fold

DATE_OR_TIME = re.compile(
    r"\b(?:(?:19|20)\d\d([-/.])[01]\d\1[0-3]\d"
    r"|\d\d?([-/.])\d\d?\2(?:19|20)\d\d"
    r"|\d\d?:\d\d(?::\d\d)?)\b"
)
_COLUMN = re.compile(r"(?:guesses|peg|p|pos|number|digit|colou?r|combination|red)?s?[0-9]?")
_SERIAL = re.compile(  # the number of a game, and perhaps how many guesses it took
    r"(?:\b(?:game|puzzle|mastermind|daily|day|week|level|seed|sheet|secret|solution)\W*|#)"
    r"[0-9]+\b(?:\W+[0-9x]{1,2}/(?:[5-9]|[1-9][0-9])\b)?"
)
_RANGE_OR_TALLY = re.compile(r"\(0-[3-9]\)| [1-9]/1[0-9]$")  # as in Black (0-4), or won in 4/10
_YEAR = re.compile("(?:19|20)[0-9]{2}")
_GUESSING = re.compile("guess|guessed|tried|try|attempt")
_SIGNS = re.compile("[xo+*]+|nothing|none|zero")
_INITIALS = re.compile("[rgybowkptcm]+|[b-df-hj-np-tv-z]+")  # of colours, or with no vowel
_NUMBERED_NAME = re.compile("[a-z_]+[0-9]")  # such as col1


def looks_like_a_row(rules: Rules, text: str) -> bool:
    """Whether a folded line holds a code or a score, and so is no title or header."""
    text = NAME_OF_THE_GAME.sub("game", _RANGE_OR_TALLY.sub(" ", DATE_OR_TIME.sub(" ", text)))
    most = min(rules.pegs, max(3, rules.pegs - 1))
    table = table_of(rules, text)
    if table and table.names_guess and len(table.guess) == 1:
        return _holds_a_guess(rules, WORD.findall(text), max(3, most))
    if len(PEG_NUMBER.findall(text)) > 1:
        text = PEG_NUMBER.sub("peg", text)
    if any(_leading_pegs(rules, WORD.findall(text, start)) >= most for start, _ in starts(text)):
        return True
    words = WORD.findall(_SERIAL.sub(" game ", text))
    if _holds_a_guess(rules, words, most) or _counts_a_mark(rules, words):
        return True
    is_header = table and table.names_marks and len(table.guess) == 1
    return not is_header and _ends_in_a_score(rules, words) and not _ends_in_a_heading(rules, text)


def _ends_in_a_heading(rules: Rules, text: str) -> bool:
    """Whether the marks at the end of a line are those of a header, with no code before them."""
    words = WORD.findall(text)
    others = [word for word in words if not marks_named(rules, word)]
    if words[-1] in others or any(word.isdecimal() or color_named(word) for word in others):
        return False
    has_columns = len(re.findall("[,;|\t]", text)) > 1
    return has_columns or (len(marks_named(rules, text)) == 2 and len(others) < rules.pegs)


def _leading_pegs(rules: Rules, words: list[str]) -> int:
    """How many pegs these words start with.

    A colour counts even if the board lacks it, and so do the digits of a mistyped word, like 11z2.
    """
    count = 0
    for word in words:
        pegs = len("".join(pegs_in(rules, word)) or re.sub("[^0-9]", "", word))
        is_name = _NUMBERED_NAME.fullmatch(word) and not pegs_in(rules, word)
        if is_name or not (pegs or color_named(word)):
            break
        count += pegs or 1
    return count


def _holds_a_guess(rules: Rules, words: list[str], most: int) -> bool:
    """Whether a code stands anywhere: a whole one, or most of one that is guessed or marked."""
    for at, word in enumerate(words):
        pegs = _leading_pegs(rules, words[at : at + rules.pegs])
        is_whole = len(word) == rules.pegs > 2
        if is_whole and word.isdecimal() and not _YEAR.fullmatch(word):
            return True
        if pegs >= most or (is_whole and _INITIALS.fullmatch(word) and word != "try"):
            after = words[at + 1 :]
            is_marked = marks_named(rules, " ".join(after)) or any(map(_SIGNS.fullmatch, after))
            if is_marked or any(map(_GUESSING.fullmatch, words[:at])):
                return True
    return False


def _counts_a_mark(rules: Rules, words: list[str]) -> bool:
    """Whether a small number stands before a mark, as in `1 correct`."""
    return any(
        len(word) == 1 and word.isdecimal() and marks_named(rules, following)
        for word, following in pairwise(words)
    )


def _ends_in_a_score(rules: Rules, words: list[str]) -> bool:
    """Whether the last words are counts or marks, and not the names of columns."""
    parts = re.findall("[0-9]+|[^0-9 ]+", " ".join(words))
    if len(parts) < 2:
        return False
    pair = parts[-2:]
    counts = [part for part in pair if part.isdecimal() and len(part) <= 2]
    marks = [part for part in pair if marks_in(rules, part)]
    if pair[-1] == "0" or (counts and len(counts) + len(marks) == 2):
        return True
    is_plural = pair[-1].endswith("s") and pair[-1] not in map(fold, rules.marks)
    is_mark = pair[-1] in marks and not is_plural  # "Bulls and cows" is a title
    return is_mark and not all(_names_a_column(rules, word) for word in words)


def _names_a_column(rules: Rules, word: str) -> bool:
    is_usual = any(words.fullmatch(word) for words in (LABEL, FILLER, _COLUMN))
    return is_usual or len(marks_in(rules, word)) == 1
