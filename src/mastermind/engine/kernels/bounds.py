"""The exact search prunes with these lower bounds on the total guesses that a set takes.

With `s` possible scores, one guess wins at once, at most `s - 1` more win at the second guess, and
the rest take three or more. So a set of `m` takes at least `2m - 1 + max(0, m - s)`. A guess costs
one for each candidate, plus that for each of its parts but the winning one.
"""

from mastermind.engine.kernels.buffers import COUNTS, NUMBER, Guesses, Probes, Scratch, Table
from mastermind.engine.kernels.jit import inline, subroutine
from mastermind.engine.kernels.lanes import bit_length, fill, load, store
from mastermind.engine.kernels.partition import (
    PART_BITS,
    count_bits,
    count_empty,
    key_of,
    partition,
)
from mastermind.engine.kernels.sliced import add_excess, smallest
from mastermind.engine.space import Members

UNSOLVABLE = 2**30  # the total of a set that cannot be solved in the turns allowed


@inline
def bound_by_size(table: Table, size: int, turns: int) -> int:
    """Return the bound that holds for any set of this size."""
    solvable = 0
    for _ in range(turns):
        solvable = 1 + solvable * (table.keys - 2)
        if solvable >= size:
            return 2 * size - 1 + max(0, size - (table.keys - 1))
    return UNSOLVABLE


@inline
def solve_small_set(table: Table, members: Members, turns: int) -> tuple[int, int]:
    """Return the total and the best guess of a small set, or else a lower bound and -1.

    A candidate that tells all the others apart reaches `2m - 1`. Failing that nothing beats `2m`,
    which a candidate that leaves just one pair reaches.
    """
    size, nearly = len(members), -1
    if size > min(table.keys, 63) or table.keys > 63:
        return (2 * size - 1, members[0]) if size <= 2 else (0, -1)
    for guess in members:
        seen, repeated = 0, 0
        for code in members:
            key = key_of(table.masks, guess, code)
            seen, repeated = seen | 1 << key, repeated + (seen >> key & 1)
            if repeated > 1:
                break
        if repeated == 0:
            return 2 * size - 1, guess
        if repeated == 1 and nearly < 0:
            nearly = guess
    return 2 * size, nearly if turns > 2 else -1


@inline
def bound_base(table: Table, size: int) -> int:
    """Return what to add to the number that `bound_block` leaves for a guess, to get its bound."""
    return 3 * size - table.keys - 1


@inline
def bound_bits(table: Table, size: int) -> int:
    return max(PART_BITS, bit_length(size + table.keys))


@subroutine
def bound_block(
    table: Table, all_guesses: Guesses, block: int, members: Members, bits: int, scratch: Scratch
) -> None:
    """Partition a block of guesses, and leave their bounds at `NUMBER`."""
    words, size = scratch.words, len(members)
    width = bound_bits(table, size)
    partition(table, all_guesses.planes, block, members, bits, words)
    count_empty(words, table.keys, bits, ~load(words, COUNTS + (table.keys - 1) * bits))
    for slot in range(NUMBER + PART_BITS, NUMBER + width):
        store(words, slot, fill(0))
    if size >= table.keys and bits > 1:
        for key in range(table.keys - 1):
            add_excess(words, NUMBER, width, COUNTS + key * bits, bits, table.keys - 1)


@inline
def lowest_bound(
    table: Table, probes: Probes, members: Members, scratch: Scratch
) -> tuple[int, int]:
    """Return a bound that no guess beats, for a set that `solve_small_set` could not solve.

    Also return the number of blocks that it took.
    """
    size, least = len(members), UNSOLVABLE
    bits = 1 if size <= 2 * table.keys else count_bits(size)  # a good guess leaves no large part
    for block in range(len(probes.most_parts)):
        # With `p` parts, the win counted twice, a guess takes at least `3 * size - p`.
        if least <= 3 * size - probes.most_parts[block] or (least <= 2 * size and table.keys <= 63):
            return least, block
        bound_block(table, probes.guesses, block, members, bits, scratch)
        found = smallest(scratch.words, NUMBER, bound_bits(table, size), fill(1))
        least = min(least, bound_base(table, size) + found)
    return least, len(probes.most_parts)
