"""Guesses that must be equally good, so that only the lowest of them is tried.

A *move* is a row: where each peg comes from, then what each colour becomes, or -1 for a colour
that no guess has used. The moves kept are those that leave every guess so far unchanged, and the
first is the identity. Unused colours are interchangeable, and so are *dead* ones, which no
candidate has. Any subset of the true symmetries is safe: it only skips fewer guesses.
"""

from functools import cache
from itertools import combinations, permutations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.kernels.buffers import Table
from mastermind.engine.kernels.jit import inline, kernel
from mastermind.engine.kernels.lanes import lowest_bit
from mastermind.engine.space import Members

Moves: TypeAlias = NDArray[np.int8]

ALL_ORDERS_UP_TO = 6  # pegs; with more, only swaps are tried


@cache
def first_moves(pegs: int, colors: int) -> Moves:
    if pegs <= ALL_ORDERS_UP_TO:
        orders = [list(order) for order in permutations(range(pegs))]
    else:
        swaps = [{}, *({a: b, b: a} for a, b in combinations(range(pegs), 2))]
        orders = [[swap.get(peg, peg) for peg in range(pegs)] for swap in swaps]
    return np.array([order + [-1] * colors for order in orders], np.int8)


@inline
def _color(table: Table, code: int, peg: int) -> int:
    color: int = table.features[code, peg] - peg * table.colors
    return color


@kernel
def narrow(table: Table, moves: Moves, guess: int, out: Moves) -> int:
    """Write to `out` the moves that also leave `guess` unchanged, and return how many."""
    pegs, kept = table.pegs, 0
    for move in range(len(moves)):
        taken = 0
        for place in range(pegs + table.colors):
            out[kept, place] = moves[move, place]
            if place >= pegs and moves[move, place] >= 0:
                taken |= 1 << moves[move, place]
        fixed = True
        for peg in range(pegs):
            source, target = (
                pegs + _color(table, guess, moves[move, peg]),
                _color(table, guess, peg),
            )
            if out[kept, source] < 0 and not taken >> target & 1:
                out[kept, source] = target
                taken |= 1 << target
            if out[kept, source] != target:
                fixed = False
                break
        kept += fixed
    return kept


@inline
def dead_colors(table: Table, members: Members) -> int:
    """A bit set. The first count features say which colours a code has."""
    alive = 0
    for code in members:
        alive |= table.masks[code, 2]
    return ~alive & ((1 << table.colors) - 1)


@inline
def unused_colors(table: Table, moves: Moves, dead: int) -> int:
    unused = 0
    for color in range(table.colors):
        if moves[0, table.pegs + color] < 0:
            unused |= 1 << color
    return unused & ~dead


@inline
def is_lowest(table: Table, moves: Moves, unused: int, dead: int, repeats: bool, code: int) -> bool:
    """Whether no move turns `code` into a lower one."""
    for move in range(len(moves)):
        spare, spare_dead, renamed = unused, dead, 0  # `renamed` has 4 bits a colour: its image + 1
        for peg in range(table.pegs):
            color = _color(table, code, moves[move, peg])
            image = (renamed >> 4 * color & 15) - 1
            if dead >> color & 1:
                image = lowest_bit(spare_dead)
                if not repeats:
                    spare_dead &= spare_dead - 1
            elif not unused >> color & 1:
                image = moves[move, table.pegs + color]
            elif image < 0:
                image = lowest_bit(spare)
                spare &= spare - 1
                renamed |= (image + 1) << 4 * color
            own = _color(table, code, peg)
            if image < own:
                return False
            if image > own:
                break
    return True


@kernel
def distinct(table: Table, moves: Moves, members: Members, repeats: bool, out: Members) -> int:
    """Write to `out` the codes of the table that are worth trying, and return how many."""
    dead = dead_colors(table, members)
    unused, found = unused_colors(table, moves, dead), 0
    for code in range(len(table.features)):
        if is_lowest(table, moves, unused, dead, repeats, code):
            out[found] = code
            found += 1
    return found
