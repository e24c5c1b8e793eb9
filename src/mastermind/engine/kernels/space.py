"""A board's codes, laid out for the kernels."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from mastermind.engine.codes import Codes, Ints, features, key_count
from mastermind.engine.kernels import greedy, symmetry
from mastermind.engine.kernels.buffers import Guesses, Scratch, Table
from mastermind.engine.kernels.lanes import LANES
from mastermind.engine.kernels.partition import fill_masks, pack
from mastermind.engine.metrics import Metric
from mastermind.engine.space import Members, Space
from mastermind.engine.threads import in_parallel, thread_count
from mastermind.engine.tree import Rows
from mastermind.game.rules import Rules

SYMMETRY_PAYS_FROM = 400  # candidates; with fewer, finding the distinct guesses costs more


def table_of(codes: Codes, colors: int) -> Table:
    pegs = codes.shape[1]
    table = Table(
        features(codes, colors), np.zeros((len(codes), 4), np.int64), pegs, colors, key_count(pegs)
    )
    fill_masks(table.features, pegs * colors, table.masks)
    return table


def packed(table: Table, members: Members) -> Guesses:
    planes = Guesses.room(table, len(members)).planes
    pack(table, members, planes)
    return Guesses(planes, members)


def costs(rules: Rules, guesses: Codes, candidates: Codes, metric: Metric) -> Ints:
    """The cost of each guess, on all cores. The candidates are distinct."""
    table = table_of(candidates, rules.colors)
    members = np.arange(len(candidates), dtype=np.int32)

    def share(start: int) -> Ints:
        some = guesses[start : start + size]
        sliced = packed(table_of(some, rules.colors), np.arange(len(some), dtype=np.int32))
        out = np.empty(len(some), np.int64)
        greedy.all_costs(table, metric, sliced, members, Scratch.new(), out)
        return out

    size = -(-len(guesses) // (thread_count() * LANES)) * LANES
    return np.concatenate(in_parallel(share, range(0, len(guesses), size)))


class CompiledSpace(Space):
    PAIRS_A_MOVE = 2_000_000_000
    PAIRS_A_GUESS = 400

    @cached_property
    def table(self) -> Table:
        return table_of(self.codes, self.rules.colors)

    @cached_property
    def every(self) -> Guesses:
        return packed(self.table, np.arange(len(self.codes), dtype=np.int32))

    def moves(self, played: Sequence[int]) -> symmetry.Moves:
        """The symmetries that these guesses leave."""
        moves = symmetry.first_moves(self.rules.pegs, self.rules.colors)
        for guess in played:
            out = np.empty_like(moves)
            moves = out[: symmetry.narrow(self.table, moves, int(guess), out)]
        return moves

    def distinct(self, members: Members, played: Sequence[int]) -> Members:
        out = np.empty(len(self.codes), np.int32)
        moves = self.moves(played)
        return out[: symmetry.distinct(self.table, moves, members, self.rules.repeats, out)]

    def costs(self, members: Members, metric: Metric) -> Ints:
        out = np.empty(len(self.codes), np.int64)
        greedy.all_costs(self.table, metric, self.every, members, Scratch.new(), out)
        return out

    def choose(
        self,
        members: Members,
        metric: Metric,
        played: Sequence[int],
        scratch: Scratch | None = None,
    ) -> int:
        own, every = members, self.every
        if len(members) >= SYMMETRY_PAYS_FROM:
            worth_trying = self.distinct(members, played)
            if len(worth_trying) < len(self.codes):
                own = members[np.isin(members, worth_trying, kind="table")]
                every = packed(self.table, worth_trying)
        sliced = packed(self.table, own)
        return greedy.choose(self.table, metric, sliced, every, members, scratch or Scratch.new())

    def grow(
        self, members: Members, metric: Metric | None, scratch: Scratch, first: int | None
    ) -> Rows:
        """The whole tree below `members`. With no metric, it plays the lowest code that fits."""
        size = len(members)
        nodes = np.empty((2 * size, 4), np.int32)  # a node either wins or splits
        written = greedy.grow(
            self.table,
            metric or Metric(np.zeros(0, np.int64), 0),
            Guesses.room(self.table, size if metric else 0)._replace(members=members.copy()),
            self.every if metric else Guesses.room(self.table, 0),
            members.copy(),
            scratch,
            np.empty(self.table.keys + 2, np.int64),
            nodes,
            np.empty((size, 4), np.int64),
            -1 if first is None else first,
        )
        return nodes[:written]
