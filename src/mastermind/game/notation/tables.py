"""What a header says of the rows under it: which column is which, and which mark is first."""

import csv
import re
import string
from typing import NamedTuple

from mastermind.game.errors import InvalidScore
from mastermind.game.notation.codes import pegs_in
from mastermind.game.notation.headings import (
    NAME_OF_THE_GAME,
    color_word,
    marks_lettered,
    marks_named,
)
from mastermind.game.notation.scores import FILLER, Mark
from mastermind.game.rules import Rules
from mastermind.game.tokens import WORD

PEG_NUMBER = re.compile(
    r"\b(?:peg|pin|pos|position|place|slot|hole|digit|colou?r|[pdcg])[ _]?#?([0-9]{1,2})\b"
)
_GUESS = re.compile("(?:my |your |the )?(?:guess|guesses|code|combination)")
_COUNTER = re.compile(r"(?:\w+ ?)?#|(?:\w+ )?(?:no|nr|n)|\w+ number|row|turn|round|step|index|id")
_COUNTER_OR_GUESS = re.compile("attempt|try|move|number|versuch|essai|intento|")
_ASIDE = re.compile("date|time|notes?|comments?|player|name|game|secret(?: code)?|solution")
_POINT = re.compile(r"(?<=[0-9])\.(?:0$|(?=[0-9]{3}\b))")  # in 1.0, or in 1.122 for 1122
_ROW_NUMBER = re.compile(r"^\W*[0-9]{1,2}\b")
_BOTH = {Mark.EXACT, Mark.NEAR}
_UNSURE = (
    "The header does not say plainly which number is exact and which is near. "
    "Call the columns Exact and Near, or name your own marks, exact then near (--marks)."
)


class Table(NamedTuple):
    """The columns of the `guess` and of its `score`, among `width` in all.

    It `names_guess` if the header says which those are, and `names_marks` if the score's columns
    are known to be exact and then near. It is `numbered` if the first column counts the rows.
    """

    delimiter: str
    width: int
    guess: list[int]
    score: list[int]
    names_guess: bool
    names_marks: bool
    numbered: bool

    def row(self, rules: Rules, line: str) -> str | None:
        """The cells that matter, as `1122=1,0`, unless the line is not laid out as the header."""
        cells = [_POINT.sub("", cell) for cell in _cells(line, self.delimiter)]
        if len(cells) <= max(self.guess + self.score) or any(cells[self.width :]):
            return None
        guess, score = ([cells[at] for at in columns] for columns in (self.guess, self.score))
        if len(score) == 2 and not all(score) and any(map(str.isdecimal, score)):
            raise InvalidScore("One number of the score is missing. Write 0 for none.")
        if len(score) == 2 and not all(map(str.isdecimal, score)):
            return None
        if len(guess) > 1 and any(len("".join(pegs_in(rules, peg))) > 1 for peg in guess):
            return None
        return f"{' '.join(guess)}={','.join(score)}"

    def without_number(self, line: str) -> str:
        """A line that is not laid out as the header, less the number that could pass for a peg."""
        return _ROW_NUMBER.sub("", line) if self.numbered else line


class _Header(NamedTuple):
    """The `names` of the columns, those that hold `pegs`, and the `marks` that each names."""

    delimiter: str
    names: list[str]
    pegs: list[int]
    marks: list[list[Mark]]

    def named(self, pattern: re.Pattern[str]) -> list[int]:
        return [at for at, name in enumerate(self.names) if pattern.fullmatch(name)]

    def marked(self, *marks: Mark) -> list[int]:
        return [at for at, named in enumerate(self.marks) if named == list(marks)]

    @property
    def others(self) -> list[int]:
        """The columns that are not known to be the guess, the whole score, a count or an aside."""
        known = [at for kind in (_GUESS, FILLER, _COUNTER, _ASIDE) for at in self.named(kind)]
        return [at for at in range(len(self.names)) if at not in known + self.pegs]


def table_of(rules: Rules, line: str) -> Table | None:
    """The table under a folded header, if that shows the columns of the guess and the score.

    One column may hold the whole score, and each peg may have its own.
    """
    header = _header(rules, line)
    exact, near = header.marked(Mark.EXACT), header.marked(Mark.NEAR)
    names_marks = len(exact) == len(near) == 1
    whole = header.named(FILLER) or [at for at, marks in enumerate(header.marks) if len(marks) > 1]
    score = exact + near if names_marks else whole if len(whole) == 1 else []
    if header.pegs and not score:
        score = [at for at in header.others if at > header.pegs[-1] and header.names[at]]
    if len(score) not in (1, 2):
        return None
    named = header.pegs or header.named(_GUESS)
    guess = named or _unnamed_guess(header, score)
    if not guess or (len(named) > 1 and not header.pegs):
        return None
    counters = header.named(_COUNTER) + header.named(_COUNTER_OR_GUESS) + header.named(_GUESS)
    first = next(at for at, name in enumerate(header.names) if name)
    numbered = first in counters and first < guess[0]
    width = len(header.names)
    return Table(header.delimiter, width, guess, score, bool(named), names_marks, numbered)


def puts_near_first(rules: Rules, line: str) -> bool | None:
    """Whether two numbers under a folded line are near and then exact. None if it does not say."""
    if not any(map(_GUESS.fullmatch, WORD.findall(line))) and not table_of(rules, line):
        line = NAME_OF_THE_GAME.sub("", line)
    header = _header(rules, line)
    marks = [mark for named in header.marks for mark in named]
    if set(marks) == _BOTH:
        if marks[0] is Mark.NEAR and marks[-1] is Mark.NEAR:
            raise InvalidScore(_UNSURE)
        return marks[0] is Mark.NEAR
    colors = [color_word(word) for word in WORD.findall(line)]
    if Mark.NEAR in marks and "white" in colors and "red" in colors[colors.index("white") :]:
        raise InvalidScore(
            "The header has white before red, which have no agreed meaning. "
            "Name your own marks, exact then near (--marks)."
        )
    others = [header.marks[at] for at in header.others if header.names[at]]
    if not (header.pegs or header.named(_GUESS)) and len(others) > 2:
        others = others[-2:]  # the guess is among the rest
    is_table = len(header.names) > 2 and len(others) > 1
    if is_table and (Mark.NEAR in others[0] or Mark.EXACT in others[1]):
        raise InvalidScore(_UNSURE)
    return None


def _header(rules: Rules, line: str) -> _Header:
    """Cut a line into columns. Spaces alone set them apart only if each peg has one."""
    line = PEG_NUMBER.sub(r"\1", line)
    delimiter = max("\t|;,", key=line.count)
    if delimiter not in line and _peg_columns(rules, line.split()):
        delimiter = " "
    names = [" ".join(WORD.findall(cell)) for cell in _cells(line, delimiter)]
    pegs = _peg_columns(rules, names)
    return _Header(delimiter, names, pegs, _marks(rules, names, pegs))


def _peg_columns(rules: Rules, names: list[str]) -> list[int]:
    """The columns that are called 1, 2, 3 and so on, or A, B, C."""
    numbers = [str(number) for number in range(1, len(names) + 1)]
    for labels, least in (
        (numbers, 2 if rules.pegs == 2 else 3),
        (list(string.ascii_lowercase), 3),
    ):
        start = names.index(labels[0]) if names and labels[0] in names else len(names)
        count = 0
        while count < len(labels) and names[start + count : start + count + 1] == [labels[count]]:
            count += 1
        if count >= least:
            return list(range(start, start + count))
    return []


def _marks(rules: Rules, names: list[str], pegs: list[int]) -> list[list[Mark]]:
    """The marks of each column. Loose words, and then initials, count only if they are needed."""
    names = ["" if at in pegs else name for at, name in enumerate(names)]
    marks = [marks_named(rules, name, loosely=False) for name in names]
    if not _has_both(marks):
        marks = [marks_named(rules, name) for name in names]
    if not _has_both(marks):
        ends = [" ".join(name.split()[-2:]) if len(names) == 1 else name for name in names]
        beside_a = "a" in " ".join(ends).split()
        lettered = [marks_lettered(rules, end, beside_a) for end in ends]
        marks = [words or letters for words, letters in zip(marks, lettered, strict=True)]
    if [Mark.NEAR] in marks and [Mark.EXACT] not in marks:  # beside "right colour, right place"
        return [[Mark.EXACT] if Mark.EXACT in named else named for named in marks]
    return marks


def _has_both(marks: list[list[Mark]]) -> bool:
    return {mark for named in marks for mark in named} == _BOTH


def _unnamed_guess(header: _Header, score: list[int]) -> list[int]:
    """The columns that are left for the guess: those before the score, if there are any."""
    left = [at for at in header.others if at not in score]
    left = [at for at in left if at < min(score)] or [at for at in left if header.names[at]]
    plain = [at for at in left if at not in header.named(_COUNTER_OR_GUESS)]
    return plain or left[-1:]


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line.split()
    line = re.sub("[\r\n]", " ", line)
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]
