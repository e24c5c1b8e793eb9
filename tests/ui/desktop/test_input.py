"""Doubled, early and corrected input does what the player meant."""

import pytest

from mastermind import score
from tests.support import CLASSIC, guess, start_game

pytestmark = pytest.mark.xdist_group("kernels")


@pytest.fixture
def ann(open_window, history):
    guess(start_game(history, "duel", CLASSIC, secret="2565"), "1111")
    player = open_window()
    player.click("Resume")
    return player


def test_an_erased_row_fills_from_the_left(ann):
    ann.type("1234")
    ann.click("Position 2: 2", *["Erase peg"] * 4)
    ann.type("3456")
    assert ann.draft == "3456"


def test_clicks_and_keys_wait_for_a_score_in_one_order(ann):
    from PySide6.QtCore import Qt

    ann.type("1122\n35")
    for name in ("Erase peg", "4, blue"):  # no event is handled meanwhile, so the screen is busy
        ann.qtbot.mouseClick(ann.control(name), Qt.LeftButton)
    ann.type("56\n1")
    ann.until(lambda: ann.state["board"]["turn"] == 4)
    assert [row["guess"] for row in ann.state["board"]["rows"]] == ["1111", "1122", "3456"]
    assert ann.draft == "1..."


def test_a_second_enter_does_not_reach_the_next_screen(ann, qapp):
    from PySide6.QtCore import QEvent, Qt
    from PySide6.QtGui import QKeyEvent

    ann.control("Menu").setFocus()
    for _ in range(2):
        enter = QKeyEvent(QEvent.KeyPress, Qt.Key_Return, Qt.NoModifier)
        qapp.sendEvent(ann.window.windowHandle(), enter)
    assert (ann.screen.title, ann.screen.busy) == ("Start", False)


@pytest.mark.parametrize(("covered", "draft"), [(True, "...."), (False, "11..")])
def test_a_second_click_counts_only_on_what_took_the_first(ann, covered, draft):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QPushButton

    peg = ann.control("1, red")
    ann.until(lambda: peg.x())  # it is laid out
    cover = QPushButton(peg.parentWidget())
    cover.setGeometry(peg.geometry())
    cover.setVisible(covered)
    cover.clicked.connect(cover.hide)
    at = peg.mapTo(ann.window, peg.rect().center())
    QTest.mouseDClick(ann.window.windowHandle(), Qt.LeftButton, Qt.NoModifier, at)
    assert (cover.isVisible(), ann.draft) == (False, draft)


def test_choosing_a_board_clears_no_form(open_window):
    ann = open_window()
    ann.click("Play with friends")
    ann.fill("People", 4)
    ann.click("Custom", "Advanced 5x8")
    assert ann.control("People").value() == 4


def test_a_maker_who_swaps_black_and_white_is_offered_the_swap(open_window, history):
    session = start_game(history, "maker", CLASSIC, solvers=["consistent"])
    session.send({"action": "advance"})
    near, exact = score("1345", session.state()["board"]["pending"])
    session.send({"action": "grade", "exact": exact, "near": near})
    ann = open_window()
    ann.click("Resume")
    ann.until(lambda: ann.state and ann.screen.answers.offers)
    offer = ann.screen.answers.offers[0][0]
    assert "swapped black and white" in offer
    ann.until(lambda: ann.control(offer) and ann.control(offer).width() < 400)
    ann.click(offer)
    ann.sees("Score it")
    assert ann.state["board"]["rows"][0]["exact"] == 1
    ann.click("Correct", "Score row 1 again")
    ann.type("20\n")
    ann.until(lambda: ann.state["board"]["rows"][0]["exact"] == 2)
