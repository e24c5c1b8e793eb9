from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind import PRESETS, score
from mastermind.engine.position import Position
from mastermind.game.errors import MastermindError, NoCodeFits
from tests.support import board_of, codes, fitting, marked_boards

CLASSIC = PRESETS["classic"]
TWO_LEFT = board_of(CLASSIC, "1116", "1111", "1113", "1114", "1112")  # 1115 or 1116


@given(marked_boards(), st.data())
def test_the_counted_and_the_listed_codes_agree_with_brute_force(board, data):
    position, expected = Position(board), fitting(board)
    assert position.count == len(expected)
    assert [position.space.text(number) for number in position.members] == expected
    assert [position.space.text(n) for n in position.played] == [t.guess for t in board.turns]
    for guess in data.draw(st.lists(codes(board.rules), min_size=2, max_size=2)):
        assert position.partition(guess) == Counter(score(code, guess) for code in expected)
    if expected:
        assert position.lowest() == expected[0]
    else:
        with pytest.raises(NoCodeFits):
            position.lowest()


def test_a_caller_may_change_the_partition_that_it_gets():
    position = Position(TWO_LEFT)
    position.partition("1115").clear()
    assert position.partition("1115") == {(3, 0): 1, (4, 0): 1}


def test_a_guess_outside_the_rules_is_refused():
    with pytest.raises(MastermindError):
        Position(TWO_LEFT).partition("1117")
