"""What the coach says with blanks, with no leading zero and on a strict board, by brute force."""

import itertools
import random
from dataclasses import replace

import pytest

from mastermind import Board, Rules, review
from mastermind.coach.advice import advise
from mastermind.coach.assist import assist, warning
from mastermind.coach.contradictions import diagnose
from mastermind.coach.deductions import deduce
from mastermind.coach.explanations import explain, marks
from mastermind.game.errors import InvalidCode
from mastermind.game.scoring import Score
from mastermind.session.analysis import analyze
from mastermind.session.context import think_at_once
from tests.support import board_of, naive_score

SMALL = Rules(3, "0123")
DISTINCT = Rules(3, "01234", repeats=False)
BOARDS = {
    "blanks": replace(SMALL, blanks=True),
    "no leading zero": replace(SMALL, leading_zero=False),
    "strict": replace(SMALL, strict=True),
    "blanks, no leading zero, no repeats": replace(DISTINCT, blanks=True, leading_zero=False),
    "strict, no leading zero, no repeats": replace(DISTINCT, strict=True, leading_zero=False),
}
every_board = pytest.mark.parametrize("rules", BOARDS.values(), ids=BOARDS)


def guesses_of(rules, holes=""):
    for pegs in itertools.product(rules.alphabet + holes, repeat=rules.pegs):
        symbols = [peg for peg in pegs if peg != "_"]
        if (rules.repeats or len(set(symbols)) == len(symbols)) and (
            rules.leading_zero or pegs[0] != "0"
        ):
            yield "".join(pegs)


def left_on(board):
    return [
        code
        for code in guesses_of(board.rules)
        if all(naive_score(code, guess) == given for guess, given in board.turns)
        and all(code[peg.position] == peg.symbol for peg in board.revealed)
    ]


def games(rules, number):
    """Seeded games of up to three legal guesses, some with a revealed peg, and their secrets."""
    chance = random.Random(18)
    legal = list(guesses_of(rules, "_" if rules.blanks else ""))
    for _ in range(number):
        board = Board(rules)
        secret = chance.choice(left_on(board))
        if chance.random() < 0.2:
            board = board.reveal(1, secret[1])
        for _ in range(chance.randint(1, 3)):
            if not board.solved:
                guess = chance.choice(left_on(board) if rules.strict else legal)
                board = board.add(guess, naive_score(secret, guess))
        yield board, secret


def holds(fact, code):
    pegs = code if fact.position is None else code[fact.position]
    return fact.fewest <= sum(peg in fact.symbols for peg in pegs) <= fact.most


@every_board
def test_a_deduction_follows_from_what_it_cites_and_cites_the_zero_rule_only_if_needed(rules):
    cited = 0
    for board, _ in games(rules, 120):
        fact = deduce(board)
        grounds = replace(board.only(fact.rows), revealed=fact.pegs)
        with_zeros = replace(grounds, rules=replace(rules, leading_zero=True))
        assert all(holds(fact, code) for code in left_on(grounds))
        assert fact.by_zero_rule != all(holds(fact, code) for code in left_on(with_zeros))
        assert ("leading zero" in fact.sentence) == fact.by_zero_rule
        assert "_" not in fact.sentence
        cited += fact.by_zero_rule
    assert bool(cited) != rules.leading_zero


def test_a_deduction_names_the_zero_rule_beside_its_row():
    board = Board(Rules(2, "012", leading_zero=False)).add("11", (0, 0))
    assert deduce(board).sentence == (
        "Row 1 and the rule against a leading zero show that position 1 must be 2."
    )


@every_board
def test_assist_counts_what_is_left_and_warns_only_of_a_contradiction(rules):
    for board, _ in games(rules, 25):
        left, known = left_on(board), assist(board)
        assert known.left == tuple(len(left_on(board.upto(row))) for row in board.rows)
        assert known.symbols == tuple(
            "".join(sorted(set(each))) for each in zip(*left, strict=True)
        )
        for guess in guesses_of(rules, "_" if rules.blanks else ""):
            assert (warning(board, guess) is None) == (guess in left or "_" in guess)


@every_board
def test_advice_is_legal_and_its_figures_are_true(rules):
    for board, _ in games(rules, 25):
        left, advice = left_on(board), advise(board)
        scores = [naive_score(code, rules.check(advice.guess)) for code in left]
        assert (advice.remaining, advice.worst) == (len(left), max(map(scores.count, scores)))
        assert advice.possible == (advice.guess in left)
        assert advice.possible or not rules.strict


@every_board
def test_a_diagnosis_finds_every_suspect_and_each_correction_leaves_what_it_says(rules):
    contradictory = 0
    for played, _ in games(rules, 40):
        for wrong in (Score(0, 2), Score(2, 0)):
            board = replace(played.regrade(1, wrong), revealed=())
            if left_on(board):
                continue
            contradictory += 1
            found = diagnose(board)
            assert found.suspects == tuple(
                row for row in board.rows if left_on(board.only(set(board.rows) - {row}))
            )
            assert found.corrections
            for correction in found.corrections:
                after = board
                for row, new in correction.changes:
                    after = after.regrade(row, new)
                assert len(left_on(after)) == correction.remaining > 0
    assert contradictory > 10


@every_board
def test_a_review_is_true_of_holes_and_advises_no_probe_on_a_strict_board(rules):
    for board, secret in games(rules, 15):
        for row in review(board, secret):
            left, said = left_on(board.upto(row.turn - 1)), " ".join(row.lessons)
            assert row.before == len(left)
            assert row.best in left or not rules.strict
            assert (row.marks.count("exact"), row.marks.count("near")) == (row.exact, row.near)
            assert row.marks.count("blank") == row.guess.count("_")
            assert ("has a blank" in said) == ("_" in row.guess)
            assert ("contradicts" in said) == (row.guess not in left and "_" not in row.guess)


def test_a_hole_is_not_absent():
    assert marks("123", "1_0") == ["exact", "blank", "absent"]
    assert explain(BOARDS["blanks"], "123", "1_0") == (
        "From the left: 1 is exact, a blank scores nothing, 0 is absent."
    )


def test_a_probe_that_broke_the_strict_rule_is_never_praised():
    rules = Rules(3, "1234", strict=True)
    for probe in guesses_of(rules):
        board = board_of(rules, "114", "112", probe)
        if probe not in left_on(board.upto(1)):
            row = list(review(board))[1]
            assert board.upto(1).fits(row.best)
            assert 0 <= row.skill <= 100
            assert row.lessons[-1].endswith("The strict rule does not allow it.")


def test_a_strict_analysis_lists_possible_codes_and_refuses_a_probe():
    board = board_of(BOARDS["strict"], "113", "112")
    assert all(each["possible"] for each in analyze(think_at_once, board, top=20)["guesses"])
    with pytest.raises(InvalidCode, match="strict"):
        analyze(think_at_once, board, ["330"])
