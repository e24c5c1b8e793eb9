"""A revealed peg is knowledge, for deductions, advice, assist, corrections and the review."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mastermind import PRESETS, Board, Rules, score
from mastermind.coach import deductions
from mastermind.coach.advice import advise
from mastermind.coach.assist import assist, warning
from mastermind.coach.contradictions import diagnose
from mastermind.coach.deductions import deduce, uncertain_positions
from mastermind.coach.review import review
from tests.coach.test_deductions import holds
from tests.engine.revealing import left_on, played, revealing_boards
from tests.support import codes, marked_boards

CLASSIC = PRESETS["classic"]


def follows(fact, board, rows, pegs):
    return all(holds(fact, code) for code in left_on(replace(board, revealed=pegs).only(rows)))


@settings(max_examples=200)
@given(revealing_boards())
def test_a_deduction_needs_all_that_it_cites_and_is_new_only_if_it_needs_a_row(board):
    fact = deduce(board)
    assert follows(fact, board, fact.rows, fact.pegs)
    assert ("revealed peg" in fact.sentence) == bool(fact.pegs)
    if not fact.is_new:
        assert assist(board).symbols == assist(board.only([])).symbols
        return
    assert not follows(fact, board, (), board.revealed)
    assert fact.position not in [peg.position for peg in board.revealed]
    for spare in fact.rows:
        assert not follows(fact, board, [row for row in fact.rows if row != spare], fact.pegs)
    for spare in fact.pegs:
        assert not follows(fact, board, fact.rows, tuple(p for p in fact.pegs if p != spare))


@pytest.mark.parametrize(
    ("preset", "secret", "moves", "is_new", "sentence"),
    [
        ("classic", "6543", [], False, "The rules show that any of 1,296 codes"),
        ("classic", "6543", [0], False, "The revealed peg shows that any of 216 codes"),
        ("classic", "6543", [0, 0], False, "The revealed peg shows that any of 216 codes"),
        ("classic", "6543", [0, 1, 2, 3], False, "The revealed pegs show that only one code"),
        ("numerical", "1356", [0], False, "The revealed peg shows that any of 504 codes"),
        ("numerical", "1356", ["1234"], False, "Row 1 shows that the code has exactly 2 pegs"),
        ("classic", "6543", [0, "1122"], True, "Row 1 shows that the code has no 1 or 2."),
        ("classic", "6543", ["6111", 0], True, "Row 1 and the revealed peg show that the code"),
    ],
)
def test_sentences(preset, secret, moves, is_new, sentence):
    fact = deduce(played(PRESETS[preset], secret, *moves))
    assert fact.sentence.startswith(sentence)
    assert fact.is_new == is_new


@pytest.mark.parametrize("work", [1, deductions.PROOF_WORK])
def test_a_deduction_on_a_large_board_follows_from_what_it_cites(monkeypatch, work):
    monkeypatch.setattr(deductions, "PROOF_WORK", work)
    board = played(Rules(8, "0123456789"), "31415926", "00112233", 0, "30000000", 7)
    fact = deduce(board)
    proof = replace(board, revealed=fact.pegs).only(fact.rows)
    assert (fact.claim, fact.is_new) == ("the code has no 0", True)
    assert "0" not in "".join(assist(proof).symbols)
    assert uncertain_positions(board) == [1, 2, 3, 4, 5, 6]


@given(revealing_boards(), st.data())
def test_advice_and_assist_count_only_the_codes_with_the_pegs(board, data):
    left, advice = left_on(board), advise(board)
    assert (advice.remaining, advice.possible) == (len(left), advice.guess in left)
    assert advice.worst == max(Counter(score(code, advice.guess) for code in left).values())
    columns = [set(column) for column in zip(*left, strict=True)]
    assert uncertain_positions(board) == [at for at, seen in enumerate(columns) if len(seen) > 1]
    assert list(map(set, assist(board).symbols)) == columns
    assert assist(board).left == tuple(len(left_on(board.upto(row))) for row in board.rows)
    guess = data.draw(codes(board.rules))
    said = warning(board, guess)
    assert (said is None) == (guess in left)
    lacks_a_peg = any(guess[peg.position] != peg.symbol for peg in board.revealed)
    assert ("the revealed peg" in (said or "")) == lacks_a_peg


def test_a_warning_names_the_peg():
    said = warning(played(CLASSIC, "6543", 0, "1122"), "3334")
    assert said == "3334 contradicts the revealed peg: position 1 is 6."


@given(revealing_boards())
def test_a_guess_is_rated_by_what_was_known_when_it_was_made(board):
    rated = list(review(board, None))
    assert len(rated) == len(board.turns)
    for done, row in enumerate(rated):
        pegs = tuple(peg for peg in board.revealed if peg.row <= done)
        assert row.before == len(left_on(Board(board.rules, board.turns[:done], pegs)))
        assert row.remaining == len(left_on(Board(board.rules, board.turns[: done + 1], pegs)))


def test_a_later_peg_changes_no_rating_and_a_win_that_was_revealed_is_no_luck():
    rated = list(review(played(CLASSIC, "6543", "1122", 0, 1, 2, 3, "6543"), "6543"))
    assert rated[0] == next(review(played(CLASSIC, "6543", "1122"), "6543"))
    assert (rated[1].before, rated[1].skill, rated[1].luck) == (1, 100, 50)


@given(marked_boards(most=4), st.data())
def test_a_correction_leaves_codes_that_have_the_peg(board, data):
    board = board.reveal(0, data.draw(st.sampled_from(board.rules.alphabet)))
    assume(not left_on(board))
    found = diagnose(board)
    spared = (row for row in board.rows if left_on(board.only(set(board.rows) - {row})))
    assert found.suspects == tuple(spared)
    for correction in found.corrections:
        after = board
        for row, new in correction.changes:
            after = after.regrade(row, new)
        assert len(left_on(after)) == correction.remaining > 0
