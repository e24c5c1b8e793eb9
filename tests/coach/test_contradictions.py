from itertools import combinations

from hypothesis import assume, given, settings

from mastermind import PRESETS, Board, Rules, score
from mastermind.coach.contradictions import diagnose
from mastermind.game.draw import draw_code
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
        assert len(correction.changes) == fewest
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
