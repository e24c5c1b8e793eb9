"""A transcript: a row to a line, as it is typed, pasted or saved by a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mastermind.game.board import Turn
from mastermind.game.errors import IllegalMove, InvalidCode, InvalidScore
from mastermind.game.notation.rows import Row, read_row
from mastermind.game.notation.scores import Mark
from mastermind.game.notation.tables import puts_near_first, table_of
from mastermind.game.notation.titles import DATE_OR_TIME, looks_like_a_row
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.game.tokens import MAX_TEXT, WORD, fold

MAX_ROWS = 100
MAX_TITLES = 20

_EXPONENT = re.compile(r"\b([1-9]|0(?=e))\.?([0-9]*)e\+([0-9]{2})\b")


class Transcript(NamedTuple):
    """The rows of some lines, and the lines above them that were `skipped` as a title or header."""

    rules: Rules
    rows: list[Row]
    skipped: list[str]

    @property
    def b(self) -> Mark | None:
        """What the rows show a lone B to mean. It is None if none does, or if they disagree."""
        shown = {row.written.shows_b for row in self.rows} - {None}
        return shown.pop() if len(shown) == 1 else None

    def turns(self, b: Mark | None = None) -> tuple[Turn, ...]:
        """The rows with their scores checked. `b` is what B means, if the player has said."""
        turns, b = [], b or self.b
        for number, (guess, written) in enumerate(self.rows, 1):
            with _naming(f"Row {number}"):
                turns.append(Turn(guess, written.settle(self.rules, b)))
        return tuple(turns)


def check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise IllegalMove(f"The coach takes a board of at most {MAX_ROWS} rows.")


def read_transcript(rules: Rules, lines: Iterable[str], titled: bool = True) -> Transcript:
    """Read a row from each line that has a word. If `titled`, other lines may stand above them."""
    rows: list[Row] = []
    skipped: list[str] = []
    header, first_refusal = "", None
    for number, line in enumerate(lines, 1):
        if not WORD.search(text := _folded(line)):
            continue
        check_length(len(rows) + 1)
        place = f"Row {len(rows) + 1}, on line {number}" if skipped else f"Row {len(rows) + 1}"
        try:
            with _naming(place):
                rows.append(_row_under(rules, header, text))
        except (InvalidCode, InvalidScore) as refusal:
            if not titled or rows or len(skipped) == MAX_TITLES or len(line) > MAX_TEXT:
                raise
            if not table_of(rules, text) and looks_like_a_row(rules, text):
                raise
            if table_of(rules, text) or not table_of(rules, header):
                header = text
            first_refusal = first_refusal or refusal
            skipped.append(line.strip("\ufeff \t\r\n"))
    if first_refusal and not rows and not table_of(rules, header):
        raise first_refusal  # a title needs something under it
    return Transcript(rules, rows, skipped)


def _folded(line: str) -> str:
    """A line folded, with the empty cells that it starts with, and whole numbers written out."""

    def in_full(number: re.Match[str]) -> str:
        has_every_digit = len(number[2]) == int(number[3])  # as 1.122E+03 has
        return number[1] + number[2] if has_every_digit else number[0]

    return "\t" * (len(line) - len(line.lstrip("\t"))) + _EXPONENT.sub(in_full, fold(line))


def _row_under(rules: Rules, header: str, text: str) -> Row:
    """Read a line by the columns of its header, or else as a row that stands alone."""
    table = table_of(rules, header) if header else None
    if table and (cells := table.row(text)):
        if len(table.columns) == 3:
            return read_row(rules, cells)
        text = cells
    guess, written = read_row(rules, "" if DATE_OR_TIME.fullmatch(text) else text)
    if written.bare and puts_near_first(rules, header):
        written = written._replace(score=Score(*written.score[::-1]))
    return Row(guess, written)


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except (InvalidCode, InvalidScore) as refusal:
        raise type(refusal)(f"{place}: {refusal}") from refusal
