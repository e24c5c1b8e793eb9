"""A transcript: a row to a line, as it is typed, pasted or saved by a spreadsheet."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from mastermind.game.board import Turn
from mastermind.game.errors import IllegalMove, InvalidCode, InvalidScore
from mastermind.game.notation.headers import (
    DATE_OR_TIME,
    is_header,
    looks_like_a_row,
    puts_near_first,
)
from mastermind.game.notation.rows import Row, read_row
from mastermind.game.notation.scores import Mark
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.game.tokens import MAX_TEXT, WORD, fold

MAX_ROWS = 100
MAX_TITLES = 20


@dataclass(slots=True)
class Transcript:
    """The rows of some lines, and the lines above them that were `skipped` as a title or header."""

    rules: Rules
    rows: list[Row] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    @property
    def b(self) -> Mark | None:
        """What the rows show a lone B to mean. It is None if none does, or if they disagree."""
        shown = {row.written.shows_b for row in self.rows} - {None}
        return shown.pop() if len(shown) == 1 else None

    def turns(self, b: Mark | None = None) -> tuple[Turn, ...]:
        """The rows with their scores checked. `b` is what B means, if the player has said."""
        turns, b = [], b or self.b
        swapped = bool(self.skipped) and puts_near_first(self.rules, self.skipped[-1])
        for number, (guess, written) in enumerate(self.rows, 1):
            if swapped and written.bare:
                written = written._replace(score=Score(written.score.near, written.score.exact))
            with _naming(f"Row {number}"):
                turns.append(Turn(guess, written.settle(self.rules, b)))
        return tuple(turns)


def check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise IllegalMove(f"The coach takes a board of at most {MAX_ROWS} rows.")


def read_transcript(rules: Rules, lines: Iterable[str], titled: bool = True) -> Transcript:
    """Read a row from each line that has a word. If `titled`, other lines may stand above them."""
    transcript, first_refusal = Transcript(rules), None
    rows, skipped = transcript.rows, transcript.skipped
    for number, line in enumerate(lines, 1):
        if not WORD.search(text := fold(line)):
            continue
        check_length(len(rows) + 1)
        place = f"Row {len(rows) + 1}, on line {number}" if skipped else f"Row {len(rows) + 1}"
        try:
            with _naming(place):
                rows.append(read_row(rules, "" if DATE_OR_TIME.fullmatch(text) else text))
        except (InvalidCode, InvalidScore) as refusal:
            may_be_title = titled and not rows and len(skipped) < MAX_TITLES
            if not may_be_title or len(line) > MAX_TEXT or looks_like_a_row(rules, text):
                raise
            first_refusal = first_refusal or refusal
            skipped.append(line.strip("\ufeff \t\r\n"))
    if first_refusal and not rows and not is_header(rules, skipped[-1]):
        raise first_refusal  # a title needs something under it
    return transcript


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except (InvalidCode, InvalidScore) as refusal:
        raise type(refusal)(f"{place}: {refusal}") from refusal
