from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind import PRESETS, Board, new_game, play_out, score, solver
from mastermind.coach.explanations import explain, marks
from mastermind.coach.ratings import costliest, summary
from mastermind.coach.review import rate, review
from tests.support import board_of, codes, fitting, played_boards

CLASSIC = PRESETS["classic"]


def rated(rules, secret, *guesses):
    return list(review(board_of(rules, secret, *guesses), secret))


@pytest.mark.xdist_group("kernels")
@pytest.mark.parametrize("preset", PRESETS)
def test_the_engines_own_game_scores_100(preset):
    rows = list(review(play_out(new_game(preset, seed="review"), solver()), None))
    assert {row.skill for row in rows} == {100}
    assert costliest(rows) is None


@pytest.mark.xdist_group("kernels")
def test_symmetric_guesses_score_alike_even_where_the_engine_samples():
    rules, secret = PRESETS["impossible"], "31415926"
    first, second = (rated(rules, secret, "00112233", g)[1] for g in ("44455501", "88877701"))
    assert first.skill == second.skill < 100
    assert rated(rules, secret, "00000111")[0].skill == rated(rules, secret, "97979799")[0].skill


def test_a_guess_that_teaches_nothing_scores_0_and_is_the_costliest():
    rows = rated(CLASSIC, "3456", "1122", "2211", "3456")
    assert (rows[1].skill, rows[1].luck, rows[1].remaining) == (0, 50, 256)
    assert "costliest move was guess 2, 2211" in summary(rows)
    assert rows[2].luck == 100


def test_with_two_codes_left_a_probe_is_half_as_good():
    rows = rated(CLASSIC, "1116", "1111", "1113", "1114", "1112", "5555")
    assert (rows[-1].before, rows[-1].skill) == (2, 50)


@given(played_boards())
def test_counts_are_exact_and_ratings_in_range(board):
    for row in review(board, None):
        assert row.remaining == len(fitting(board.upto(row.turn)))
        assert 0 <= row.skill <= 100
        assert 0 <= row.luck <= 100


def test_a_review_stops_at_a_contradiction():
    assert len(list(review(Board(CLASSIC).add("1122", (0, 0)).add("1111", (1, 0)), None))) == 1


def test_one_row_is_rated_as_in_the_whole_review():
    board = board_of(CLASSIC, "3456", "1122", "3344")
    assert rate(board.upto(1), board.turns[1], "3456") == list(review(board, "3456"))[1]


@given(st.data())
def test_the_marks_add_up_to_the_score(data):
    secret, guess = data.draw(codes(PRESETS["hard"])), data.draw(codes(PRESETS["hard"]))
    found = Counter(marks(secret, guess))
    assert (found["exact"], found["near"]) == score(secret, guess)


def test_duplicates_are_explained():
    assert explain("1234", "1125") == (
        "From the left: 1 is exact, 1 is spare (the code has it only once), 2 is near, 5 is absent."
    )
