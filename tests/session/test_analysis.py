"""The analysis of a position: its values, and the boards that have none."""

from dataclasses import replace

import pytest

from mastermind import PRESETS, Rules
from mastermind.coach import analysis as engine
from mastermind.engine.value import Value
from mastermind.session.analysis import analyze
from mastermind.session.context import think_at_once
from mastermind.session.typed_boards import position_of_rows

CLASSIC = PRESETS["classic"]
ROWS = ("1123=1,2", "2111=2,0")


def analysis(rows=ROWS, guesses=(), top=5, rules=CLASSIC, think=think_at_once):
    return analyze(think, position_of_rows(rules, rows), guesses, top)


def by_guess(found):
    return {each["guess"]: each for each in found["guesses"]}


def valuing(best, *others):
    """A `think` with these values, for the orders that a real estimate gives only by chance."""

    def think(job, *arguments):
        if job is engine.leaders:
            return (best.guess,)
        if job is engine.value:
            return next(each for each in (best, *others) if arguments[1] in (None, each.guess))
        return job(*arguments)

    return think


def test_each_guess_is_listed_once_with_its_parts():
    found = analysis(guesses=["5351", "5 3 5 1", "2321"], top=0)
    assert found["asked"] == ["5351", "2321"]
    assert {guess: each["possible"] for guess, each in by_guess(found).items()} == {
        "5351": False,
        "2321": True,
    }
    assert [part["count"] for part in by_guess(found)["5351"]["parts"]] == [8, 3, 6, 1, 2]


def test_a_guess_that_beats_an_estimated_best_becomes_the_best():
    think = valuing(Value("1416", 56, 0, False), Value("4511", 53, 0, True))
    found = analysis(guesses=["4511"], think=think)
    assert (found["best"], found["total"], found["proved"]) == ("4511", 53, False)
    assert [each["verdict"] for each in found["guesses"]] == ["~best", "~0.150"]
    assert "an estimate" in found["sentence"]


def test_an_estimate_never_beats_a_proved_best():
    think = valuing(Value("1416", 53, 0, True), Value("3451", 51, 0, False))
    found = analysis(guesses=["3451"], think=think)
    assert (found["best"], found["total"], found["proved"]) == ("1416", 53, True)
    assert [(each["cost"], each["proved"]) for each in found["guesses"]] == [(0, True), (0, False)]


def test_losing_fewer_codes_comes_before_a_lower_total():
    think = valuing(Value("1416", 56, 0, True), Value("4511", 53, 2, True))
    best, other = analysis(guesses=["4511"], think=think)["guesses"]
    assert (best["verdict"], other["verdict"]) == ("best", "+2 lost")
    assert "lose" not in best["sentence"]


@pytest.mark.parametrize("attempts", [1, 2])
def test_rows_that_use_up_the_attempts_are_valued_with_no_limit(attempts):
    found = analysis(rules=replace(CLASSIC, attempts=attempts))
    assert found["guesses"] == analysis(rules=replace(CLASSIC, attempts=None))["guesses"]
    assert "No attempt is left" in found["sentence"]


@pytest.mark.parametrize(
    ("rows", "remaining", "sentence"),
    [
        (["1123=1,2", "2321=4,0"], 1, "Broken: the code is 2321."),
        (["1123=4,0", "6666=0,0"], 1, "Broken: the code is 1123."),
        (["1122=0,0", "1122=4,0"], 0, "No code fits"),
    ],
)
def test_a_board_with_nothing_to_guess_says_why(rows, remaining, sentence):
    found = analysis(rows, ["1234"])
    assert (found["remaining"], found["total"], found["best"]) == (remaining, 0, None)
    assert found["guesses"] == []
    assert found["sentence"].startswith(sentence)


def test_the_largest_board_is_estimated_with_a_job_for_each_question():
    jobs = []

    def think(job, *arguments):
        jobs.append(job)
        return job(*arguments)

    guesses = ["0000000000", "0000011111"]
    found = analysis(["0011223344=1,2"], guesses, 1, Rules(10, "0123456789"), think)
    assert not found["proved"]
    assert found["codes"] == []
    assert (jobs.count(engine.value), jobs.count(engine.parts)) == (4, 3)
    for each in found["guesses"]:
        assert sum(part["count"] for part in each["parts"]) == found["remaining"]


def test_rows_can_come_from_a_spreadsheet():
    saved = ['"1123","1","2"', ",,", "2111;2;0;"]
    assert position_of_rows(CLASSIC, saved) == position_of_rows(CLASSIC, ROWS)


def test_values_are_those_of_an_independent_search():
    found = analysis(guesses=["4511", "3451", "5351"], top=1)
    assert (found["remaining"], found["total"], found["proved"]) == (20, 53, True)
    valued = [by_guess(found)[guess] for guess in found["asked"]]
    assert [(each["total"], each["cost"], each["verdict"]) for each in valued] == [
        (53, 0, "best"),
        (54, 0.05, "+0.050"),
        (58, 0.25, "+0.250"),
    ]


def test_the_openings_of_classic_come_in_their_true_order():
    totals = [each["total"] for each in analysis(())["guesses"]]
    assert totals == [5625, 5673, 5702, 5791, 6318]


def test_on_the_last_attempt_only_a_possible_code_wins_anything():
    found = analysis(guesses=["2321", "5351"], top=0, rules=replace(CLASSIC, attempts=3))
    assert [(each["lost"], each["verdict"]) for each in found["guesses"]] == [
        (19, "best"),
        (20, "+1 lost"),
    ]
