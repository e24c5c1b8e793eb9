"""The review in the window."""

import pytest

from mastermind.game.draw import draw_code
from tests.support import CLASSIC, guess, start_game

pytestmark = pytest.mark.xdist_group("kernels")


def test_a_review_draws_the_splits_of_a_fault_and_folds_the_pegs_away(open_window, history):
    session = start_game(history, seed="k1")
    for code in ("1234", "1111", draw_code(CLASSIC, "k1")):
        guess(session, code)
    ann = open_window()
    ann.click("Review last game")
    ann.sees("Over 3 guesses")
    rows = ann.control("Each guess, rated")
    good, fault = rows.entries[:2]
    assert (good.verdict, good.splits) == ("good", None)
    assert [title.split()[0] for title, _ in fault.splits.sides] == ["Played", "Better"]
    assert "contradicts row 1" in rows.item(1).text()
    assert rows.item(3).text().startswith("The engine would have broken this code")
    assert "From the left" not in rows.item(0).text()
    folded = rows.visualItemRect(rows.item(0)).height()
    ann.click("Peg by peg")
    assert "From the left" in rows.item(0).text()
    assert rows.visualItemRect(rows.item(0)).height() > folded
