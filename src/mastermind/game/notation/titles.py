"""Telling a title or a header, which is skipped, from a row that is mistyped."""

import re

from mastermind.game.notation.codes import pegs_in
from mastermind.game.notation.rows import LABEL, starts
from mastermind.game.notation.scores import FILLER, marks_in
from mastermind.game.rules import Rules
from mastermind.game.tokens import WORD, fold

DATE_OR_TIME = re.compile(
    r"\b(?:(?:19|20)\d\d([-/.])[01]\d\1[0-3]\d"
    r"|\d\d?([-/.])\d\d?\2(?:19|20)\d\d"
    r"|\d\d?:\d\d(?::\d\d)?)\b"
)
_COLUMN = re.compile(r"(?:guesses|peg|p|pos|number|digit|colou?r|combination|red)?s?[0-9]?")


def looks_like_a_row(rules: Rules, text: str) -> bool:
    """Whether a folded line starts with most of a code, or ends as a score does."""
    text = DATE_OR_TIME.sub(" ", text)
    most = min(rules.pegs, max(3, rules.pegs - 1))
    leading = (_leading_pegs(rules, WORD.findall(text, start)) for start, _ in starts(text))
    return any(pegs >= most for pegs in leading) or _ends_in_a_score(rules, WORD.findall(text))


def _leading_pegs(rules: Rules, words: list[str]) -> int:
    """How many pegs these words start with. Of a mistyped word, such as 11z2, the digits count."""
    count = 0
    for word in words:
        if not (pegs := "".join(pegs_in(rules, word)) or re.sub("[^0-9]", "", word)):
            break
        count += len(pegs)
    return count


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
