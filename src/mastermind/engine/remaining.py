"""The codes that fit a board are counted, sampled and partitioned here without being listed.

Half codes are grouped by their bag (see `halves`) and by their exact hits in every row. Either
every pairing of a left and a right group fits the board or none does, so the codes left are a list
of pairs of groups. A revealed peg, or the rule against a leading zero, only rules out half codes,
before they are grouped.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.codes import (
    FIRST_KEY,
    SCORES,
    Codes,
    Indices,
    Ints,
    decode,
    encode,
    key_count,
)
from mastermind.engine.halves import Half, halves
from mastermind.game.board import Board, Peg
from mastermind.game.scoring import Score

SMALL_BLOCK = 2000  # pairs of groups; for fewer, a call of NumPy costs more than its work
# The work of each step, in units of about a nanosecond. Budgets add it up, and never read a clock.
WORK_PER_BOARD = 300_000
WORK_PER_ROW = 50_000
WORK_PER_HALF_CODE = 15
WORK_PER_TRIED_PAIR = 3
WORK_PER_PAIR = 30


@dataclass(frozen=True, slots=True)
class Groups:
    """Groups the half codes of one side that the rows so far cannot tell apart.

    Group `g` is the half codes `members[starts[g]:][:sizes[g]]`. The groups are sorted by their
    `signatures`, which `_groups` explains.
    """

    half: Half
    members: Indices
    starts: Indices
    sizes: Indices
    signatures: Indices
    bags: Indices

    @classmethod
    def of(cls, half: Half, members: Indices, signatures: Indices) -> "Groups":
        labels = signatures.astype(np.int64) * len(half.codes) + half.bags[members]
        order = np.argsort(labels, kind="stable")
        members, labels = members[order], labels[order]
        starts = np.flatnonzero(np.diff(labels, prepend=-1))
        sizes = np.diff(starts, append=len(members))
        return cls(
            half, members, starts, sizes, signatures[order][starts], half.bags[members[starts]]
        )

    def codes(self, groups: NDArray[np.int32], places: Ints) -> Codes:
        found: Codes = self.half.codes[self.members[self.starts[groups] + places]]
        return found

    def used(self, groups: NDArray[np.int32]) -> Codes:
        """List the half codes in these groups."""
        chosen = np.zeros(len(self.sizes), bool)
        chosen[groups] = True
        found: Codes = self.half.codes[self.members[np.repeat(chosen, self.sizes)]]
        return found

    def by_exact(self, guess: Codes) -> NDArray[np.float64]:
        """Count, for each group, the half codes on which `guess` has 0, 1, 2... exact hits."""
        width = self.half.codes.shape[1] + 1
        groups = np.repeat(np.arange(len(self.sizes)), self.sizes)
        cells = groups * width + self.half.exact(guess, self.members)
        return (
            np.bincount(cells, minlength=len(self.sizes) * width).reshape(-1, width).astype(float)
        )


class Remaining:
    """Holds the codes that fit a board, however many they are. `count` is exact.

    `work` is what finding them took, and `query_work` is what `parts` or `symbols` takes.
    """

    def __init__(self, board: Board) -> None:
        rules = self.rules = board.rules
        tables = self._halves = halves(rules.pegs, rules.colors, rules.repeats)
        self.work = WORK_PER_BOARD
        turns = list(dict.fromkeys(board.turns))  # a repeated row says nothing new
        guesses = encode(rules, (turn.guess for turn in turns))
        self._bags = tables.counts.max(axis=0) <= (rules.pegs if rules.repeats else 1)
        for guess, turn in zip(guesses, turns, strict=True):
            self._bags &= tables.hits(guess) == sum(turn.score)
            self.work += WORK_PER_ROW + len(self._bags)
            if not self._bags.any():
                break
        fit = self._fitting_bags()
        hit = [at for at, turn in enumerate(turns) if any(turn.score)]  # bags settle the others
        exacts = [turns[at].score.exact for at in hit]
        self._left, self._right = self._groups(fit, guesses[hit], exacts, board.revealed)
        self._lefts, self._rights = self._pairs(fit)
        sizes = self._left.sizes.take(self._lefts) * self._right.sizes.take(self._rights)
        self._ends = np.cumsum(sizes, dtype=np.int64)
        self.count = int(self._ends[-1]) if len(self._ends) else 0
        half_codes = len(self._left.members) + len(self._right.members)
        listing = WORK_PER_PAIR * len(self._ends) + 4 * WORK_PER_HALF_CODE * half_codes
        self.work += listing
        self.query_work = WORK_PER_BOARD + 2 * listing

    def codes(self) -> Codes:
        """List all the codes, in order. The caller must know that they are few enough."""
        codes = self._at(np.arange(self.count))
        return codes[np.lexsort(codes.T[::-1])]

    def texts(self) -> list[str]:
        return [decode(self.rules, code) for code in self.codes()]

    def sample(self, size: int, random: np.random.PCG64) -> Codes:
        """Draw codes uniformly and independently, so one may come twice."""
        return self._at(np.sort(random.random_raw(size) % np.uint64(self.count)).astype(np.int64))

    def lowest(self) -> str:
        first_left = self._left.members[self._left.starts][self._lefts]
        first_right = self._right.members[self._right.starts][self._rights]
        pair = np.argmin(first_left.astype(np.int64) * len(self._right.half.codes) + first_right)
        return decode(self.rules, self._at(np.array([self._ends[pair - 1] if pair else 0]))[0])

    def symbols(self) -> list[str]:
        """Return, for each position, the symbols that some remaining code has there."""
        columns = [*self._left.used(self._lefts).T, *self._right.used(self._rights).T]
        return [decode(self.rules, np.unique(column)) for column in columns]

    def copies(self) -> dict[str, tuple[int, int]]:
        """Return, for each symbol, the fewest and the most times that a remaining code has it."""
        present = np.zeros(len(self._bags), bool)
        present[self._whole_bags()] = True
        counts = self._halves.counts[:, present]
        spans = zip(counts.min(axis=1).tolist(), counts.max(axis=1).tolist(), strict=True)
        return dict(zip(self.rules.alphabet, spans, strict=True))

    def parts(self, guess: str) -> dict[Score, int]:
        """Count the codes that would be left after each score that `guess` can get."""
        code = encode(self.rules, [guess])[0]
        lefts, rights = self._left.by_exact(code), self._right.by_exact(code)
        hits = self._halves.hits(code)[self._whole_bags()]
        sizes = np.zeros(key_count(self.rules.pegs), np.int64)
        for total in np.flatnonzero(np.bincount(hits)):
            pairs = np.flatnonzero(hits == total)
            # Whole numbers below 2**53, so the floating-point product is exact.
            table = lefts.take(self._lefts[pairs], 0).T @ rights.take(self._rights[pairs], 0)
            for left, right in zip(*np.nonzero(table), strict=True):
                sizes[FIRST_KEY[total] + left + right] += int(table[left, right])
        return {SCORES[key]: size for key, size in enumerate(sizes.tolist()) if size}

    def _whole_bags(self) -> NDArray[np.int32]:
        return self._halves.joined[self._left.bags[self._lefts], self._right.bags[self._rights]]

    def _at(self, ranks: Ints) -> Codes:
        """Return the codes at these places, counting through the pairs of groups in turn."""
        pairs = np.searchsorted(self._ends, ranks, side="right")
        lefts, rights = self._lefts[pairs], self._rights[pairs]
        across = self._right.sizes[rights]
        row, column = np.divmod(
            ranks - self._ends[pairs] + self._left.sizes[lefts] * across, across
        )
        both = [self._left.codes(lefts, row), self._right.codes(rights, column)]
        return np.ascontiguousarray(np.hstack(both))

    def _fitting_bags(self) -> NDArray[np.bool_]:
        """Tell, for each left and each right bag, whether together they give every row's hits."""
        tables = self._halves
        fit: NDArray[np.bool_] = np.zeros(tables.joined.shape, bool)
        most = (tables.counts * self._bags).max(axis=1)
        lefts = np.flatnonzero((tables.left.counts <= most[:, None]).all(axis=0))
        for start in range(0, len(lefts), 64):  # few enough to stay in the cache
            some = lefts[start : start + 64]
            fit[some] = self._bags.take(tables.joined[some])
        self.work += fit.size // 2 + WORK_PER_TRIED_PAIR * len(lefts) * len(fit[0])
        return fit

    def _groups(
        self, fit: NDArray[np.bool_], guesses: Codes, exacts: list[int], revealed: tuple[Peg, ...]
    ) -> tuple[Groups, Groups]:
        """Group the left and the right half codes that can be part of a code that fits.

        A *signature* numbers the exact hits that a left half has in each row, or that a right half
        lacks. So two halves have equal signatures when their exact hits add up in every row.
        """
        left, right = self._halves.left, self._halves.right
        lefts = np.flatnonzero(np.take(fit.any(axis=1), left.bags))
        rights = np.flatnonzero(np.take(fit.any(axis=0), right.bags))
        if not self.rules.leading_zero:
            lefts = left.having(0, 0, lefts, has=False)
            rights = right.having(0, 0, rights, has=False)
        for peg in revealed:
            self.work += WORK_PER_HALF_CODE * max(len(lefts), len(rights))
            color = self.rules.alphabet.index(peg.symbol)
            lefts = left.having(peg.position, color, lefts)
            rights = right.having(peg.position, color, rights)
        has, lacks = np.zeros(len(lefts), np.intp), np.zeros(len(rights), np.intp)
        signatures = 1
        for guess, exact in zip(guesses, exacts, strict=True):
            if not len(lefts):
                break
            cells = signatures * 8
            self.work += WORK_PER_ROW + WORK_PER_HALF_CODE * (len(lefts) + len(rights)) + cells
            has = has * 8 + left.exact(guess, lefts)
            # A half has at most 5 pegs, so 7 matches nothing. Below 0, a byte wraps to more.
            lacks = lacks * 8 + np.minimum(np.uint8(exact) - right.exact(guess, rights), 7)
            occurs = np.zeros((2, cells), bool)
            occurs[0][has] = occurs[1][lacks] = True
            shared = np.flatnonzero(occurs[0] & occurs[1])
            signatures = len(shared)
            number = np.full(cells, -1, np.intp)
            number[shared] = np.arange(signatures)
            lefts, has = _numbered(lefts, number.take(has))
            rights, lacks = _numbered(rights, number.take(lacks))
        if not len(lefts):
            rights = lacks = lefts
        return Groups.of(left, lefts, has), Groups.of(right, rights, lacks)

    def _pairs(self, fit: NDArray[np.bool_]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Pair the left and right groups that have equal signatures, and whose bags fit together.

        The groups of one signature make a *block*. Each run of small blocks is paired in one go.
        """
        left, right = self._left, self._right
        signatures = np.arange(left.signatures.max(initial=-1) + 2)
        tops, firsts = (np.searchsorted(side.signatures, signatures) for side in (left, right))
        widths = np.diff(firsts)
        areas = np.diff(tops) * widths
        found = [(np.zeros(0, np.int32), np.zeros(0, np.int32))]

        def pair_small_blocks(top: int, bottom: int) -> None:
            if top == bottom:
                return
            blocks = left.signatures[top:bottom]
            across = widths[blocks]
            rows = np.repeat(np.arange(top, bottom), across)
            columns = np.repeat(firsts[blocks] + across - np.cumsum(across), across)
            columns += np.arange(len(columns))
            kept = np.flatnonzero(fit[left.bags.take(rows), right.bags.take(columns)])
            found.append((rows.take(kept).astype(np.int32), columns.take(kept).astype(np.int32)))
            self.work += WORK_PER_ROW + WORK_PER_PAIR * len(rows)

        done = 0
        for large in np.flatnonzero(areas > SMALL_BLOCK).tolist():
            top, bottom = tops[large : large + 2].tolist()
            first, last = firsts[large : large + 2].tolist()
            pair_small_blocks(done, top)
            block = fit[left.bags[top:bottom]].take(right.bags[first:last], axis=1)
            rows, columns = np.divmod(np.flatnonzero(block).astype(np.int32), last - first)
            found.append((rows + top, columns + first))
            self.work += WORK_PER_ROW + WORK_PER_TRIED_PAIR * block.size
            done = bottom
        pair_small_blocks(done, len(left.sizes))
        lefts, rights = zip(*found, strict=True)
        return np.concatenate(lefts), np.concatenate(rights)


def _numbered(members: Indices, signatures: Indices) -> tuple[Indices, Indices]:
    """Drop the half codes whose signature is -1, since no other half completes them."""
    kept = np.flatnonzero(signatures >= 0)
    return members.take(kept), signatures.take(kept)
