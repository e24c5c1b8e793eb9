"""A deduction is something that follows from the rows for certain, with the rows that prove it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from mastermind.coach.proofs import needed_rows
from mastermind.engine.position import Position, shared_position
from mastermind.engine.remaining import Remaining
from mastermind.game.board import Board
from mastermind.game.errors import NoCodeFits
from mastermind.game.wording import count, listing, rows_named


@dataclass(frozen=True, slots=True)
class Deduction:
    """States that from `fewest` to `most` pegs of the code are among `symbols`.

    With a `position`, counted from 0, that is said of that one peg.
    """

    symbols: str
    fewest: int
    most: int
    position: int | None = None
    rows: tuple[int, ...] = ()
    claim: str = ""

    @property
    def sentence(self) -> str:
        if not self.rows:
            return f"The rules show that {self.claim}."
        ending = "s" if len(self.rows) == 1 else ""
        return f"{rows_named(self.rows).capitalize()} show{ending} that {self.claim}."


def deduce(board: Board) -> Deduction:
    """Return the most useful certain fact, preferring one that the last row brought."""
    current = shared_position(board)
    if not current.count:
        raise NoCodeFits

    @cache
    def facts(rows: tuple[int, ...]) -> list[Deduction]:
        position = current if len(rows) == len(board.turns) else Position(board.only(rows))
        return list(_facts(position.remaining))

    every = tuple(board.rows)
    known = [fact for fact in facts(every) if fact not in facts(())]
    if not known:
        return _from_the_last_row(board, current.count)
    fact = next((fact for fact in known if fact not in facts(every[:-1])), known[0])
    rows = tuple(needed_rows(every, lambda some: fact in facts(tuple(some))))
    if fact.most == 0:  # name everything that these rows rule out in the same way
        alike = (each for each in facts(rows) if (each.most, each.position) == (0, fact.position))
        symbols = "".join(each.symbols for each in alike)
        place = (
            "the code has no" if fact.position is None else f"position {fact.position + 1} is not"
        )
        fact = replace(fact, symbols=symbols, claim=f"{place} {listing(symbols, 'or')}")
    return replace(fact, rows=rows)


def _facts(left: Remaining) -> Iterator[Deduction]:
    """Yield everything that is certain about single symbols, most useful first."""
    symbols, copies, pegs = left.symbols(), left.copies(), left.rules.pegs
    for position, possible in enumerate(symbols):
        if len(possible) == 1:
            yield Deduction(
                possible, 1, 1, position, claim=f"position {position + 1} must be {possible}"
            )
    for symbol, (_, most) in copies.items():
        if most == 0:
            yield Deduction(symbol, 0, 0)
    for symbol, (fewest, _) in copies.items():
        for times in range(fewest, 0, -1):
            often = f" at least {times} times" if times > 1 else ""
            yield Deduction(symbol, times, pegs, claim=f"{symbol} is in the code{often}")
    for position, possible in enumerate(symbols):
        for symbol in left.rules.alphabet:
            if symbol not in possible:
                yield Deduction(symbol, 0, 0, position)


def _from_the_last_row(board: Board, codes: int) -> Deduction:
    """Restate the last score in words, for when nothing is certain about any one symbol."""
    rules = board.rules
    if not board.turns:
        claim = f"any of {count(codes, 'code')} could be the secret; a first guess will narrow that"
        return Deduction(rules.alphabet, rules.pegs, rules.pegs, claim=claim)
    guess, score = board.turns[-1]
    symbols, hits = "".join(sorted(set(guess))), sum(score)
    amount, most = ("at least", rules.pegs) if rules.repeats else ("exactly", hits)
    claim = f"the code has {amount} {count(hits, 'peg')} from {listing(symbols)}"
    return Deduction(symbols, hits, most, rows=(len(board.turns),), claim=claim)
