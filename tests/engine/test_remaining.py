from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind import PRESETS, Board, Rules, score
from mastermind.engine.codes import decode
from mastermind.engine.remaining import Remaining
from tests.support import board_of, codes, fitting, marked_boards, played_boards


@given(marked_boards(), st.data())
def test_everything_agrees_with_brute_force(board, data):
    left, expected = Remaining(board), fitting(board)
    assert (left.count, left.texts()) == (len(expected), expected)
    guess = data.draw(codes(board.rules))
    assert left.parts(guess) == Counter(score(code, guess) for code in expected)
    if expected:
        assert left.lowest() == expected[0]
        assert left.symbols() == ["".join(sorted(set(at))) for at in zip(*expected, strict=True)]
        for symbol, span in left.copies().items():
            counts = [code.count(symbol) for code in expected]
            assert span == (min(counts), max(counts))


@pytest.mark.parametrize(
    ("preset", "guess", "mark", "left"),
    [
        ("classic", "1122", (1, 1), 208),
        ("classic", "1122", (0, 0), 256),
        ("numerical", "4089", (0, 0), 360),
    ],
)
def test_filtering(preset, guess, mark, left):
    assert Remaining(Board(PRESETS[preset]).add(guess, mark)).count == left


def test_the_codes_left_of_a_hundred_million():
    guesses = ["00112233", "44556677", "01458899", "13579246", "92653141"]
    boards = [board_of(PRESETS["impossible"], "31415926", *guesses[:n]) for n in range(6)]
    assert [Remaining(b).count for b in boards] == [10**8, 9598872, 1483232, 64964, 1270, 57]


@pytest.mark.parametrize("repeats", [True, False])
def test_the_largest_boards(repeats):
    rules = Rules(10, "0123456789", repeats)
    board = board_of(rules, "3141592653" if repeats else "3140592687", "0123456789", "9876543210")
    before, left = Remaining(Board(rules, board.turns[:1])), Remaining(board)
    assert before.parts("9876543210")[board.turns[1].score] == left.count
    drawn = [decode(rules, code) for code in left.sample(50, np.random.PCG64(1))]
    assert all(board.fits(rules.check(code)) for code in drawn)


@given(played_boards(most=2))
def test_samples_are_uniform(board):
    left = Remaining(board)
    drawn = Counter(map(bytes, left.sample(400 * left.count, np.random.PCG64(0))))
    assert len(drawn) == left.count
    assert 300 < min(drawn.values()) <= max(drawn.values()) < 500
