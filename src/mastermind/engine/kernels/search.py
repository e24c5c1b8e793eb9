"""A branch-and-bound search finds the lowest total number of guesses for a set.

A guess is dropped only when a lower bound proves it no better than one already found, or when it is
symmetric to a lower code. Guesses are tried in an order that depends only on the set, so the answer
does not depend on what the memo holds. A `width` gives up the proof, for speed.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.codes import Ints
from mastermind.engine.jobs import STOP
from mastermind.engine.kernels import heap
from mastermind.engine.kernels.bounds import (
    UNSOLVABLE,
    bound_base,
    bound_bits,
    bound_block,
    bound_by_size,
    lowest_bound,
    solve_small_set,
)
from mastermind.engine.kernels.buffers import NUMBER, Guesses, Probes, Scratch, Table
from mastermind.engine.kernels.greedy import lane_cost
from mastermind.engine.kernels.jit import inline, kernel, subroutine
from mastermind.engine.kernels.lanes import LANES, WORDS, any_lane, as_int64, lowest_bit, word_of
from mastermind.engine.kernels.memo import FLOOR, GUESS, LOWER, Memo, find
from mastermind.engine.kernels.partition import block_count, count_bits, split, unpack
from mastermind.engine.kernels.sliced import at_least
from mastermind.engine.kernels.symmetry import (
    Symmetries,
    absent_colors,
    is_lowest,
    keep_symmetries,
    unused_colors,
)
from mastermind.engine.metrics import Metric
from mastermind.engine.space import Members

LEVELS = 40
UNLIMITED = 99  # turns
TOO_DEEP = 2  # the value of the stop flag if a search needs more levels
OVER_BUDGET = 3  # its value if the work is used up. After any stop, the memo is not to be trusted.
GUESS_BITS = 20  # a queue item has the guess in its low bits, and its estimate above
MEMO_BITS = 22  # a memo has at most 2 to this power entries
SMALL_SET = 30  # up to here the bound ranks guesses well, so they are queued a bound at a time

STEPS_PER_BLOCK = 12  # what bounding a block of guesses costs, on top of scoring them
STEPS_PER_GUESS = 6  # what queueing one guess costs

# The rows of `Search.parts`.
ENDS, BOUNDS, ENTRIES, ORDER = range(4)


class Search(NamedTuple):
    """Holds one thread's search. The last four arrays have a row for each level of recursion.

    `work_left[0]` counts down in steps, each about the scoring of one code by a block of guesses.
    """

    table: Table
    all_guesses: Guesses
    probes: Probes
    estimate: Metric
    scratch: Scratch
    memo: Memo
    repeats: bool
    width: int  # the guesses to try for each set, or 0 for all
    possible_only: bool  # whether every guess must be a code of its set
    work_left: Ints
    queues: Ints
    sets: Members
    parts: Ints
    symmetries: NDArray[np.int8]


@inline
def _turns_after_guess(turns: int) -> int:
    return turns - 1 if turns < UNLIMITED else turns


@inline
def _spend(search: Search, steps: int) -> None:
    search.work_left[0] -= steps
    if search.work_left[0] < 0:
        search.scratch.flags[STOP] = OVER_BUDGET


@inline
def _is_member(members: Members, guess: int) -> bool:
    found = False
    for code in members:
        found |= code == guess
    return found


@subroutine
def _entry_of(search: Search, members: Members, turns: int, spare: int) -> int:
    """Return the memo entry, with a lower bound, of a set that `solve_small_set` cannot solve."""
    entry, is_new = find(search.memo, members, turns, spare)
    entries = search.memo.entries
    if is_new:
        floor, blocks = lowest_bound(search.table, search.probes, members, search.scratch)
        _spend(search, blocks * (len(members) + STEPS_PER_BLOCK))
        entries[entry, FLOOR], entries[entry, LOWER], entries[entry, GUESS] = floor, floor, -1
    return entry


@subroutine
def _enqueue(
    search: Search, members: Members, symmetries: Symmetries, low: int, high: int, out: Ints
) -> int:
    """Queue the distinct guesses with a bound from `low` up to, but not at, `high`."""
    table, scratch, size, queued = search.table, search.scratch, len(members), 0
    base, width = bound_base(table, size), bound_bits(table, size)
    absent = absent_colors(table, members)
    unused = unused_colors(table, symmetries, absent)
    blocks = block_count(len(search.all_guesses.members))
    for block in range(blocks):
        bound_block(table, search.all_guesses, block, members, count_bits(size), scratch)
        wanted = at_least(scratch.words, NUMBER, width, low - base)
        wanted = wanted & ~at_least(scratch.words, NUMBER, width, high - base)
        for word in range(WORDS if any_lane(wanted) else 0):
            lanes, unpacked = word_of(wanted, word), False
            while lanes:
                lane = lowest_bit(lanes)
                lanes &= lanes - 1
                guess = block * LANES + word * 64 + lane
                if guess >= len(search.all_guesses.members):
                    break
                if search.possible_only and not _is_member(members, guess):
                    continue
                if is_lowest(table, symmetries, unused, absent, search.repeats, guess):
                    if not unpacked:
                        unpack(scratch, table.keys, count_bits(size), word)
                        unpacked = True
                    cost = lane_cost(search.estimate, scratch.sizes, table.keys, lane)
                    heap.push(out, queued, cost << GUESS_BITS | guess)
                    queued += 1
    _spend(search, blocks * (size + STEPS_PER_BLOCK) + STEPS_PER_GUESS * queued)
    return queued


@subroutine
def _bound_guess(
    search: Search, members: Members, guess: int, turns: int, best: int, level: int
) -> tuple[int, int]:
    """Split the set and bound each of its parts, until the guess's bound reaches `best`.

    Returns the bound, and how many parts are left to solve. `ORDER` has them, largest first.
    """
    table, parts, sets = search.table, search.parts[level], search.sets[level]
    split(table, guess, members, sets, parts[ENDS])
    _spend(search, len(members) // 2)
    total, waiting = len(members), 0
    for key in range(table.keys - 1):
        size = parts[ENDS, key + 1] - parts[ENDS, key]
        if size == len(members):
            return UNSOLVABLE, 0
        parts[BOUNDS, key] = bound_by_size(table, size, turns) if size else 0
        total += parts[BOUNDS, key]
        if size > 2:
            place, item = waiting, size << 8 | key
            while place and parts[ORDER, place - 1] < item:
                parts[ORDER, place] = parts[ORDER, place - 1]
                place -= 1
            parts[ORDER, place] = item
            waiting += 1
    for place in range(waiting - 1, -1, -1):  # the cheap bounds often make the dear ones needless
        if total >= best:
            return total, 0
        key = parts[ORDER, place] & 255
        part = sets[parts[ENDS, key] : parts[ENDS, key + 1]]
        _spend(search, len(part))
        bound, reply = solve_small_set(table, part, turns)
        total += max(0, bound - parts[BOUNDS, key])
        parts[BOUNDS, key] = max(bound, parts[BOUNDS, key])
        if reply >= 0:
            parts[ORDER, place] = -1
    unsolved = 0
    for place in range(waiting):
        if total >= best:
            break
        if parts[ORDER, place] < 0:
            continue
        key = parts[ORDER, place] & 255
        part = sets[parts[ENDS, key] : parts[ENDS, key + 1]]
        entry = _entry_of(search, part, turns, (level + 1) * table.keys + key)
        bound = as_int64(search.memo.entries[entry, LOWER])
        total += bound - parts[BOUNDS, key]
        parts[BOUNDS, key], parts[ENTRIES, key] = bound, entry
        if search.memo.entries[entry, GUESS] < 0:
            parts[ORDER, unsolved] = key
            unsolved += 1
    return total, unsolved


@subroutine
def _solve(
    search: Search,
    members: Members,
    symmetries: Symmetries,
    entry: int,
    turns: int,
    best: int,
    level: int,
) -> int:
    """Return the set's total if it is below `best`, or else a lower bound of at least `best`."""
    entries, flags = search.memo.entries, search.scratch.flags
    lower = as_int64(entries[entry, LOWER])
    if lower >= best or entries[entry, GUESS] >= 0:
        return lower
    if level == LEVELS:
        flags[STOP] = TOO_DEEP
        return best
    queue, parts, sets = search.queues[level], search.parts[level], search.sets[level]
    low, chosen, tried, last = as_int64(entries[entry, FLOOR]), -1, 0, -1
    while low < min(best, 4 * len(members)) and lower < best and tried <= search.width:
        high = low + 1 if len(members) <= SMALL_SET else UNSOLVABLE
        for queued in range(
            _enqueue(search, members, symmetries, low, min(high, best), queue), 0, -1
        ):
            if flags[STOP]:
                return best
            item = heap.pop(queue, queued)
            if search.width:
                if item >> GUESS_BITS == last:
                    continue
                tried, last = tried + 1, item >> GUESS_BITS
            if max(low, lower) >= best or tried > search.width:
                break
            guess = item & ((1 << GUESS_BITS) - 1)
            total, unsolved = _bound_guess(
                search, members, guess, _turns_after_guess(turns), best, level
            )
            if total >= best:
                continue
            kept = search.symmetries[level][
                : keep_symmetries(search.table, symmetries, guess, search.symmetries[level])
            ]
            while unsolved and total < best:
                unsolved -= 1
                key = parts[ORDER, unsolved]
                part = sets[parts[ENDS, key] : parts[ENDS, key + 1]]
                total -= parts[BOUNDS, key]
                limit = best - total if best < UNSOLVABLE else UNSOLVABLE
                total += _solve(
                    search,
                    part,
                    kept,
                    parts[ENTRIES, key],
                    _turns_after_guess(turns),
                    limit,
                    level + 1,
                )
            if total < best:
                best, chosen = total, guess
        low = high
    entries[entry, LOWER], entries[entry, GUESS] = best, chosen
    return best


@kernel
def solve(
    search: Search, members: Members, symmetries: Symmetries, turns: int, best: int
) -> tuple[int, int]:
    """Return the lowest total and its guess, if that total is below `best`.

    Otherwise, return a lower bound of at least `best`, and -1.
    """
    if bound_by_size(search.table, len(members), turns) == UNSOLVABLE:
        return UNSOLVABLE, -1
    total, guess = solve_small_set(search.table, members, turns)
    if guess >= 0:
        return total, guess
    entry = _entry_of(search, members, turns, as_int64(0))
    total = _solve(search, members, symmetries, entry, turns, best, as_int64(0))
    return total, search.memo.entries[entry, GUESS]


def new_search(
    table: Table,
    all_guesses: Guesses,
    estimate: Metric,
    symmetries: Symmetries,
    repeats: bool,
    width: int = 0,
    possible_only: bool = False,
    memo_bits: int = MEMO_BITS,
    probes: Probes | None = None,
) -> Search:
    """Allocate one thread's search. The arrays are large, but untouched pages cost no memory.

    With `probes`, it may be asked only about the set that they were sorted for, and its subsets.
    """
    size = len(all_guesses.members)
    return Search(
        table,
        all_guesses,
        probes or Probes(all_guesses, np.full(-(-size // LANES), table.keys + 1, np.int64)),
        estimate,
        Scratch.new(),
        Memo.new(min(memo_bits, MEMO_BITS, size.bit_length() + 9), (LEVELS + 1) * table.keys),
        repeats,
        width,
        possible_only,
        np.array([2**62], np.int64),
        np.empty((LEVELS, size), np.int64),
        np.empty((LEVELS, size), np.int32),
        np.empty((LEVELS, 4, table.keys + 2), np.int64),
        np.empty((LEVELS, *symmetries.shape), np.int8),
    )
