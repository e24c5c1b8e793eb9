"""A transcript: a row to a line, as it is typed, pasted or saved by a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mastermind.game.board import Turn
from mastermind.game.errors import IllegalMove, InvalidCode, InvalidScore
from mastermind.game.notation.rows import Row, read_row
from mastermind.game.notation.scores import Mark
from mastermind.game.notation.tables import Table, puts_near_first, table_of
from mastermind.game.notation.titles import DATE_OR_TIME, looks_like_a_row
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.game.tokens import MAX_TEXT, WORD, fold, is_control

MAX_ROWS = 100
MAX_TITLES = 20

_HEADER_OR_ROW = (
    "The line above could be a header or a row. Call a header's pegs P1, P2 and so on, "
    "or put = between a row's code and its score."
)
_QUOTED = 80  # characters of a line
_EXPONENT = re.compile(r"\b([1-9]|0(?=e))\.?([0-9]*)e\+([0-9]{2})\b")


class Transcript(NamedTuple):
    """The rows of some lines, and the lines above them that were `skipped` as a title or header.

    `quotes` has the line of each row, for a refusal to repeat.
    """

    rules: Rules
    rows: list[Row]
    skipped: list[str]
    quotes: list[str]

    @property
    def b(self) -> Mark | None:
        """What the rows show a lone B to mean. It is None if none does, or if they disagree."""
        shown = {row.written.shows_b for row in self.rows} - {None}
        return shown.pop() if len(shown) == 1 else None

    def turns(self, b: Mark | None = None) -> tuple[Turn, ...]:
        """The rows with their scores checked. `b` is what B means, if the player has said."""
        turns, b = [], b or self.b
        has_an_a = any(row.written.shows_b is Mark.NEAR for row in self.rows)
        for number, (guess, written) in enumerate(self.rows, 1):
            doubted = written._replace(black_by_default=False) if has_an_a else written
            with _naming(f"Row {number}", self.quotes[number - 1]):
                turns.append(Turn(guess, doubted.settle(self.rules, b)))
        return tuple(turns)


def check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise IllegalMove(f"The coach takes a board of at most {MAX_ROWS} rows.")


def read_transcript(rules: Rules, lines: Iterable[str], titled: bool = True) -> Transcript:
    """Read a row from each line that has a word. If `titled`, other lines may stand above them."""
    rows: list[Row] = []
    skipped: list[str] = []
    quotes: list[str] = []
    above: list[str] = []
    table, first_refusal, last_could_head = None, None, False
    for number, line in enumerate(lines, 1):
        if not WORD.search(text := _folded(line)):
            continue
        check_length(len(rows) + 1)
        line = line.strip("\ufeff \t\r\n") if len(line) <= MAX_TEXT else line
        place = f"Row {len(rows) + 1}, on line {number}" if skipped else f"Row {len(rows) + 1}"
        may_skip = titled and not rows and len(skipped) < MAX_TITLES and len(line) <= MAX_TEXT
        heads = table_of(rules, text) if may_skip else None
        could_head = _could_head_pegs(heads, text)
        try:
            with _naming(place, quote := line if titled else ""):
                if not (could_head and heads and heads.numbered and "guess" not in text):
                    rows.append(_row_under(rules, table, above, text))
                    if last_could_head and rows[-1].written.bare:
                        raise InvalidCode(_HEADER_OR_ROW)
                    last_could_head = could_head
                    quotes.append(quote)
                    continue
        except (InvalidCode, InvalidScore) as refusal:
            if not may_skip or looks_like_a_row(rules, text):
                raise
            first_refusal = first_refusal or refusal
        table = heads or table
        above.append(text)
        skipped.append(line)
    if first_refusal and not rows and not (table and (table.names_guess or table.names_marks)):
        raise first_refusal  # a title needs something under it
    return Transcript(rules, rows, skipped, quotes)


def _could_head_pegs(table: Table | None, text: str) -> bool:
    """Whether a line is like `1,2,3,4,Black,White`, which is both a header and the row 1234=1,1."""
    if not table or not (table.names_guess and table.names_marks) or table.delimiter == " ":
        return False
    return len(table.guess) > 1 and len(re.findall("[0-9]", text)) in (0, len(table.guess))


def _folded(line: str) -> str:
    """A line folded, with the empty cells that it starts with, and whole numbers written out."""

    def in_full(number: re.Match[str]) -> str:
        has_every_digit = len(number[2]) == int(number[3])  # as 1.122E+03 has
        return number[1] + number[2] if has_every_digit else number[0]

    return "\t" * (len(line) - len(line.lstrip("\t"))) + _EXPONENT.sub(in_full, fold(line))


def _row_under(rules: Rules, table: Table | None, above: list[str], text: str) -> Row:
    """Read a line by the columns of its table, or else as a row that stands alone.

    Two bare numbers are in the order of the nearest line `above` that names the marks.
    """
    if table:
        cells = table.row(rules, text)
        if cells and table.names_marks:
            return read_row(rules, cells)
        text = cells or table.without_number(text)
    guess, written = read_row(rules, "" if DATE_OR_TIME.fullmatch(text) else text)
    orders = (puts_near_first(rules, line) for line in reversed(above))
    if written.bare and next((order for order in orders if order is not None), False):
        written = written._replace(score=Score(*written.score[::-1]))
    return Row(guess, written)


@contextmanager
def _naming(place: str, line: str) -> Iterator[None]:
    """Have a refusal say where the row is, and repeat its line if one is given."""
    try:
        yield
    except (InvalidCode, InvalidScore) as refusal:
        shown = "".join(" " if is_control(char) else char for char in line[:_QUOTED])
        more = "..." if len(line) > _QUOTED else ""
        quote = f' The line is "{shown}{more}".' if line else ""
        raise type(refusal)(f"{place}: {refusal}{quote}") from refusal
