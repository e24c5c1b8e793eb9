import functools

import pytest

from mastermind import PRESETS, new_game, play_out, solver
from tests.support import all_codes


@pytest.mark.parametrize(("name", "expected"), [("consistent", (7471, 9)), ("knuth", (5801, 5))])
def test_classic_totals(name, expected):
    move = functools.cache(solver(name))
    games = [new_game("classic", secret=code) for code in all_codes(PRESETS["classic"])]
    lengths = [len(play_out(game, move).turns) for game in games]
    assert (sum(lengths), max(lengths)) == expected
