"""Whole games in the window."""

import json
import multiprocessing
import socket
import sys

import pytest

from mastermind import PRESETS, score
from mastermind.game import daily
from tests.support import secret_of

BOARDS = {"Classic 4x6": PRESETS["classic"], "Advanced 5x8": PRESETS["super"]}
on_both_boards = pytest.mark.parametrize("board", BOARDS)
pytestmark = pytest.mark.xdist_group("kernels")


def misses(rules, secret):
    codes = (a + b * (rules.pegs - 1) for a in rules.alphabet for b in rules.alphabet)
    return (code for code in codes if code != secret)


@on_both_boards
def test_a_guesser_wins_by_mouse_loses_by_keyboard_and_is_counted(open_window, run, board):
    ann, rules = open_window(), BOARDS[board]
    ann.click(board, "Start")
    ann.guess(miss := next(misses(rules, ann.secret)))
    exact, near = score(ann.secret, miss)
    assert ann.spoken_rows()[1] == f"Guess 1: {' '.join(miss)}. {exact} exact, {near} near."
    assert "hidden" in ann.spoken_rows()[0]
    names = ["red", "green", "yellow", "blue", "orange", "brown", "white", "black"]
    ann.click(*(f"{symbol}, {names[int(symbol) - 1]}" for symbol in ann.secret), "Submit guess")
    ann.sees("Correct!")
    ann.click("New game")
    for _, code in zip(range(10), misses(rules, ann.secret), strict=False):
        ann.guess(code)
        ann.type("\n")
    ann.sees(f"The key was: {ann.secret}")
    assert not ann.screen.code.isEnabled()
    ann.click("Review")
    ann.sees("Over 10 guesses")
    ann.click("Menu", "Statistics")
    ann.sees("newest first: lost, 2")
    assert json.loads(run("stats", "--json").stdout)["recent"] == [None, 2]


@on_both_boards
def test_a_maker_grades_and_a_wrong_grade_is_explained(open_window, board):
    ann, secret = open_window(), "36326"[: BOARDS[board].pegs]
    ann.click("Code Maker", board, "Start")
    ann.type(f"{secret}\n")
    ann.sees("Score it")
    assert not ann.screen.code.isEnabled()
    ann.type("04\n")
    ann.sees("Your code does not score 0,4")
    ann.click("Why?")
    ann.sees("That is {} exact, {} near.".format(*score(secret, ann.view.pending)))
    while not ann.screen.match.over:
        turn = ann.view.turn
        ann.type("{}{}\n\n".format(*score(secret, ann.view.pending)))
        ann.until(lambda turn=turn: ann.view.turn > turn and (ann.view.pending or ann.view.outcome))
    ann.sees("best broke the code")


@on_both_boards
def test_a_spectator_steps_and_keeps_a_tally(open_window, board):
    ann = open_window()
    ann.window.desk.choices.set("half_seconds", 20)
    ann.click("Spectator", board, "Start")
    ann.until(lambda: all(ann.spoken_rows(seat)[1].endswith(" left") for seat in (0, 1)))
    if not ann.screen.match.over:
        ann.click("Step")
        ann.until(lambda: ann.screen.match.round == 2)
        ann.control("Delay, in half seconds").setValue(0)
        ann.control("Pause").click()
    ann.sees("After 1 race: best")
    ann.click("Next race")
    (delay := ann.control("Delay, in half seconds")).setValue(0)
    delay.setFocus()
    ann.sees("After 2 races: best")
    assert (delay.isEnabled(), delay.hasFocus()) == (True, True)


@pytest.mark.parametrize(("dialect", "board"), list(zip(("counts", "pegs"), BOARDS, strict=True)))
def test_online_a_server_that_dies_costs_no_attempt(
    open_window, start_server, home, dialect, board
):
    flags = ("--superhirn-feedback", dialect)
    ann, server = open_window(), start_server(*flags).ready()
    ann.click("Guesser, online", board)
    ann.fill("Port", server.port)
    ann.click("Start")
    ann.sees("Click or type")
    secret = secret_of(str(home / "server.sqlite3"), 1)
    ann.guess(miss := next(misses(BOARDS[board], secret)))
    assert (ann.view.turns[0].score, ann.secret) == (score(secret, miss), None)
    server.kill()
    ann.type(f"{secret}\n")
    ann.sees("is unreachable")
    assert ann.view.attempts_left == 9
    start_server(*flags, port=server.port).ready()
    ann.click("Try again")
    ann.sees(f"Correct! The key was {secret}")


def test_an_answer_for_a_screen_that_was_left_is_dropped(open_window, qtbot):
    ann = open_window()
    with socket.create_server(("127.0.0.1", 0)) as slow:
        ann.click("Guesser, online")
        ann.fill("Port", slow.getsockname()[1])
        ann.click("Start", "Statistics")
        connection, _ = slow.accept()
        with connection:
            connection.sendall(b'HTTP/1.1 200 OK\r\ncontent-length: 12\r\n\r\n{"gameid":7}')
            while connection.recv(4096):
                pass
    qtbot.wait(200)
    assert ann.screen.title == "Statistics"


def test_closing_mid_search_ends_the_engine(open_window):
    ann = open_window()
    ann.click("Spectator", "Impossible 8x10", "Start")
    ann.until(multiprocessing.active_children)
    ann.window.close()
    assert not multiprocessing.active_children()


def test_the_coach_helps_with_a_game_that_the_terminal_began(open_window, run):
    run("--seed", "a", lines=["1234"])
    ann = open_window()
    ann.click("Resume", "Assist")
    ann.until(lambda: ann.spoken_rows()[1].endswith("216 left"))
    for step in ("Hint 1 of 3", "Hint 2 of 3: Try", "Position 1 is 3"):
        ann.click("Hint")
        ann.sees(step)
    for code, warning in (
        ("1123", "must not repeat"),
        ("1234", "in row 1"),
        ("5678", "contradicts row 1"),
    ):
        ann.type(f"\b\b\b\b{code}\n")
        ann.sees(warning)
    ann.click("Play it")
    ann.until(lambda: ann.view.turn == 3)
    run("resume", lines=["9876"])
    ann.guess("3271")
    ann.sees("The board is reloaded")
    ann.guess("3271")
    ann.sees("Won with 3 hints")


def test_a_duel_and_the_daily(open_window, qapp):
    ann = open_window()
    ann.click("Duel")
    ann.fill("Your rival", "<b>Bob</b>")
    ann.click("Start")
    ann.type("1234")
    assert ann.control("Position 1: hidden")
    ann.type("\n")
    ann.guess("1234")
    ann.sees("Score: Player 1 1, <b>Bob</b> 0")
    ann.click("Next round", "Menu", "Resume")
    ann.until(lambda: ann.screen.title == "Duel")
    ann.type("6543\n")
    assert "Player 1 1" in ann.screen.footnote.text()
    ann.click("Menu", "Daily puzzle", "Start")
    ann.guess(daily.daily_code(PRESETS["classic"], daily.today()))
    ann.sees("Daily streak: 1 day")
    ann.click("Copy the result")
    assert "classic: broken in 1 guess" in qapp.clipboard().text()


def test_settings_are_remembered_and_every_control_has_a_name(open_window):
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QAccessible
    from PySide6.QtWidgets import QWidget

    def check(ann):
        controls = [
            w
            for w in ann.screen.findChildren(QWidget)
            if w.isVisible() and w.focusPolicy() & Qt.TabFocus
        ]
        names = {
            w: QAccessible.queryAccessibleInterface(w).text(QAccessible.Text.Name) for w in controls
        }
        assert len(names) > 3
        assert [w for w, name in names.items() if not name and not w.focusProxy()] == []
        assert ann.screen.minimumSizeHint().height() <= 640

    first = open_window()
    first.click("Code Maker", "Custom", "Dark")
    first.fill("Pegs", 10)
    first.window.close()
    ann = open_window()
    assert (ann.control("Dark").isChecked(), ann.control("Pegs").value()) == (True, 10)
    check(ann)
    ann.type("\n")
    check(ann)
    ann.type("1234561234\n")
    ann.sees("Score it")
    check(ann)


def test_a_computer_with_no_screen_is_told_so(run, monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    if sys.platform != "linux":
        pytest.skip("Only Linux has a display variable")
    assert "no screen" in run("desktop", status=1).stderr


def test_pegs_typed_while_a_row_is_saved_go_into_the_next(open_window):
    ann = open_window()
    ann.click("Start")
    ann.type(f"{next(misses(ann.view.rules, ann.secret))}\n56")
    ann.until(lambda: ann.view.turn == 2)
    assert ann.screen.code.symbols == ["5", "6", "", ""]


def test_any_row_of_a_code_kept_in_the_head_can_be_scored_again(open_window, run):
    run("maker", "--pegs", 3, "--colors", 2, "--solver", "consistent", lines=["", "0,0", "0,0"])
    ann = open_window()
    ann.click("Resume", "Score row 2 again")
    ann.type("30\n")
    ann.sees("consistent broke the code in 2 guesses.")
    ann.click("New game")
    assert ann.screen.title == "Code Maker"
