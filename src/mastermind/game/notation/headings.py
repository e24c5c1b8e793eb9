"""The marks that a title or the heading of a column names: `Cows`, `Wrong place`, `Weiß`."""

import re
from itertools import groupby

from mastermind.game.colors import color_named
from mastermind.game.notation.scores import Mark, marks_in
from mastermind.game.rules import Rules
from mastermind.game.tokens import WORD, fold

NAME_OF_THE_GAME = re.compile("cows (?:and|&) bulls|bulls (?:and|&) cows")
_PLACE = "(?:place|position|pos|spot|location|slot)s?"
_RIGHT = "(?:right|correct|good)"
_JOINT = re.compile(rf"_|(?<=[a-z]{{4}})(?=(?:pegs?|pins?|count|colou?rs?|{_PLACE})\b)")
_PHRASE = re.compile(
    rf"(?P<exact>(?:{_RIGHT} colou?rs? (?:(?:and|&|in|the) )+(?:{_RIGHT} )?|{_RIGHT} |in ){_PLACE}"
    r"|(?:well|correctly) placed|perfect)(?!\S)"
    rf"|(?P<near>(?:wrong|incorrect|out of|not(?: in)?(?: the)?(?: {_RIGHT})?) {_PLACE}"
    rf"|{_PLACE} wrong|(?:mis|wrongly |badly )placed|{_RIGHT} colou?rs?|colou?rs? only"
    r"|partials?|almost|close|blows?)(?!\S)"
    r"|(?P<loose>correct|right|hits?)(?!\S)"
    r"|\S+"
)


def marks_named(rules: Rules, text: str, loosely: bool = True) -> list[Mark]:
    """The marks that folded text names in words, in order, with no mark twice in a row.

    `loosely`, a word such as "correct" is exact, though it may head other columns too.
    """
    marks = []
    for found in _PHRASE.finditer(" ".join(WORD.findall(_JOINT.sub(" ", text)))):
        if mark := _mark_of(rules, found[0]):
            marks.append(mark)
        elif found["near"]:
            marks.append(Mark.NEAR)
        elif found["exact"] or (loosely and found["loose"]):
            marks.append(Mark.EXACT)
    return [mark for mark, _ in groupby(mark for mark in marks if mark is not Mark.NOTHING)]


def marks_lettered(rules: Rules, text: str, beside_a: bool) -> list[Mark]:
    """The marks of text that is only initials, such as `W` or `B/A`. Beside an A, B is near."""
    letters = [marks_in(rules, letter) for letter in "".join(WORD.findall(text))]
    if len(letters) > 2 or not all(letters):
        return []
    b_is_near = beside_a and not rules.marks
    marks = (Mark.NEAR if b_is_near and each.text == "b" else each.mark for each, *_ in letters)
    return [mark for mark in marks if mark in (Mark.EXACT, Mark.NEAR)]


def color_word(word: str) -> str:
    """The English name of the colour that a word names, even as a plural, or none."""
    forms = (word, re.sub("e?s?$", "", word), re.sub("as?$", "o", word))
    return next((color.name for form in forms if (color := color_named(form))), "")


def _mark_of(rules: Rules, word: str) -> Mark | None:
    if len(word) == 1 and word.isascii() and word not in map(fold, rules.marks):
        return None  # "a" is no mark in a sentence
    pieces = marks_in(rules, word) or marks_in(rules, color_word(word))
    return pieces[0].mark if len(pieces) == 1 else None
