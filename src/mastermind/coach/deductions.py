"""A deduction is something that is certain, with the rows and revealed pegs that prove it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from mastermind.coach.proofs import needed_rows
from mastermind.engine.budget import Budget, OverBudget
from mastermind.engine.position import shared_position
from mastermind.engine.remaining import Remaining
from mastermind.game.board import Board, Peg
from mastermind.game.errors import NoCodeFits
from mastermind.game.rules import BLANK, Rules
from mastermind.game.wording import count, listing, named, rows_named

PROOF_WORK = 600_000_000  # for leaving out the rows that a proof does not need
RULE_WORK = 150_000_000  # for finding that it does not need the rule against a leading zero


@dataclass(frozen=True, slots=True)
class Deduction:
    """States that from `fewest` to `most` pegs of the code are among `symbols`.

    With a `position`, counted from 0, that is said of that one peg. It follows from the `rows` and
    the revealed `pegs` together, and if `by_zero_rule` from the rule against a leading zero too.
    It `is_new` unless it only restates the rules, a score or what was revealed.
    """

    symbols: str
    fewest: int
    most: int
    position: int | None = None
    rows: tuple[int, ...] = ()
    claim: str = ""
    pegs: tuple[Peg, ...] = ()
    is_new: bool = True
    by_zero_rule: bool = False

    @property
    def sentence(self) -> str:
        grounds = [rows_named(self.rows)] if self.rows else []
        if self.pegs:
            grounds.append("the revealed peg" if len(self.pegs) == 1 else "the revealed pegs")
        if self.by_zero_rule:
            grounds.append("the rule against a leading zero")
        subject = listing(grounds or ["the rules"]).capitalize()
        ending = "s" if len(self.rows) + len(self.pegs) + self.by_zero_rule == 1 else ""
        return f"{subject} show{ending} that {self.claim}."


def uncertain_positions(board: Board) -> list[int]:
    """List the positions, counted from 0, whose symbol the rows and revealed pegs leave open."""
    symbols = shared_position(board).remaining.symbols()
    return [position for position, possible in enumerate(symbols) if len(possible) > 1]


def deduce(board: Board) -> Deduction:
    """Return the most useful certain fact, preferring one that the latest row or peg brought.

    Past the budget the fact is as certain, but it may cite more rows and pegs than it needs.
    """
    current = shared_position(board)
    if not current.count:
        raise NoCodeFits

    rules, clues = board.rules, _Clues(board)
    every, budget = clues.every, Budget(PROOF_WORK)
    proofs = [every]

    @cache
    def facts(some: tuple[int, ...]) -> list[Deduction]:
        if some == every:
            return list(_facts(rules, current.remaining))
        part = clues.board(some)
        if not part.turns:
            return _facts_without_rows(part)
        return list(_facts(rules, budget.count(part, 1)))

    def proves(some: list[int]) -> bool:
        try:
            if not clues.rows(some) or fact not in facts(tuple(some)):
                return False
        except OverBudget:
            return False
        proofs.append(tuple(some))
        return True

    given = _facts_without_rows(board.only([]))
    known = [fact for fact in facts(every) if fact not in given] if board.turns else []
    if not known:
        return _from_the_last_row(board) or _from_the_count(board, clues.pegs(every), current.count)
    fact = next((fact for fact in known if fact not in facts(every[:-1])), known[0])
    budget.left -= current.remaining.work
    proves(needed_rows(every, proves))
    proof = min(reversed(proofs), key=len)
    stated = [fact]
    if fact.most == 0:  # name everything that this proof rules out in the same way
        stated = [each for each in facts(proof) if (each.most, each.position) == (0, fact.position)]
        symbols = "".join(each.symbols for each in stated)
        place = (
            "the code has no" if fact.position is None else f"position {fact.position + 1} is not"
        )
        fact = replace(fact, symbols=symbols, claim=f"{place} {named(rules, symbols, 'or')}")
    by_zero_rule = _needs_zero_rule(clues.board(proof), stated)
    return replace(fact, rows=clues.rows(proof), pegs=clues.pegs(proof), by_zero_rule=by_zero_rule)


def _needs_zero_rule(board: Board, facts: Sequence[Deduction]) -> bool:
    """Whether these facts of a board would fail if a code could start with 0.

    Past the budget the rule is cited, which is never wrong.
    """
    if board.rules.leading_zero:
        return False
    usual = replace(board, rules=replace(board.rules, leading_zero=True))
    try:
        return not set(facts) <= set(_facts(usual.rules, Budget(RULE_WORK).count(usual, 1)))
    except OverBudget:
        return True


class _Clues:
    """Numbers the rows and the revealed pegs of a board, in the order in which they came."""

    def __init__(self, board: Board) -> None:
        self._board = board
        pegs = {peg.position: peg for peg in reversed(board.revealed)}  # each as first revealed
        self._clues: list[int | Peg] = [*board.rows, *reversed(pegs.values())]
        self._clues.sort(key=lambda clue: clue.row if isinstance(clue, Peg) else clue)
        self.every = tuple(range(len(self._clues)))

    def rows(self, some: Sequence[int]) -> tuple[int, ...]:
        return tuple(clue for at in some if isinstance(clue := self._clues[at], int))

    def pegs(self, some: Sequence[int]) -> tuple[Peg, ...]:
        return tuple(clue for at in some if isinstance(clue := self._clues[at], Peg))

    def board(self, some: Sequence[int]) -> Board:
        return replace(self._board, revealed=self.pegs(some)).only(self.rows(some))


@lru_cache(maxsize=64)
def _facts_without_rows(board: Board) -> list[Deduction]:
    """List what the rules and the revealed pegs of a board with no rows make certain."""
    return list(_facts(board.rules, shared_position(board).remaining))


def _facts(rules: Rules, left: Remaining) -> Iterator[Deduction]:
    """Yield everything that is certain about single symbols, most useful first."""
    symbols, copies, pegs = left.symbols(), left.copies(), rules.pegs
    for position, possible in enumerate(symbols):
        if len(possible) == 1:
            claim = f"position {position + 1} must be {rules.spell(possible)}"
            yield Deduction(possible, 1, 1, position, claim=claim)
    for symbol, (_, most) in copies.items():
        if most == 0:
            yield Deduction(symbol, 0, 0)
    for symbol, (fewest, _) in copies.items():
        for times in range(fewest, 0, -1):
            often = f" at least {times} times" if times > 1 else ""
            claim = f"{rules.spell(symbol)} is in the code{often}"
            yield Deduction(symbol, times, pegs, claim=claim)
    for position, possible in enumerate(symbols):
        for symbol in rules.alphabet:
            if symbol not in possible:
                yield Deduction(symbol, 0, 0, position)


def _from_the_last_row(board: Board) -> Deduction | None:
    """Restate the last score in words, unless there is none or the revealed pegs account for it."""
    if not board.turns:
        return None
    rules, (guess, score) = board.rules, board.turns[-1]
    symbols, hits = "".join(sorted(set(guess) - {BLANK})), sum(score)
    shown = {peg.position for peg in board.revealed if peg.symbol in symbols}
    if not symbols or (board.revealed and len(shown) >= hits):
        return None
    amount, most = ("at least", rules.pegs) if rules.repeats else ("exactly", hits)
    claim = f"the code has {amount} {count(hits, 'peg')} from {named(rules, symbols)}"
    return Deduction(symbols, hits, most, rows=(len(board.turns),), claim=claim, is_new=False)


def _from_the_count(board: Board, pegs: tuple[Peg, ...], codes: int) -> Deduction:
    """Say how many codes are left, for when there is nothing else to say."""
    rules = board.rules
    narrow = "another guess" if board.turns else "a first guess"
    claim = f"any of {count(codes, 'code')} could be the secret; {narrow} will narrow that"
    if codes == 1:
        claim = "only one code could be the secret"
    rows = tuple(board.rows)
    return Deduction(rules.alphabet, rules.pegs, rules.pegs, None, rows, claim, pegs, is_new=False)
