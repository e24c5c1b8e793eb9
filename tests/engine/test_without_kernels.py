"""The NumPy path: its scorer, whole games where Numba is missing, and a hint on a cold cache."""

import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from mastermind import PRESETS, Board, Rules, score
from mastermind.coach.advice import ESTIMATE_NOTE
from mastermind.engine import numpy_scorer
from mastermind.engine.codes import encode
from mastermind.engine.position import Position
from mastermind.engine.solvers import SOLVERS, STRATEGIES
from mastermind.game.draw import draw_code
from mastermind.game.moves import Step
from mastermind.session import jobs
from tests.support import board_of

pytestmark = pytest.mark.usefixtures("untraced")

NO_NUMBA = "import sys; sys.modules['numba'] = None\n"


def python(program, *arguments, **environment):
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


@pytest.mark.parametrize("pegs", range(1, 11))
@pytest.mark.parametrize(("colors", "count"), [(1, 1), (2, 63), (10, 64), (10, 65), (4, 150)])
def test_the_numpy_scorer_agrees_with_the_plain_one(pegs, colors, count, monkeypatch):
    monkeypatch.setattr(numpy_scorer, "CHUNK_WORDS", 16)
    rules = Rules(pegs, "0123456789"[:colors])
    drawn = [draw_code(rules, f"scorer {n}") for n in range(count + 20)]
    guesses, candidates = drawn[:40], sorted(set(drawn[20:]))
    metric = STRATEGIES["expected"].metric(pegs, count)._replace(win=1000)

    def cost(guess):
        parts = Counter(score(code, guess) for code in candidates)
        return sum(1000 if given.exact == pegs else size**2 for given, size in parts.items())

    found = numpy_scorer.costs(rules, encode(rules, guesses), encode(rules, candidates), metric)
    assert found.tolist() == list(map(cost, guesses))


@pytest.mark.xdist_group("kernels")
@pytest.mark.parametrize("name", ["knuth", "entropy"])
@pytest.mark.parametrize("rows", [(), ("11234", "55667", "78812")])
def test_a_numpy_choice_that_is_not_sampled_is_the_compiled_one(name, rows):
    board = board_of(PRESETS["super"], "86381", *rows)
    choice = STRATEGIES[name].choose(Position(board, numpy_only=True))
    assert not choice.sampled
    assert choice == STRATEGIES[name].choose(Position(board))


GAMES = """
import json, threading
threading.Thread.start = None
from mastermind import Rules, new_game, play_out, solver
from mastermind.game.board import Board
from mastermind.session import jobs
from mastermind.session.context import think_at_once

pegs, colors, repeats, names = json.loads(sys.argv[1])
rules = Rules(pegs, "0123456789"[:colors], repeats, 20)
games = [play_out(new_game(rules, seed="numpy"), solver(name)) for name in names]
board = Board(rules, games[0].turns)
print(json.dumps({
    "solved": [game.solved for game in games],
    "hint": jobs.hint(board.upto(1), 2)[0],
    "solution": jobs.solution(board.upto(1)),
    "review": jobs.review(think_at_once, board, None, 2)["turns"],
}))
"""


@pytest.mark.parametrize(
    ("pegs", "colors", "repeats", "names"),
    [(6, 9, True, SOLVERS), (10, 10, True, ["best"]), (10, 10, False, ["best"])],
)
def test_large_boards_are_played_and_coached_without_numba_or_threads(pegs, colors, repeats, names):
    done = python(NO_NUMBA + GAMES, json.dumps([pegs, colors, repeats, names]))
    assert done.stderr == ""
    found = json.loads(done.stdout)
    assert found["solved"] == [True] * len(names)
    hint, solution, second_row = found["hint"], found["solution"], found["review"][1]
    assert hint["guess"] == solution["guess"] == second_row["best"]
    assert solution["sampled"]
    assert second_row["estimate"]
    assert hint["sentence"] == f"{solution['sentence']} {ESTIMATE_NOTE}"


def test_a_hint_that_is_no_estimate_has_no_note():
    board = Board(PRESETS["classic"]).add("1122", (0, 0))
    assert jobs.hint(board, Step.DEDUCTION + 1)[0]["sentence"] == jobs.solution(board)["sentence"]


def test_without_numba_strategy_plays_a_sample_and_explains_why_it_builds_no_tree():
    program = NO_NUMBA + "from mastermind.cli.app import main; main()"
    tree = python(program, "strategy", "--preset", "classic")
    assert tree.returncode == 1
    assert tree.stderr.startswith("A whole strategy needs Numba")
    flags = ("--preset", "hard", "--sample", "2", "--seed", "a", "--json")
    sample = json.loads(python(program, "strategy", *flags).stdout)
    assert (sample["secrets"], sample["sampled"]) == (2, True)


FIRST_HINT = """
from mastermind import PRESETS, Board, solver
from mastermind.engine import background, compiling
from mastermind.engine.position import Position
from mastermind.engine.solvers import STRATEGIES
from mastermind.session import jobs

compiling.listeners.append(lambda: print(compiling.NOTICE))
board = Board(PRESETS["impossible"]).add(PRESETS["impossible"].alphabet[:8], (1, 4))
in_numpy = STRATEGIES["best"].choose(Position(board, numpy_only=True)).guess
assert jobs.hint(board, 2)[0]["guess"] == in_numpy
assert not compiling.is_under_way()
"""

LATER_HINTS = """
assert background._compiler.wait() == 0
assert jobs.hint(board, 2)[0]["guess"] == solver()(board) != in_numpy
for preset in ("super", "hard"):
    rules = PRESETS[preset]
    few = Board(rules).add(rules.alphabet[0] * rules.pegs, (rules.pegs - 2, 0))
    assert jobs.hint(few, 2)[0]["guess"] == solver()(few)
"""


def test_a_first_hint_compiles_nothing_and_later_ones_use_the_kernels(tmp_path):
    done = python(FIRST_HINT + LATER_HINTS, NUMBA_CACHE_DIR=str(tmp_path))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_the_compiling_process_is_ended_with_the_program(tmp_path):
    last_words = "import atexit; atexit.register(lambda: print(background._compiler.returncode))\n"
    done = python(last_words + FIRST_HINT, NUMBA_CACHE_DIR=str(tmp_path))
    assert (done.returncode, done.stderr) == (0, "")
    assert int(done.stdout) != 0
