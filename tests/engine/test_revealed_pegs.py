"""Counts, samples and choices on boards with revealed pegs, against brute force."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind import PRESETS, Board, Rules, score, solver
from mastermind.engine import books, hill_climbing, position, strategies
from mastermind.engine.budget import Budget
from mastermind.engine.codes import decode
from mastermind.engine.kernels import space as compiled
from mastermind.engine.nearest_code import nearest_code
from mastermind.engine.position import Position
from mastermind.engine.remaining import Remaining
from mastermind.engine.solvers import SOLVERS, STRATEGIES
from mastermind.game.board import Peg
from mastermind.game.errors import InvalidCode
from tests.engine.revealing import agrees, left_on, played, revealing_boards
from tests.support import all_codes, codes, fitting, marked_boards

pytestmark = pytest.mark.xdist_group("kernels")

CLASSIC = PRESETS["classic"]
BOTH_PATHS = pytest.mark.parametrize("numpy_only", [True, False], ids=["numpy", "kernels"])
DEFINITIONS = {
    "knuth": max,
    "parts": lambda sizes: -len(sizes),
    "expected": lambda sizes: sum(size**2 for size in sizes),
    "entropy": lambda sizes: math.prod(size**size for size in sizes),
}


def parts(guess, left):
    return Counter(score(code, guess) for code in left)


def choose(name, board, numpy_only):
    """Choose on a small board by the code that a larger one would use."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(position, "NUMPY_UP_TO", 0)
        patch.setattr(compiled, "SYMMETRY_PAYS_FROM", 1)
        return STRATEGIES[name].choose(Position(board, numpy_only=numpy_only))


def test_a_board_keeps_its_pegs_and_knows_when_each_came():
    board = played(CLASSIC, "6543", 0, "1122", "3344", 2, "5566")
    first, second = board.revealed
    assert (first, second) == (Peg(0, "6", 0), Peg(2, "4", 2))
    assert [len(board.upto(rows).revealed) for rows in range(4)] == [1, 1, 2, 2]
    assert board.only([2, 3]) == played(CLASSIC, "6543", 0, "3344", 2, "5566")
    assert board.regrade(1, score("1111", "1122")).revealed == board.revealed
    assert len({board, Board(CLASSIC, board.turns)}) == 2


@pytest.mark.parametrize(("at", "symbol"), [(-1, "1"), (4, "1"), (0, "7"), (0, "12"), (0, "")])
def test_a_peg_that_is_not_of_the_board_is_refused(at, symbol):
    with pytest.raises(InvalidCode):
        Board(CLASSIC).reveal(at, symbol)


@settings(max_examples=150)
@given(st.one_of(revealing_boards(), marked_boards(most=2)), st.data())
def test_the_codes_left_even_if_a_peg_contradicts_the_rest(board, data):
    if not board.revealed:
        for at in data.draw(st.lists(st.integers(0, board.rules.pegs - 1), min_size=1, max_size=3)):
            board = board.reveal(at, data.draw(st.sampled_from(board.rules.alphabet)))
    found, left = Position(board), left_on(board)
    assert found.count == len(left)
    assert found.remaining.texts() == fitting(board) == left
    assert list(map(found.space.text, found.members)) == left
    guess = data.draw(codes(board.rules))
    assert found.partition(guess) == parts(guess, left)
    if left:
        assert found.lowest() == left[0]
        columns = zip(*left, strict=True)
        assert found.remaining.symbols() == ["".join(sorted(set(at))) for at in columns]
        for symbol, span in found.remaining.copies().items():
            counts = [code.count(symbol) for code in left]
            assert span == (min(counts), max(counts))
        drawn = Counter(map(bytes, found.remaining.sample(400 * len(left), np.random.PCG64(0))))
        assert sorted(drawn) == list(map(bytes, found.remaining.codes()))
        assert 300 < min(drawn.values()) <= max(drawn.values()) < 500


@BOTH_PATHS
@settings(max_examples=50)
@given(board=revealing_boards(rows=1, size=130))
def test_a_choice_keeps_to_its_definition(numpy_only, board):
    left = left_on(board)
    sizes = {guess: list(parts(guess, left).values()) for guess in all_codes(board.rules)}
    for name, cost in DEFINITIONS.items():
        expected = min(sizes, key=lambda guess: (cost(sizes[guess]), guess not in left))
        assert choose(name, board, numpy_only) == (expected, False)
    assert choose("consistent", board, numpy_only).guess == left[0]
    best = choose("best", board, numpy_only).guess
    assert best in left or len(sizes[best]) > 1


@given(revealing_boards(rows=2, size=130))
def test_symmetry_drops_no_way_to_split(board):
    left, found, space = left_on(board), Position(board), compiled.CompiledSpace(board.rules)
    kept = map(space.text, space.distinct(found.members, found.played, board.revealed))
    shapes = {guess: frozenset(parts(guess, left).items()) for guess in all_codes(board.rules)}
    assert {shapes[guess] for guess in kept} == set(shapes.values())


@settings(max_examples=25)
@given(revealing_boards(rows=1, size=64))
def test_the_optimal_guess_is_optimal(board):
    guesses = all_codes(board.rules)

    def total(guess, left):
        split = {}
        for code in left:
            split.setdefault(score(code, guess), []).append(code)
        if len(split) == 1 and guess not in left:
            return math.inf
        return len(left) + sum(least(tuple(part)) for part in split.values() if part != [guess])

    @cache
    def least(left):
        return 2 * len(left) - 1 if len(left) <= 2 else min(total(g, left) for g in guesses)

    left = tuple(left_on(board))
    assert total(STRATEGIES["optimal"].choose(Position(board)).guess, left) == least(left)


@pytest.mark.parametrize("preset", books.BOOKS)
def test_a_peg_closes_the_book(preset):
    blank = Board(PRESETS[preset])
    assert books.look_up(blank)
    assert books.look_up(blank.reveal(0, blank.rules.alphabet[-1])) is None


@pytest.mark.parametrize("name", SOLVERS)
def test_a_solver_plays_a_code_that_was_revealed_whole(name):
    assert solver(name)(played(CLASSIC, "6543", 0, 1, 2, 3)) == "6543"


def test_no_opening_is_taken_from_the_patterns_once_a_peg_is_known(monkeypatch):
    monkeypatch.setattr(strategies, "QUICK_PAIRS", 0)
    board = played(CLASSIC, "6666", 0, 1, 2)
    assert max(parts(choose("knuth", board, True).guess, left_on(board)).values()) == min(
        max(parts(guess, left_on(board)).values()) for guess in all_codes(CLASSIC)
    )


@BOTH_PATHS
@pytest.mark.parametrize("repeats", [True, False])
def test_a_climb_with_no_rows_finds_what_trying_every_guess_does(numpy_only, repeats):
    board = played(Rules(4, "123456", repeats), "6543", 0, 3)
    left, cost = left_on(board), DEFINITIONS["expected"]
    found = Position(board, numpy_only=numpy_only)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(position, "NUMPY_UP_TO", 0)
        guess = hill_climbing.climb(found, lambda size: STRATEGIES["expected"].metric(4, size))
    lowest = min(cost(parts(each, left).values()) for each in all_codes(board.rules))
    assert cost(parts(guess, left).values()) == lowest


@pytest.mark.parametrize("secret", ["3141592653", "3140592687"])
def test_the_largest_boards_are_counted_and_sampled(secret):
    rules = Rules(10, "0123456789", repeats=len(set(secret)) < 10)
    size = 10**8 if rules.repeats else math.factorial(8)
    assert Remaining(played(rules, secret, 2, 9)).count == size
    board = played(rules, secret, 2, "0123456789", 9)
    drawn = Remaining(board).sample(200, np.random.PCG64(1))
    assert all(agrees(board, rules.check(decode(rules, code))) for code in drawn)
    few = played(rules, secret, 0, 2, 4, "0123456789", 5, 7, 9)
    middles = all_codes(Rules(4, rules.alphabet))
    tried = (
        f"{secret[0]}{a}{secret[2]}{b}{secret[4:6]}{c}{secret[7]}{d}{secret[9]}"
        for a, b, c, d in middles
    )
    legal = (code for code in tried if rules.repeats or len(set(code)) == 10)
    assert Remaining(few).texts() == [code for code in legal if agrees(few, code)]


@BOTH_PATHS
@pytest.mark.parametrize("repeats", [True, False])
def test_a_large_board_is_broken_from_its_revealed_pegs(numpy_only, repeats):
    rules, secret = Rules(8, "0123456789", repeats), "97531864"
    board = played(rules, secret, 0, 3, 7)
    assert STRATEGIES["best"].choose(Position(board, numpy_only=numpy_only)).sampled
    while not board.solved:
        guess = STRATEGIES["best"].choose(Position(board, numpy_only=numpy_only)).guess
        board = board.add(guess, score(secret, guess))
        assert len(board.turns) <= 8
    last = replace(board.upto(0), rules=replace(rules, attempts=1))
    assert agrees(last, STRATEGIES["best"].choose(Position(last, numpy_only=numpy_only)).guess)


@pytest.mark.parametrize("work", [0, 10**8])
def test_the_nearest_code_has_the_revealed_pegs(work):
    board = Board(CLASSIC).add("1122", (3, 0)).add("3344", (3, 0)).reveal(0, "6")
    assert nearest_code(board, Budget(work))[0] == "6"
