from collections import Counter
from dataclasses import fields, replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind import PRESETS, Board, new_game, play_out, score, solver
from mastermind.coach.explanations import explain, marks
from mastermind.coach.ratings import Rated, costliest, describe_cost, summary
from mastermind.coach.review import rate, review
from mastermind.game.errors import InvalidCode
from mastermind.session import api_types
from tests.support import (
    all_codes,
    board_of,
    codes,
    fitting,
    naive_score,
    played_boards,
    small_rules,
)

CLASSIC = PRESETS["classic"]


def rated(rules, secret, *guesses):
    return list(review(board_of(rules, secret, *guesses), secret))


def parts_of(left, guess):
    parts = {}
    for code in left:
        parts.setdefault(naive_score(code, guess), []).append(code)
    return parts


def brute_force(rules):
    """A function for the guesses that some codes take in all, with a first guess and no limit."""

    def total(left, guess):
        rest = parts_of((code for code in left if code != guess), guess)
        return len(left) + sum(least(tuple(part)) for part in rest.values())

    @cache
    def least(left):
        useful = (g for g in all_codes(rules) if g in left or len(parts_of(left, g)) > 1)
        return min(total(left, guess) for guess in useful)

    return total


@given(small_rules(pegs=3, colors=3).flatmap(lambda rules: played_boards(rules)))
def test_cost_and_skill_are_those_of_a_brute_force_search(board):
    total = brute_force(board.rules)
    for row in review(board):
        left = fitting(board.upto(row.turn - 1))
        least = min(total(left, guess) for guess in all_codes(board.rules))
        loss = total(left, row.guess) - least
        assert (row.cost, row.estimate) == (loss / len(left), False)
        assert total(left, row.best) == least
        assert row.skill == 100 * (len(left) - loss) // len(left)
        assert (
            (row.skill == 100) == (row.best == row.guess) == (row.verdict == "best") == (not loss)
        )
        for guess, parts in ((row.guess, row.parts), (row.best, row.best_parts)):
            true = {given: len(part) for given, part in parts_of(left, guess).items()}
            assert {(p.exact, p.near): p.count for p in parts if p.count} == true
        assert [(p.exact, p.near) for p in row.parts] == [(p.exact, p.near) for p in row.best_parts]


def test_a_guess_that_ties_with_the_best_is_the_best():
    rows = rated(CLASSIC, "2321", "1123", "2111", "4511")
    row = rows[2]
    assert (row.before, row.skill, row.cost, row.best, row.estimate) == (20, 100, 0, "4511", False)
    assert costliest(rows).turn == 2


def test_a_guess_with_a_fine_split_can_be_the_worst_move():
    rows = rated(CLASSIC, "1422", "1122", "1223")
    assert costliest(rows) == rows[1]
    assert rows[1].cost == (60 - 56) / rows[1].before
    assert f"56 guesses in all for the {rows[1].before} codes, against 60." in rows[1].lessons[0]


@pytest.mark.parametrize(
    ("opening", "total", "skill", "verdict"),
    [
        ("1123", 5625, 100, "best"),
        ("1234", 5673, 96, "good"),
        ("1122", 5702, 94, "good"),
        ("1112", 5791, 87, "inaccuracy"),
        ("1111", 6318, 46, "blunder"),
    ],
)
def test_an_opening_costs_what_is_published(opening, total, skill, verdict):
    (row,) = rated(CLASSIC, "6543", opening)
    assert (row.cost, row.skill, row.verdict) == ((total - 5625) / 1296, skill, verdict)


def test_a_split_is_the_reason_only_where_it_is_better():
    def reason(opening):
        return rated(CLASSIC, "6543", opening)[0].lessons[0].partition(". ")[2]

    assert reason("1234") == "It leaves fewer at worst (276 against 312)."
    assert reason("1112") == (
        "It splits the codes into more parts (14 against 11) "
        "and leaves fewer at worst (276 against 317)."
    )
    assert reason("1122") == (
        "Its largest part is larger (276 against 256), but what it leaves is quicker to finish."
    )


def test_a_small_cost_is_never_shown_as_nothing():
    assert describe_cost(1 / 1296, False) == "less than 0.01 guesses"
    best = rated(CLASSIC, "6543", "1123")[0]
    text = summary([best, best, replace(best, turn=3, skill=99, cost=1 / 1296)])
    assert "skill 99" in text
    assert text.endswith("would have saved less than 0.01 guesses.")


def test_on_the_last_attempt_a_code_that_cannot_win_has_no_skill():
    rules = replace(CLASSIC, attempts=2)
    rows = rated(rules, "3456", "1122", "1345")
    assert (rows[1].skill, rows[1].verdict, rows[1].forfeited) == (0, "blunder", 1)
    assert rows[1].lessons[0] == (
        f"1345 wins none of the 256 codes in the attempts left, where {rows[1].best} wins 1."
    )
    assert rated(rules, "3456", "1122", "3333")[1].skill == 100


def test_wasting_a_turn_that_also_loses_codes_has_no_more_skill_than_wasting_one():
    guesses = ["1123", "1124", "1125", "5566", "1111", "2222", "3333", "4444", "5555"]
    harmless, harmful = rated(CLASSIC, "3221", *guesses)[-2:]
    assert (harmless.forfeited, harmless.skill, harmful.forfeited, harmful.skill) == (0, 0, 3, 0)


def test_skill_is_scaled_by_the_share_of_the_codes_that_are_still_won():
    # With two attempts left, a guess wins one code for each of its parts.
    board = board_of(replace(CLASSIC, attempts=4), "2321", "1123", "2111", "1111")
    left, row = fitting(board.upto(2)), list(review(board))[2]
    wins, most = (
        len(parts_of(left, "1111")),
        max(len(parts_of(left, g)) for g in all_codes(CLASSIC)),
    )
    assert row.forfeited == most - wins > 0
    assert row.skill == 100 * (20 - round(20 * row.cost) - row.forfeited) * wins // (20 * most)
    assert row.lessons[0] == (
        f"1111 wins {wins} of the 20 codes in the attempts left, where {row.best} wins {most}."
    )
    assert summary([row]).endswith("would have had a better chance to win.")


def test_rows_past_the_attempt_limit_are_rated_without_it():
    guesses = ("1122", "1344", "3456")
    limited, free = (rated(replace(CLASSIC, attempts=n), "3456", *guesses) for n in (2, None))
    assert limited == free


def test_a_guess_that_contradicts_a_row_is_a_good_probe_or_not():
    good = rated(CLASSIC, "2321", "1123", "2111", "4511")[2]
    assert good.lessons == (
        "4511 contradicts row 1, so it could not win, but it was a good probe.",
    )
    assert rated(CLASSIC, "2321", "1123", "2111", "1111")[2].lessons[1] == (
        "1111 contradicts row 1: if it were the code, 1123 would have scored 2 exact, 0 near, "
        "not 1 exact, 2 near. It was not a good probe either."
    )


def test_a_code_that_was_certain_is_pointed_out():
    *_, miss, win = rated(CLASSIC, "1111", "1112", "2111", "2112", "5555", "1111")
    assert (miss.cost, miss.skill, win.skill) == (1, 0, 100)
    assert miss.lessons[0].startswith("The code was already certain: only 1111 was left.")
    assert win.lessons == ("It was the only code left.",)


def test_a_secret_that_does_not_fit_is_refused():
    board = board_of(CLASSIC, "3456", "1122")
    for secret in ("1111", "345"):
        with pytest.raises(InvalidCode):
            review(board, secret)


def test_the_json_of_a_row_has_every_field():
    names = {field.name for field in fields(Rated)} - {"rules"} | {"verdict", "sentence"}
    assert names == set(api_types.Rated.__annotations__)


def test_the_game_of_an_optimal_book_scores_100():
    rows = list(review(play_out(new_game("classic", seed="review"), solver())))
    assert {(row.skill, row.estimate) for row in rows} == {(100, False)}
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
    assert (rows[1].cost, rows[1].verdict) == (1, "blunder")
    assert rows[1].lessons[0].endswith("the same score, so it told nothing new.")
    assert "costliest move was guess 2, 2211" in summary(rows)
    assert rows[2].luck == 100


def test_with_two_codes_left_a_probe_is_half_as_good():
    rows = rated(CLASSIC, "1116", "1111", "1113", "1114", "1112", "5555")
    assert (rows[-1].before, rows[-1].skill, rows[-1].verdict) == (2, 50, "mistake")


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
    assert explain(PRESETS["classic"], "1234", "1125") == (
        "From the left: 1 is exact, 1 is spare (the code has it only once), 2 is near, 5 is absent."
    )
