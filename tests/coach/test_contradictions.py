from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mastermind import PRESETS, Board, Rules, score
from mastermind.coach import contradictions
from mastermind.coach.contradictions import diagnose
from mastermind.game.board import Turn
from mastermind.game.draw import draw_code
from mastermind.game.scoring import Score
from tests.support import all_codes, fitting, marked_boards


def without(board, gone):
    return board.only(row for row in board.rows if row not in gone)


def corrected(board, correction):
    for row, new in correction.changes:
        board = board.regrade(row, new)
    return board


def test_all_three_rows_are_suspects_and_each_has_a_correction():
    board = Board(PRESETS["classic"]).add("1122", (0, 0)).add("3344", (0, 0)).add("5566", (1, 0))
    diagnosis = diagnose(board)
    assert diagnosis.suspects == (1, 2, 3)
    assert {each.changes[0].row for each in diagnosis.corrections} == {1, 2, 3}


@settings(max_examples=120)
@given(marked_boards(most=6).filter(lambda board: len(board.turns) > 1))
def test_against_brute_force(board):
    assume(not fitting(board))
    diagnosis = diagnose(board)
    assert diagnosis.suspects == tuple(row for row in board.rows if fitting(without(board, [row])))
    fewest = min(len(board.rows_against(code)) for code in all_codes(board.rules))
    assert len(diagnosis.together) == (0 if fewest == 1 else fewest)
    assert not any(fitting(without(board, gone)) for gone in combinations(board.rows, fewest - 1))
    for correction in diagnosis.corrections:
        assert correction.swap or len(correction.changes) == fewest
        assert len(fitting(corrected(board, correction))) == correction.remaining > 0


def test_a_row_can_be_wrong_by_itself():
    diagnosis = diagnose(Board(PRESETS["classic"]).add("1111", (0, 1)))
    assert diagnosis.suspects == (1,)
    assert {each.changes[0].score for each in diagnosis.corrections} == {(0, 0), (1, 0)}


def test_a_board_of_nonsense_still_gets_a_way_out():
    board = Board(Rules(4, "123456"))
    for row in range(40):
        guess = draw_code(board.rules, f"guess {row}")
        board = board.add(guess, score(draw_code(board.rules, f"secret {row}"), guess))
    diagnosis = diagnose(board)
    assert not diagnosis.proved
    assert fitting(corrected(board, diagnosis.corrections[0]))


def swapped(board, rows):
    turns = enumerate(board.turns, 1)
    return Board(
        board.rules,
        tuple(Turn(t.guess, Score(*t.score[::-1])) if row in rows else t for row, t in turns),
    )


@settings(max_examples=150)
@given(marked_boards(most=6), st.sampled_from([range(1, 7), [1], [2], []]))
def test_the_swaps_that_fit_are_offered_first(board, slips):
    board = swapped(board, slips)
    assume(all(turn.score != (board.rules.pegs - 1, 1) for turn in board.turns))
    assume(not fitting(board))
    tried = [swapped(board, rows) for rows in (board.rows, *([row] for row in board.rows))]
    fits = list(dict.fromkeys(filter(fitting, tried)))
    offered = diagnose(board).corrections
    assert [corrected(board, each) for each in offered[: len(fits)]] == fits
    assert [each.swap for each in offered] == [at < len(fits) for at in range(len(offered))]
    assert len({each.changes for each in offered}) == len(offered)


def test_a_swap_in_one_row_comes_before_smaller_changes():
    board = Board(PRESETS["numerical"]).add("0123", (2, 0)).add("0245", (0, 1)).add("6728", (0, 3))
    first = diagnose(board).corrections[0]
    assert corrected(board, first).fits("1672")
    assert first.sentence(board.rules).startswith("You may have swapped black and white: row 1 is ")


@pytest.mark.parametrize("work", [1, 2_000_000, 5_000_000])
@settings(max_examples=40)
@given(board=marked_boards(most=6))
def test_what_is_said_past_the_budget_is_true(work, board):
    assume(not fitting(board))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(contradictions, "SEARCH_WORK", work)
        patch.setattr(contradictions, "CORRECTION_WORK", 0)
        diagnosis = diagnose(board)
    suspects = tuple(row for row in board.rows if fitting(without(board, [row])))
    fewest = min(len(board.rows_against(code)) for code in all_codes(board.rules))
    assert set(diagnosis.suspects) <= set(suspects)
    assert diagnosis.fewest <= fewest
    assert diagnosis.suspects or fitting(without(board, diagnosis.together))
    if diagnosis.proved:
        assert (diagnosis.suspects, len(diagnosis.together) or 1) == (suspects, fewest)
    else:
        assert "not proved" in diagnosis.sentence or "Not every" in diagnosis.sentence
    assert diagnosis.corrections
    for correction in diagnosis.corrections:
        assert len(fitting(corrected(board, correction))) == correction.remaining > 0
