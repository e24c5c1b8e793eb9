"""Sets that differ only in the order of the pegs and the names of the colours have the same value.

This module relabels a set into a standard form, so that one stored value serves all of them. Any
relabelling is safe: if two such sets reached different forms, that would only cost a search.
"""

import hashlib
from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.engine.codes import Codes, Indices, sort_keys

ROUNDS = 3  # of telling colours apart by the company that they keep
KEY_BYTES = 8


class Form(NamedTuple):
    """Names a set's standard form by a hash, and holds the relabelling that leads to it."""

    key: str
    pegs: Indices  # where each peg of the form comes from
    colors: Indices  # what each colour becomes

    def relabel(self, code: Codes) -> Codes:
        return self.colors[code[self.pegs]].astype(np.uint8)

    def restore(self, code: Codes) -> Codes:
        """Undo `relabel`."""
        return self.colors.argsort()[code][self.pegs.argsort()].astype(np.uint8)


def standard_form(codes: Codes, colors: int) -> Form:
    """Try each order of the pegs, with the colours sorted by their roles, and keep the lowest."""
    size, pegs = codes.shape
    orders = _peg_orders(pegs)
    by_place = scramble(_roles(codes, colors)[orders] + np.arange(pegs, dtype=np.uint64)[:, None])
    names = by_place.sum(axis=1).argsort(kind="stable").argsort()
    relabelled = names[np.arange(len(orders))[:, None], codes[:, orders]]
    keys = sort_keys(relabelled.reshape(-1, pegs).astype(np.uint8)).reshape(size, -1)
    forms = [each.tobytes() for each in np.sort(keys.T).astype("<i8")]
    lowest = forms.index(min(forms))
    digest = hashlib.blake2b(forms[lowest], digest_size=KEY_BYTES).hexdigest()
    return Form(digest, orders[lowest], names[lowest])


def _roles(codes: Codes, colors: int) -> NDArray[np.uint64]:
    """Return a hash, for each peg and colour, of the codes that have it. No label enters it."""
    pegs = np.arange(codes.shape[1])
    roles = np.ones((len(pegs), colors), np.uint64)
    for _ in range(ROUNDS):
        of_codes = scramble(scramble(roles + scramble(roles).sum(axis=0))[pegs, codes].sum(axis=1))
        roles = np.zeros_like(roles)
        for peg in pegs:
            np.add.at(roles[peg], codes[:, peg], of_codes)
    return roles


def scramble(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Scramble numbers, so that sums of different ones differ."""
    for _ in range(2):
        numbers = (numbers ^ numbers >> np.uint64(31)) * np.uint64(0x2545F4914F6CDD1D)
    return numbers


@cache
def _peg_orders(pegs: int) -> Indices:
    return np.array(list(permutations(range(pegs))))
