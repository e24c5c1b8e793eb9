"""What a header says of the rows under it: which column is which."""

import csv
import re
from typing import NamedTuple

from mastermind.game.errors import InvalidScore
from mastermind.game.notation.scores import FILLER, Mark, marks_in
from mastermind.game.rules import Rules
from mastermind.game.tokens import WORD

_GUESS = re.compile("guess|guesses|code|combination")
_POINT = re.compile(r"(?<=[0-9])\.(?:0$|(?=[0-9]{3}\b))")  # in 1.0, or in 1.122 for 1122


class Table(NamedTuple):
    """The `columns` of the guess and then of its score, among `width` in all."""

    delimiter: str
    width: int
    columns: tuple[int, ...]

    def row(self, line: str) -> str | None:
        """The cells that matter, as `1122=1,0`, unless the line is not laid out as the header."""
        cells = _cells(line, self.delimiter)
        if len(cells) <= max(self.columns) or any(cells[self.width :]):
            return None
        guess, *score = (_POINT.sub("", cells[column]) for column in self.columns)
        if len(score) == 2 and not all(score) and any(map(str.isdecimal, score)):
            raise InvalidScore("One number of the score is missing. Write 0 for none.")
        if len(score) == 2 and not all(map(str.isdecimal, score)):
            return None
        return f"{guess}={','.join(score)}"


def table_of(rules: Rules, header: str) -> Table | None:
    """The table under a folded header, if that names one column each for guess, exact and near.

    One column may hold the whole score.
    """
    delimiter = max("\t|;,", key=header.count)
    cells = [WORD.findall(cell) for cell in _cells(header, delimiter)]
    marks = _marks(rules, [word for cell in cells for word in cell])
    guess = [at for at, cell in enumerate(cells) if _GUESS.fullmatch(" ".join(cell))]
    score = [at for at, cell in enumerate(cells) if FILLER.fullmatch(" ".join(cell))]
    exact, near = (
        [at for at, cell in enumerate(cells) if mark in map(marks.get, cell)]
        for mark in (Mark.EXACT, Mark.NEAR)
    )
    found = [guess, exact, near] if exact != near else [guess, score or exact]
    if any(len(each) != 1 for each in found):
        return None
    return Table(delimiter, len(cells), tuple(at for (at,) in found))


def puts_near_first(rules: Rules, header: str) -> bool:
    """Whether two numbers under a folded header are near and then exact."""
    words = WORD.findall(header)
    marks = _marks(rules, words)
    named = [marks.get(word) for word in words]
    if not any(map(_GUESS.fullmatch, words)) or Mark.NEAR not in named:
        return False
    if Mark.EXACT in named:
        return named.index(Mark.NEAR) < named.index(Mark.EXACT)
    if "red" in words[named.index(Mark.NEAR) :]:
        raise InvalidScore(
            "The header has white before red, which have no agreed meaning. "
            "Name your own marks, exact then near (--marks)."
        )
    return False


def _marks(rules: Rules, words: list[str]) -> dict[str, Mark | None]:
    """The mark that each word names, for those that name one."""
    marks = {word: found[0].mark for word in words if len(found := marks_in(rules, word)) == 1}
    return marks | {"b": Mark.NEAR} if {"a", "b"} <= marks.keys() and not rules.marks else marks


def _cells(line: str, delimiter: str) -> list[str]:
    line = re.sub("[\r\n]", " ", line)
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]
