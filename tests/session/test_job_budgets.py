"""No job does more than a bounded amount of counted work, on the largest board there is."""

import random

import pytest

from mastermind import Board, Rules, score
from mastermind.coach import deductions
from mastermind.engine.remaining import Remaining
from mastermind.game.scoring import Score
from mastermind.session import jobs
from mastermind.session.context import think_at_once

RULES = Rules(10, "0123456789")
SECRET = "3141502653"
MOST_WORK = 1_200_000_000


class Meter:
    """A `think` that notes the work of counting that each job does."""

    def __init__(self):
        self.jobs = []

    def __call__(self, job, *arguments):
        self.jobs.append(0)
        return job(*arguments)


@pytest.fixture
def think(monkeypatch):
    meter, count = Meter(), Remaining.__init__

    def metered(self, board):
        count(self, board)
        meter.jobs[-1] += self.work

    monkeypatch.setattr(Remaining, "__init__", metered)
    yield meter
    assert 0 < max(meter.jobs) <= MOST_WORK


def played(rows, symbols=RULES.alphabet, wrong=()):
    draw, board = random.Random(rows), Board(RULES)
    for row in range(1, rows + 1):
        guess = "".join(draw.choices(symbols, k=10))
        secret = "".join(draw.choices(RULES.alphabet, k=10)) if row in wrong else SECRET
        board = board.add(guess, score(secret, guess))
    return board


def first_correction(board, found):
    for change in found["corrections"][0]:
        board = board.regrade(change["row"], Score(change["exact"], change["near"]))
    return board


def test_a_swap_throughout_is_the_first_offer(think):
    board, typed = played(15), Board(RULES)
    for guess, (exact, near) in board.turns:
        typed = typed.add(guess, (near, exact))
    found = think(jobs.solution, typed)
    assert found["offers"][0] == "You may have swapped black and white in every row (1 code left)"
    assert first_correction(typed, found) == board


@pytest.mark.parametrize("rows", [30, 100])
def test_nonsense_gets_a_way_out_that_is_not_called_the_smallest(think, rows):
    board = played(rows, wrong=range(rows + 1))
    found = think(jobs.solution, board)
    assert not found["proved"]
    assert "not proved" in found["sentence"]
    assert think(Remaining, first_correction(board, found)).count


def test_a_few_mistakes_among_many_rows_are_found(think):
    board = played(30, wrong=(2, 9, 17, 25))
    found = think(jobs.solution, board)
    assert found["together"] == board.rows_against(SECRET)
    assert first_correction(board, found).fits(SECRET)


def test_assist_splits_rows_that_teach_little_into_several_jobs(think):
    board = played(40, "89")
    known = jobs.assist(think, board, "8888888888")
    assert len(think.jobs) > 1
    assert len(known["left"]) == 40
    assert known["left"][-1] == 8**10
    assert known["symbols"] == ["01234567"] * 10
    assert "contradicts row 1" in known["warning"]


def test_an_ordinary_assist_is_one_job(think):
    assert len(jobs.assist(think, played(12), None)["left"]) == 12
    assert len(think.jobs) == 1


@pytest.mark.parametrize("work", [1, 100_000_000, deductions.PROOF_WORK])
def test_a_deduction_past_the_budget_still_follows_from_its_rows(think, monkeypatch, work):
    monkeypatch.setattr(deductions, "PROOF_WORK", work)
    board = played(100)
    fact = think(deductions.deduce, board)
    proved = think(Remaining, board.only(fact.rows))
    assert proved.symbols()[fact.position] == fact.symbols == SECRET[fact.position]


def test_a_review_is_one_job_for_each_row_and_for_each_move_of_the_engine(think):
    board = Board(Rules(4, "1234567")).add("1727", (0, 0)).add("3456", (4, 0))
    found = jobs.review(think, board, None, 9)
    assert found == jobs.review(think_at_once, board, "3456", 9)
    assert len(think.jobs) == 2 + len(found["engine_rows"])
