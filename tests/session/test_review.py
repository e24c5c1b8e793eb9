"""A review, as every kind of session gives it."""

from dataclasses import replace

from mastermind import Board, score, solver
from mastermind.game.draw import draw_code
from mastermind.session import jobs
from mastermind.session.context import think_at_once
from tests.support import CLASSIC, board_of, guess, send

SECRET = draw_code(CLASSIC, "k1")


def test_a_guess_from_a_hint_earns_no_credit(player):
    session = player.start(seed="k1")
    guess(session, send(session, "hint", step=2)["hint"]["guess"])
    send(session, "hint", step=2)
    guess(session, "1111")
    send(session, "resign")
    review = send(session, "review")["review"]
    first, second = review["turns"]
    assert (first["hinted"], first["skill"], second["hinted"]) == (True, 100, False)
    assert first["lessons"] == ["A hint gave this guess, so it earns no credit."]
    assert review["summary"].startswith(f"Over 2 guesses: skill {second['skill']}, luck")
    assert "leaves out 1 guess that a hint gave" in review["summary"]
    assert "all from hints" in send(session, "review", rows=1)["review"]["summary"]


def test_the_engines_game_comes_with_the_last_row(player):
    guess(session := player.start(seed="k1"), "1111")
    guess(session, SECRET)
    assert send(session, "review", rows=1)["review"]["engine_rows"] == []
    review, board = send(session, "review", rows=2)["review"], Board(CLASSIC)
    for row in review["engine_rows"]:
        assert row["guess"] == solver()(board)
        assert (row["exact"], row["near"]) == score(SECRET, row["guess"])
        board = board.add(row["guess"], (row["exact"], row["near"]))
    assert board.solved
    assert f"broken this code in {len(board.turns)} guesses" in review["engine_sentence"]


def test_the_engine_needs_the_secret_and_keeps_to_the_attempts():
    board = board_of(replace(CLASSIC, attempts=1), "6543", "1122")
    assert jobs.review(think_at_once, board, None, 1)["engine_sentence"] is None
    missed = jobs.review(think_at_once, board, "6543", 1)["engine_sentence"]
    assert missed.startswith("The engine would have missed this code in 1 guess")
