"""A split as lines of text."""

import pytest

from mastermind.ui.terminal.splits import split_lines

PARTS = [
    {"exact": 0, "near": 2, "count": 1200},
    {"exact": 1, "near": 0, "count": 0},
    {"exact": 4, "near": 0, "count": 1},
]


@pytest.mark.parametrize(
    ("block", "lines"),
    [
        ("■", ["●0 ○2 1,200 ■■■■■■", "", "●4 ○0     1 ■"]),
        ("#", ["X0 o2 1,200 ######", "", "X4 o0     1 #"]),
        ("", ["0 exact, 2 near: 1,200 codes", "", "4 exact, 0 near: 1 code"]),
    ],
)
def test_the_largest_part_fills_the_width_and_the_smallest_shows(block, lines):
    assert split_lines(PARTS, 4, 1200, 18, block) == lines


def test_bars_share_the_scale_that_is_given_and_give_way_to_the_figures():
    assert split_lines(PARTS, 4, 2400, 18, "#")[0] == "X0 o2 1,200 ###"
    assert split_lines(PARTS, 4, 1200, 5, "#")[0] == "X0 o2 1,200"


def test_a_pipe_gets_words():
    assert split_lines(PARTS, 4, 1200, 80)[0] == "0 exact, 2 near: 1,200 codes"
