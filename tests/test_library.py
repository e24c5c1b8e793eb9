import subprocess
import sys

import pytest

import mastermind


def test_no_name_is_public_by_accident():
    assert sorted(mastermind.__all__) == [
        *("Board", "MastermindError", "Match", "PRESETS", "Position", "Rated", "Rules", "Score"),
        *("Solver", "Tree", "Turn", "Value", "View", "evaluate", "guess_cost", "new_game"),
        *("part_cost", "play_out", "review", "score", "solver"),
    ]
    assert set(mastermind.__all__) <= set(dir(mastermind))
    assert not hasattr(mastermind, "Positon")


def test_numpy_loads_with_the_first_name_that_needs_it_and_a_plain_solver_needs_no_numba():
    program = """
import sys
sys.modules["numba"] = None
import mastermind
assert "numpy" not in sys.modules
from mastermind import *
print(evaluate(lambda board: Position(board).codes()[0], "classic").total)
try:
    evaluate(part_cost(abs), "classic")
except MastermindError as error:
    print(error)
"""
    total, refusal = subprocess.check_output(
        [sys.executable, "-c", program], text=True
    ).splitlines()
    assert total == "7471"
    assert "needs Numba" in refusal


def test_a_solver_of_ones_own_is_held_to_the_rules():
    game = mastermind.new_game("classic", secret="1234")
    board = mastermind.play_out(game, lambda board: "1111")
    assert (board.solved, len(board.turns)) == (False, 10)
    with pytest.raises(mastermind.MastermindError, match="4 digits"):
        mastermind.play_out(game, lambda board: "11")


def test_an_unknown_solver_names_the_known_ones():
    with pytest.raises(mastermind.MastermindError, match="knuth"):
        mastermind.solver("oracle")


def test_a_row_is_added_with_its_score_under_either_name():
    board = mastermind.Board(mastermind.PRESETS["classic"])
    added = board.add("1122", (1, 0))
    assert added.turns == (("1122", (1, 0)),)
    assert board.add("1122", score=(1, 0)) == board.add(guess="1122", result=(1, 0)) == added
    with pytest.raises(TypeError):
        board.add("1122")
    with pytest.raises(TypeError):
        board.add("1122", score=(1, 0), result=(0, 0))
