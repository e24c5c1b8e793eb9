"""Notes, held pegs and copied rows, by mouse and by keyboard."""

import pytest

from tests.support import CLASSIC, guess, start_game


@pytest.fixture
def ann(open_window, history):
    """She has played 1111 and 3344 against a code that is neither."""
    session = start_game(history, "duel", CLASSIC, secret="2565")
    guess(session, "1111")
    guess(session, "3344")
    player = open_window()
    player.click("Resume")
    return player


def test_held_pegs_stay_for_the_next_row(ann):
    ann.type("2l45")
    ann.click("Hold position 3 for the next row")
    ann.guess("6")
    assert ann.draft == "2.5."
    ann.type("1\b")
    assert ann.draft == "2.5."
    ann.type("←l")
    ann.guess("→11")
    assert ann.draft == "..5."


def test_an_earlier_row_is_copied_round_the_held_pegs(ann):
    from PySide6.QtCore import QPoint, Qt

    ann.type("r")
    assert ann.draft == "3344"
    ann.type("l↑↑r")
    assert ann.draft == "1114"
    board = ann.screen.boards[0]
    row = board.visualItemRect(board.item(2))
    for x in range(row.right(), 0, -10):  # only the number takes the click
        ann.qtbot.mouseClick(board.viewport(), Qt.LeftButton, pos=QPoint(x, row.center().y()))
        if ann.draft == "3344":
            break
    assert 0 < x < row.center().x()
    assert ann.draft == "3344"


def test_notes_strike_symbols_out_and_assist_blanks_them(ann):
    from PySide6.QtCore import Qt

    ann.click("Notes")
    notes = ann.screen.notes

    def column(symbol):
        return [notes.item(line, symbol - 1).text().partition(": ")[2] for line in range(5)]

    place = notes.visualItemRect(notes.item(0, 5)).center()
    ann.qtbot.mouseClick(notes.viewport(), Qt.LeftButton, pos=place)
    assert column(6) == ["struck out"] * 5
    assert ann.control("6, brown").struck
    notes.setFocus()
    ann.type("↓↓ ← ")
    assert column(6) == ["", "struck out", "", "struck out", "struck out"]
    assert column(5) == ["", "", "struck out", "", ""]
    assert ann.draft == "...."
    ann.click("Assist")
    ann.until(lambda: column(1) == ["ruled out by the scores"] * 5)
    ann.click("Assist")
    assert column(1) == [""] * 5
