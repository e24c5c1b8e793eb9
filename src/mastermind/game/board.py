"""What a codebreaker knows, and the port through which a program plays."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from mastermind.game.drafts import appended, replaced
from mastermind.game.errors import InvalidCode
from mastermind.game.rules import BLANK, Rules
from mastermind.game.scoring import Score, check_score, score


class Turn(NamedTuple):
    """One row: a guess and its score."""

    guess: str
    score: Score


class Peg(NamedTuple):
    """A revealed peg. Its `position` counts from 0, and it was revealed after `row` rows."""

    position: int
    symbol: str
    row: int


@dataclass(frozen=True, slots=True)
class Board:
    """The rules, the rows and the revealed pegs so far. It never holds the secret."""

    rules: Rules
    turns: tuple[Turn, ...] = ()
    revealed: tuple[Peg, ...] = ()

    @property
    def solved(self) -> bool:
        return bool(self.turns) and self.turns[-1].score.exact == self.rules.pegs

    @property
    def is_blank(self) -> bool:
        """Whether nothing is known but the rules, so that all positions and symbols are alike."""
        return not self.turns and not self.revealed

    def add(
        self,
        guess: str,
        result: tuple[int, int] | None = None,
        *,
        score: tuple[int, int] | None = None,
    ) -> "Board":
        """This board with one more row. Its `score` can also be given as `result`."""
        given = score or result
        if given is None or (score and result):
            raise TypeError("add() takes one of score and result")
        turn = Turn(self.rules.check(guess), check_score(self.rules, Score(*given)))
        return Board(self.rules, appended(self.turns, turn), self.revealed)

    def regrade(self, row: int, result: Score) -> "Board":
        """This board with another score in a row, counted from 1."""
        turn = Turn(self.turns[row - 1].guess, check_score(self.rules, result))
        return Board(self.rules, replaced(self.turns, row - 1, turn), self.revealed)

    def reveal(self, position: int, symbol: str) -> "Board":
        """This board with one more peg known, at a position counted from 0."""
        if position not in range(self.rules.pegs):
            raise InvalidCode(f"A position counts from 0 to {self.rules.pegs - 1}, not {position}.")
        if symbol not in list(self.rules.alphabet):
            raise InvalidCode(f"A peg is one symbol from {self.rules.span}, not {symbol!r}.")
        peg = Peg(position, symbol, len(self.turns))
        return Board(self.rules, self.turns, (*self.revealed, peg))

    def only(self, rows: Iterable[int]) -> "Board":
        """A board of just these rows, counted from 1, and every revealed peg."""
        kept = list(rows)
        pegs = (peg._replace(row=sum(row <= peg.row for row in kept)) for peg in self.revealed)
        return Board(self.rules, tuple(self.turns[row - 1] for row in kept), tuple(pegs))

    def upto(self, rows: int) -> "Board":
        """What was known when the guess after so many rows was made."""
        turns = self.turns[:rows]
        pegs = tuple(peg for peg in self.revealed if peg.row <= len(turns))
        return Board(self.rules, turns, pegs)

    @property
    def rows(self) -> range:
        return range(1, len(self.turns) + 1)

    def fits(self, code: str) -> bool:
        """Whether `code` could still be the secret."""
        if BLANK in code or (code.startswith("0") and not self.rules.leading_zero):
            return False
        return not self.pegs_against(code) and all(
            score(code, turn.guess) == turn.score for turn in self.turns
        )

    def pegs_against(self, code: str) -> list[Peg]:
        """The revealed pegs that `code` lacks."""
        return [peg for peg in self.revealed if code[peg.position] != peg.symbol]

    def rows_against(self, code: str) -> list[int]:
        """The rows, counted from 1, that `code` would have scored differently."""
        rows = enumerate(self.turns, 1)
        return [row for row, turn in rows if score(code, turn.guess) != turn.score]

    def row_of(self, guess: str) -> int | None:
        """The first row, counted from 1, in which `guess` was played."""
        return next((row for row, turn in enumerate(self.turns, 1) if turn.guess == guess), None)


Solver: TypeAlias = Callable[[Board], str]
