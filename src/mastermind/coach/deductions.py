"""A deduction is something that follows from the rows for certain, with the rows that prove it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from mastermind.coach.proofs import needed_rows
from mastermind.engine.budget import Budget, OverBudget
from mastermind.engine.position import shared_position
from mastermind.engine.remaining import Remaining
from mastermind.game.board import Board
from mastermind.game.errors import NoCodeFits
from mastermind.game.rules import Rules
from mastermind.game.wording import count, listing, rows_named

PROOF_WORK = 600_000_000  # for leaving out the rows that a proof does not need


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
    """Return the most useful certain fact, preferring one that the last row brought.

    Past the budget the fact is as certain, but it may cite more rows than it needs.
    """
    current = shared_position(board)
    if not current.count:
        raise NoCodeFits

    every, budget = tuple(board.rows), Budget(PROOF_WORK)
    proofs = [every]

    @cache
    def facts(rows: tuple[int, ...]) -> list[Deduction]:
        if not rows:
            return _facts_of_rules(board.rules)
        return list(
            _facts(current.remaining if rows == every else budget.count(board.only(rows), 1))
        )

    def proves(rows: list[int]) -> bool:
        try:
            if fact not in facts(tuple(rows)):
                return False
        except OverBudget:
            return False
        proofs.append(tuple(rows))
        return True

    known = [fact for fact in facts(every) if fact not in facts(())]
    if not known:
        return _from_the_last_row(board, current.count)
    fact = next((fact for fact in known if fact not in facts(every[:-1])), known[0])
    budget.left -= current.remaining.work
    proves(needed_rows(every, proves))
    rows = min(reversed(proofs), key=len)
    if fact.most == 0:  # name everything that these rows rule out in the same way
        alike = (each for each in facts(rows) if (each.most, each.position) == (0, fact.position))
        symbols = "".join(each.symbols for each in alike)
        place = (
            "the code has no" if fact.position is None else f"position {fact.position + 1} is not"
        )
        fact = replace(fact, symbols=symbols, claim=f"{place} {listing(symbols, 'or')}")
    return replace(fact, rows=rows)


@lru_cache(maxsize=64)
def _facts_of_rules(rules: Rules) -> list[Deduction]:
    return list(_facts(shared_position(Board(rules)).remaining))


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
