"""These steps do arithmetic on 512 numbers at once.

A *sliced* number is a run of slots, one for each of its bits, lowest first.
"""

from mastermind.engine.kernels.jit import inline
from mastermind.engine.kernels.lanes import Lanes, Words, any_lane, fill, load, store


@inline
def add3(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    """Add three bits in each lane, and return the carry and the sum."""
    odd = a ^ b
    return (a & b) | (odd & c), odd ^ c


@inline
def carry_into(words: Words, start: int, stop: int, carry: Lanes) -> Lanes:
    """Add one, in the lanes of `carry`, to the number in these slots. Returns the overflow."""
    for slot in range(start, stop):
        bit = load(words, slot)
        store(words, slot, bit ^ carry)
        carry = bit & carry
    return carry


@inline
def nonzero(words: Words, start: int, bits: int) -> Lanes:
    found = fill(0)
    for slot in range(start, start + bits):
        found = found | load(words, slot)
    return found


@inline
def at_least(words: Words, start: int, bits: int, limit: int) -> Lanes:
    if limit <= 0 or limit >> bits:
        return fill(limit <= 0)
    found = fill(1)
    for place in range(bits):
        bit = load(words, start + place)
        found = (found & bit) if limit >> place & 1 else (found | bit)
    return found


@inline
def smallest(words: Words, start: int, bits: int, among: Lanes) -> int:
    """Return the least value in the lanes of `among`, which must not be empty."""
    least = 0
    for place in range(bits - 1, -1, -1):
        clear = among & ~load(words, start + place)
        if any_lane(clear):
            among = clear
        else:
            least |= 1 << place
    return least


@inline
def add_excess(words: Words, total: int, width: int, start: int, bits: int, limit: int) -> None:
    """Add to the number at `total` the amount by which the one at `start` exceeds `limit`."""
    over = at_least(words, start, bits, limit + 1)
    if not any_lane(over):
        return
    no_borrow, carry = fill(1), fill(0)
    for place in range(bits):
        no_borrow, bit = add3(load(words, start + place), fill(~limit >> place & 1), no_borrow)
        carry, bit = add3(load(words, total + place), bit & over, carry)
        store(words, total + place, bit)
    carry_into(words, total + bits, total + width, carry)
