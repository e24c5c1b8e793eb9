"""A user's heuristics and solvers: their guesses against brute force, and their faults."""

import itertools
import math
import random
import re
import sys
import threading
from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mastermind import (
    PRESETS,
    Board,
    MastermindError,
    Position,
    Rules,
    evaluate,
    guess_cost,
    new_game,
    part_cost,
    play_out,
    score,
    solver,
)
from mastermind.engine import own_heuristics
from mastermind.game.notation import parse_row
from tests.support import all_codes, fitting, played_boards

pytestmark = pytest.mark.xdist_group("kernels")

CLASSIC = Board(PRESETS["classic"].unlimited)
SMALL = Rules(3, "1234")
NOISE = np.array([0, *random.Random(1).choices(range(-9, 10), k=300)])


def text(tree):
    return "".join(tree.json())


@pytest.mark.parametrize("preset", ["classic", "super"])
@pytest.mark.parametrize(
    ("ours", "cost"),
    [
        ("parts", lambda sizes: -np.sign(sizes)),
        ("parts", lambda sizes: sizes == 0),
        ("expected", lambda sizes: sizes**2 / 7),
        ("entropy", lambda sizes: sizes * np.log(sizes)),
    ],
)
def test_a_cost_for_each_part_rebuilds_our_trees_with_all_their_ties(preset, ours, cost):
    assert np.array_equal(evaluate(part_cost(cost), preset).rows, evaluate(ours, preset).rows)


def negative_entropy(sizes):
    shares = sizes / sizes.sum(axis=1, keepdims=True)
    return np.nansum(shares * np.log2(shares), axis=1)


@pytest.mark.parametrize("possible_only", [False, True])
@pytest.mark.parametrize(
    ("ours", "cost"),
    [
        ("parts", lambda sizes: -(sizes > 0).sum(axis=1)),
        ("knuth", lambda sizes: sizes.max(axis=1)),
        ("entropy", negative_entropy),
    ],
)
def test_a_cost_for_each_guess_rebuilds_our_trees(ours, cost, possible_only, monkeypatch):
    monkeypatch.setattr(own_heuristics, "CHUNK", 700)
    trees = (evaluate(s, "classic", possible_only=possible_only) for s in (guess_cost(cost), ours))
    assert len(set(map(text, trees))) == 1


def test_the_last_column_is_the_win():
    only_possible = guess_cost(lambda sizes: np.where(sizes[:, -1], sizes.max(axis=1), np.inf))
    knuth = evaluate("knuth", "classic", possible_only=True)
    assert text(evaluate(only_possible, "classic")) == text(knuth)


COSTS = {
    "noise": lambda size: NOISE[np.asarray(size, int)],
    "capped": lambda size: np.minimum(size, 4) ** 2 + size**2 // 9,
    "wavy": lambda size: size**2 + 7 * np.sin(size),
    "steep": lambda size: size**12.5,
    "tiny": lambda size: 1e-300 * size**1.5,
    "huge": lambda size: 1e300 * size**1.5,
    "singles": lambda size: -1.0 * (size == 1),
    "concave": np.sqrt,
}


def cheapest(cost, board, possible_only):
    left = fitting(board)
    guesses = left if possible_only else [*left, *all_codes(board.rules)]
    parts = (Counter(score(code, guess) for code in left).values() for guess in guesses)
    costs = [math.fsum(cost(float(size)) for size in sizes) for sizes in parts]
    lowest = min(costs)
    return next(g for g, c in zip(guesses, costs, strict=True) if c <= lowest + abs(lowest) * 1e-13)


def check_loop(message, rules, cost, possible_only):
    board = Board(rules, tuple(parse_row(rules, row) for row in re.findall(r"\d+=\d,\d", message)))
    guess = cheapest(cost, board, possible_only)
    assert f"{guess}, does not split" in message
    assert len({score(code, guess) for code in fitting(board)}) == 1


@pytest.mark.parametrize("name", COSTS)
@settings(max_examples=15)
@given(played_boards(most=1).filter(lambda board: 8 < board.rules.size <= 130), st.booleans())
def test_any_cost_gives_the_true_cheapest_guess_or_names_the_true_loop(name, board, possible_only):
    assume(not board.solved)
    cost = COSTS[name]
    for heuristic in (part_cost(cost), guess_cost(lambda sizes: cost(sizes).sum(axis=1))):
        try:
            waiting = [evaluate(heuristic, board, possible_only=possible_only)]
        except MastermindError as error:
            check_loop(str(error), board.rules, cost, possible_only)
            continue
        while waiting:
            if (node := waiting.pop()).secrets > 2:
                assert node.guess == cheapest(cost, node.board, possible_only)
                assert possible_only or heuristic(node.board) == node.guess
                waiting += node.next.values()


def test_a_loop_is_found_in_a_large_set_too():
    with pytest.raises(MastermindError, match=r"sqrt failed after 1111=0,0: .* 1111, does not"):
        evaluate(part_cost(np.sqrt), "classic")


def test_a_heuristic_plays_a_game():
    game = new_game("super", secret="86381")
    assert play_out(game, part_cost(np.square)) == play_out(game, solver("expected"))


@pytest.mark.parametrize(
    ("heuristic", "reason"),
    [
        (part_cost(lambda sizes: np.log(sizes - 3)), "size 1 costs nan"),
        (part_cost(lambda sizes: 2**sizes), "size 1024 costs inf"),
        (part_cost(lambda sizes: sizes.sum()), "a real number for each size"),
        (part_cost(lambda sizes: sizes[1:]), "shape (1296,). It must"),
        (part_cost(lambda sizes: sizes * 1j), "complex128"),
        (part_cost(lambda sizes: None), "it returned None"),
        (part_cost(lambda sizes: [[1], [1, 2]]), "it returned [[1], [1, 2]]"),
        (part_cost(lambda sizes: sizes / sizes.sum()), "depends on the other sizes"),
        (part_cost(math.log), "it raised TypeError"),
        (guess_cost(lambda sizes: sizes), "a real number for each guess"),
        (guess_cost(lambda sizes: (sizes * np.log(sizes)).sum(axis=1)), "1111 costs nan"),
    ],
)
def test_a_faulty_heuristic_is_explained(heuristic, reason):
    with pytest.raises(MastermindError, match=f"failed at the first guess: .*{re.escape(reason)}"):
        evaluate(heuristic, "classic")


def test_a_plain_solver_is_asked_once_for_each_position_on_the_callers_thread():
    asked = Counter()

    def highest(board):
        asked[board, threading.current_thread()] += 1
        return Position(board).codes()[-1]

    tree = evaluate(highest, SMALL)
    assert Counter(asked.values()) == {1: SMALL.size}
    assert {thread for _, thread in asked} == {threading.current_thread()}
    games = (play_out(new_game(SMALL, secret=secret), highest) for secret in all_codes(SMALL))
    assert Counter(len(board.turns) for board in games) == tree.lengths


def test_a_plain_solver_may_waste_guesses_even_on_a_certain_code():
    def static(board):
        fixed = ["112", "233", "341", "424", "112", "123"]
        return fixed[len(board.turns)] if len(board.turns) < 6 else Position(board).codes()[0]

    games = (play_out(new_game(SMALL, secret=secret), static) for secret in all_codes(SMALL))
    assert Counter(len(board.turns) for board in games) == evaluate(static, SMALL).lengths


def second_guess(answer):
    return lambda board: answer() if board.turns else "1122"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (lambda: "1127", "1122=0,0: it played '1127'. Guess must contain digits 1-6 only."),
        (lambda: 1234, "1122=0,0: it returned 1234, not a string"),
        (lambda: None, "1122=0,0: it returned None"),
        (lambda: {}["x"], "1122=0,0: it raised KeyError"),
        (sys.exit, "1122=0,0: it raised SystemExit"),
        (lambda: "1122", "1122=0,0 1122=0,0: it is in a loop"),
    ],
)
def test_a_faulty_solver_is_told_its_position(answer, reason):
    with pytest.raises(MastermindError, match=re.escape(f"failed after {reason}")):
        evaluate(second_guess(answer), "classic")


def test_a_solver_that_wanders_without_repeating_is_stopped():
    guesses = itertools.cycle(code for code in all_codes(CLASSIC.rules) if "6" not in code)
    with pytest.raises(MastermindError, match="100 guesses have not broken the code"):
        evaluate(lambda board: next(guesses), CLASSIC.add("6666", (3, 0)))


def test_a_heuristic_without_its_decorator_is_told_of_it():
    with pytest.raises(MastermindError, match="needs part_cost or guess_cost"):
        evaluate(lambda sizes: sizes**2, "classic")


def test_a_cost_that_rules_every_guess_out_is_refused():
    with pytest.raises(MastermindError, match="every guess costs inf"):
        evaluate(guess_cost(lambda sizes: np.full(len(sizes), np.inf)), "classic")
