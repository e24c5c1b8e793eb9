"""A score: two numbers, or marks that are each repeated or carry a count."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from mastermind.game.errors import AmbiguousScore, ImpossibleScore, InvalidScore
from mastermind.game.rules import MAX_PEGS, Rules
from mastermind.game.scoring import Score, check_score
from mastermind.game.symbols import PUNCTUATION_MARKS
from mastermind.game.tokens import ARROW, WORD, fold, quoted, splits


class Mark(Enum):
    """What a word of a score stands for."""

    EXACT = "exact"
    NEAR = "near"
    NOTHING = "nothing"


MEANINGS_OF_B = {
    Mark.EXACT: "B is black or bulls: the right place",
    Mark.NEAR: "B is as in 1A2B: the wrong place",
}
_SIGNS = {  # the marks that can be run together
    **dict.fromkeys("b●⚫⬛", Mark.EXACT),
    **dict.fromkeys("wc○⚪⬜", Mark.NEAR),
    "·": Mark.NOTHING,
}
_USUAL = {
    **_SIGNS,
    **dict.fromkeys(("exact", "exacts", "e", "position", "a"), Mark.EXACT),
    **dict.fromkeys(("black", "blacks", "bull", "bulls"), Mark.EXACT),
    **dict.fromkeys(("near", "nears", "n", "exist"), Mark.NEAR),
    **dict.fromkeys(("white", "whites", "cow", "cows"), Mark.NEAR),
    **dict.fromkeys(("none", "nothing"), Mark.NOTHING),
}
_OURS = ("exact", "near", "position", "exist", "none", "nothing")  # which this program writes
_NEED_A_COUNT = frozenset("acen")
FILLER = re.compile("and|&|pegs?|reply|score|result|feedback|response|answer|clue|hint")
_VERB = re.compile("has|had|gives|gave|gets|got|scores|scored|with")  # as in `1759 has 1 bull`
_NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: count for count, word in enumerate(_NUMERALS)} | {"no": 0}
_ARTICLE = re.compile(r"(?<!\w)an?(?=\s+(?:bull|cow|black|white|exact|near)\b)")
_PLURAL = re.compile(r"(?<=\w)\(s\)")
_BLACK_AND_WHITE = re.compile("[wc]|(white|cow|black|bull)s?")  # with these, B is never near
_MOST_PIECES = 4 * MAX_PEGS
_HOW = "Give a score as two numbers, exact then near, such as 1,2."


class Piece(NamedTuple):
    """A token of a score: a number if it has no `mark`. That is `spelled` if it was a word."""

    text: str
    mark: Mark | None = None
    spelled: bool = False


class Written(NamedTuple):
    """A score as it was written, before it is checked against a board.

    If it is a `lone_b`, such as 2B or BB, the `score` takes B for exact. That stands without
    asking if it is `black_by_default`, as BB is. `shows_b` is what the other marks that it uses
    say of a B. If it is `bare`, it is two numbers with no marks.
    """

    score: Score
    lone_b: bool = False
    shows_b: Mark | None = None
    bare: bool = False
    black_by_default: bool = False

    def settle(self, rules: Rules, b: Mark | None) -> Score:
        """The score, given what B means. If that is not known and matters, it is refused."""
        as_near = Score(0, self.score.exact)
        if self.lone_b and b is Mark.NEAR:
            return check_score(rules, as_near)
        if self.lone_b and b is None and not self.black_by_default and is_possible(rules, as_near):
            count = self.score.exact
            raise AmbiguousScore(
                f"{count}B can be read in two ways: as {count} black, which is {self.score}, "
                f"or as 0A{count}B, which is {as_near}. Write {count}B0W or 0A{count}B."
            )
        return check_score(rules, self.score)


def parse_score(rules: Rules, text: str, b: Mark | None = Mark.EXACT) -> Score:
    """Read `1,2`, `12`, `1 exact 2 near`, `1b2w`, `1A2B`, `bww`, `none` or the player's marks.

    `b` is what a B with no other mark means, or None if that is not known.
    """
    return read_score(rules, fold(text)).settle(rules, b)


def is_possible(rules: Rules, score: Score) -> bool:
    try:
        return bool(check_score(rules, score))
    except ImpossibleScore:
        return False


def read_score(rules: Rules, text: str) -> Written:
    """Read folded text as a score, whether or not it can occur on this board."""
    pieces = list(_pieces(rules, text))
    numbers = [piece.text for piece in pieces if piece.mark is None]
    if any(piece.spelled for piece in pieces) and 2 * len(numbers) != len(pieces):
        raise _unreadable(rules)  # `no one`, or `no Fermi and Pico`
    if len(numbers) == len(pieces):
        if len(numbers) == 1 and len(numbers[0]) == 2:
            numbers = list(numbers[0])
        if numbers == ["0"]:
            return Written(Score(0, 0))
        if len(numbers) == 2:
            return Written(Score(*map(int, numbers)), bare=True)
        raise _unreadable(rules)
    words = {piece.text for piece in pieces if piece.mark}
    usual = words - _own_words(rules.marks).keys()
    if (usual and words - _USUAL.keys()) or (usual & {"none", "nothing"} and len(pieces) > 1):
        raise _unreadable(rules)
    if "a" in usual and "b" in usual:
        pieces = [Piece("b", Mark.NEAR) if piece.text == "b" else piece for piece in pieces]
    if words <= {"b", "c"} and "c" in usual and "c" not in map(fold, rules.names):
        pieces = [Piece("cow", Mark.NEAR) if piece.text == "c" else piece for piece in pieces]
    scores = {_tally(pieces, usual), _tally(pieces[::-1], usual)} - {None}  # counts before, after
    if len(pieces) > _MOST_PIECES or len(scores) != 1 or (score := scores.pop()) is None:
        raise _unreadable(rules)
    lone_b = usual == words == {"b"} and bool(score.exact)
    shows_exact = any(map(_BLACK_AND_WHITE.fullmatch, usual)) or ("b" in usual and len(usual) > 1)
    shows_b = Mark.NEAR if "a" in usual else Mark.EXACT if shows_exact else None
    return Written(score, lone_b, shows_b, black_by_default=lone_b and not numbers)


def _tally(pieces: Sequence[Piece], usual: set[str]) -> Score | None:
    """Add up marks that may each follow a count. A mark with a count comes only once.

    The `usual` marks, which are not the player's own, have a count each or none at all.
    """
    counts: dict[Mark, list[int | None]] = {mark: [] for mark in Mark}
    count = None
    for text, mark, _ in pieces:
        if mark is None and count is None:
            count = int(text)
        elif mark is None or (count is None and text in usual & _NEED_A_COUNT):
            return None
        else:
            counts[mark].append(count)
            count = None
    scored = counts[Mark.EXACT], counts[Mark.NEAR]
    is_mixed = len({one is None for each in scored for one in each}) > 1
    if (usual and is_mixed) or set(counts[Mark.NOTHING]) - {None}:
        return None
    if count is not None or any(len(each) > 1 and set(each) != {None} for each in scored):
        return None
    return Score(*(sum(1 if one is None else one for one in each) for each in scored))


def _pieces(rules: Rules, text: str) -> Iterator[Piece]:
    """Cut a score into numbers and marks. Punctuation and words such as "and" are left out."""
    text = _PLURAL.sub("", ARROW.sub(" ", text))
    if not rules.marks:  # of which A may be one
        text = _ARTICLE.sub("one", text)
    signs = "".join(mark for mark in map(fold, rules.marks) if mark in PUNCTUATION_MARKS)
    if _has_stray_dash(text, "-" in signs):
        raise _unreadable(rules, "" if "-" in signs or re.search("-[0-9]", text) else "-")
    for word in re.findall("|".join([WORD.pattern, *map(re.escape, signs)]), text):
        for part in re.findall("[0-9]+|[^0-9]+", word):
            if "0" <= part[0] <= "9":
                if len(part) > 3:
                    raise _unreadable(rules)
                yield Piece(part)
            elif marks := marks_in(rules, part):
                yield from marks
            elif part in _COUNTS:
                yield Piece(str(_COUNTS[part]), spelled=True)
            elif not (FILLER.fullmatch(part) or _VERB.fullmatch(part)):
                raise _unreadable(rules, part)


def _has_stray_dash(text: str, is_mark: bool) -> bool:
    """Whether a dash may be something else than it would be taken for.

    As a mark, it may only set the score off: `- +1`. As punctuation, it may be a minus or a mark.
    """
    if is_mark:
        first, *rest = text.split() or [""]
        return first == "-" and any(len(word) > 1 or word.isdigit() for word in rest)
    return bool(re.search(r"(?:^|[,;(\[])\s*-[0-9]|-\s*$", text))


def marks_in(rules: Rules, word: str) -> list[Piece]:
    """The marks that a word names, alone or run together. It has none if it is no such word."""
    words, signs = _vocabulary(rules.marks)
    ways = [[word]] if word in words else splits(word, signs)
    return [Piece(each, words[each]) for each in ways[0]] if len(ways) == 1 else []


def is_usual_mark(rules: Rules, word: str) -> bool:
    """Whether a word names marks, and none of the player's own."""
    marks = {piece.text for piece in marks_in(rules, word)}
    return bool(marks) and marks.isdisjoint(_own_words(rules.marks))


@lru_cache(maxsize=256)
def _vocabulary(marks: tuple[str, ...]) -> tuple[Mapping[str, Mark], list[str]]:
    """What each word of a score means, and which of them can be run together.

    The usual words stay beside the player's, unless the player gives one of them another meaning.
    """
    usual, signs = _USUAL, _SIGNS
    own = _own_words(marks)
    if any(usual.get(word, mark) is not mark for word, mark in own.items()):
        usual, signs = {word: usual[word] for word in _OURS}, {}
    runs = [sign for sign in signs if not any(sign in word for word in own)]
    return usual | own, [*runs, *map(fold, marks)]


@lru_cache(maxsize=256)
def _own_words(marks: tuple[str, ...]) -> dict[str, Mark]:
    """The player's marks, and their plurals."""
    own = dict(zip(map(fold, marks), Mark, strict=False))
    return {f"{word}s": mark for word, mark in own.items() if len(word) > 2} | own


def _unreadable(rules: Rules, stranger: str = "") -> InvalidScore:
    """Say how to write a score, and what to do about a word or sign that has no meaning here."""
    if rules.marks:
        exact, near, *_ = rules.marks
        how = f"Give a score in {exact} for exact and {near} for near, or as numbers such as 1,2."
        return InvalidScore(f"{quoted(stranger)} is not a mark. {how}" if stranger else how)
    if stranger:
        return InvalidScore(
            f"{_HOW} {quoted(stranger)} has no agreed meaning. If it is a mark, "
            "name your own marks, exact then near (--marks)."
        )
    return InvalidScore(_HOW)
