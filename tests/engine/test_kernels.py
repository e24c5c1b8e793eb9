"""Both partition routines, against the plain scorer."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind import Rules, score
from mastermind.engine.codes import encode
from mastermind.engine.kernels import space as compiled
from mastermind.engine.numpy_space import NumpySpace
from mastermind.engine.solvers import STRATEGIES
from mastermind.game.draw import draw_code
from tests.support import all_codes, fitting, played_boards

pytestmark = pytest.mark.xdist_group("kernels")


def sizes(guess, candidates):
    return list(Counter(score(code, guess) for code in candidates).values())


DEFINITIONS = {
    "knuth": max,
    "parts": lambda parts: -len(parts),
    "expected": lambda parts: sum(size**2 for size in parts),
    "entropy": lambda parts: np.prod([size**size for size in parts], dtype=object),
}


@pytest.mark.parametrize("pegs", range(1, 11))
@settings(max_examples=5)
@given(colors=st.integers(1, 10), count=st.sampled_from([1, 7, 8, 9, 16, 33]), seed=st.integers())
def test_compiled_costs_at_every_width(pegs, colors, count, seed):
    rules = Rules(pegs, "0123456789"[:colors])
    guesses = [draw_code(rules, f"{seed}/{n}") for n in range(520)]
    candidates = sorted(set(guesses[-count:]))
    measure = STRATEGIES["expected"].metric(pegs, count)
    found = compiled.costs(rules, encode(rules, guesses), encode(rules, candidates), measure)
    assert found.tolist() == [DEFINITIONS["expected"](sizes(g, candidates)) for g in guesses]


@pytest.mark.parametrize("kind", [NumpySpace, compiled.CompiledSpace])
@pytest.mark.parametrize("name", DEFINITIONS)
@settings(max_examples=25)
@given(board=played_boards(most=2).filter(lambda board: board.rules.size <= 260))
def test_a_choice_keeps_to_the_definition(kind, name, board):
    left, space = fitting(board), kind(board.rules)
    expected = min(
        all_codes(board.rules), key=lambda g: (DEFINITIONS[name](sizes(g, left)), g not in left)
    )
    played = [space.number(turn.guess) for turn in board.turns]
    members = space.numbers(encode(board.rules, left))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiled, "SYMMETRY_PAYS_FROM", 1)
        chosen = space.choose(members, STRATEGIES[name].metric(board.rules.pegs, len(left)), played)
    assert space.text(chosen) == expected


@given(played_boards(most=3).filter(lambda board: board.rules.size <= 130))
def test_symmetry_drops_no_way_to_split(board):
    left, space = fitting(board), compiled.CompiledSpace(board.rules)
    played = [space.number(turn.guess) for turn in board.turns]
    kept = map(space.text, space.distinct(space.numbers(encode(board.rules, left)), played))

    @cache
    def shape(guess):
        return frozenset(Counter(score(code, guess) for code in left).items())

    assert set(map(shape, kept)) == set(map(shape, all_codes(board.rules)))


def test_symmetry_leaves_one_opening_a_pattern():
    space = compiled.CompiledSpace(Rules(4, "123456"))
    kept = map(space.text, space.distinct(space.all_members(), []))
    assert list(kept) == ["1111", "1112", "1122", "1123", "1234"]


@pytest.mark.parametrize("name", [*DEFINITIONS, "best"])
@pytest.mark.parametrize("pegs", [1, 4, 10])
def test_every_metric_is_convex_as_the_cut_offs_need(name, pegs):
    table = STRATEGIES[name].metric(pegs, 1000).table
    assert np.diff(table[1:], 2).min() >= -1  # the estimate is rounded
