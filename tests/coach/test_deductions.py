import pytest
from hypothesis import given, settings

from mastermind import PRESETS
from mastermind.coach.advice import advise
from mastermind.coach.assist import assist, warning
from mastermind.coach.deductions import deduce
from tests.support import board_of, fitting, played_boards

CLASSIC = PRESETS["classic"]


def holds(fact, code):
    pegs = code if fact.position is None else code[fact.position]
    return fact.fewest <= sum(peg in fact.symbols for peg in pegs) <= fact.most


@settings(max_examples=200)
@given(played_boards())
def test_a_deduction_is_true_of_every_code_that_fits_its_rows_and_needs_them_all(board):
    fact = deduce(board)
    assert all(holds(fact, code) for code in fitting(board.only(fact.rows)))
    for spare in fact.rows if len(fact.rows) > 1 else ():
        fewer = board.only(row for row in fact.rows if row != spare)
        assert not all(holds(fact, code) for code in fitting(fewer))


@pytest.mark.parametrize(
    ("preset", "secret", "guesses", "sentence"),
    [
        ("classic", "3456", ["1122"], "Row 1 shows that the code has no 1 or 2."),
        ("classic", "3456", ["1122", "3111"], "Rows 1 and 2 show that position 1 must be 3."),
        ("classic", "3356", ["3333"], "Row 1 shows that 3 is in the code at least 2 times."),
        ("numerical", "2156", ["1234"], "Row 1 shows that position 1 is not 1."),
        ("numerical", "1356", ["1234"], "exactly 2 pegs from 1, 2, 3 and 4."),
        ("numerical", "1356", [], "any of 5,040 codes"),
    ],
)
def test_sentences(preset, secret, guesses, sentence):
    assert sentence in deduce(board_of(PRESETS[preset], secret, *guesses)).sentence


def test_a_guess_that_cannot_be_the_code_is_called_a_probe():
    advice = advise(board_of(CLASSIC, "1116", "1111", "1112"), "knuth")
    assert (advice.possible, advice.remaining, len(advice.codes)) == (False, 4, 4)
    assert "probe" in advice.sentence


def test_assist_counts_and_warns():
    board = board_of(CLASSIC, "3456", "1122", "3111")
    assert assist(board).left == (256, 64)
    assert assist(board).symbols == ("3", "3456", "3456", "3456")
    assert warning(board, "3444") is None
    assert "contradicts row 2" in warning(board, "4444")
