"""The codemaker that never commits."""

import io
import json
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind import PRESETS, Board, MastermindError
from mastermind.game.draw import draw_code
from mastermind.session.modes.adversary import EvasiveCodemaker
from mastermind.session.read_state import board_in
from mastermind.store.history import History
from tests.support import (
    codes,
    fitting,
    guess,
    naive_score,
    send,
    small_rules,
    start_game,
    stats_of,
)


def corner(session):
    """Play the lowest code that fits until the game ends."""
    while not (state := session.state())["over"]:
        guess(session, fitting(board_in(state))[0])
    return state


@given(small_rules(), st.data())
def test_each_score_leaves_the_most_codes_and_ties_go_to_fewer_exact_then_fewer_near(rules, data):
    board = Board(rules)
    for code in data.draw(st.lists(codes(rules), min_size=1, max_size=4)):
        parts = Counter(naive_score(secret, code) for secret in fitting(board))
        largest = [score for score in parts if parts[score] == max(parts.values())]
        assert EvasiveCodemaker().grade(board, code) == min(largest)
        board = board.add(code, min(largest))


def test_a_win_is_kept_apart_from_the_best_score(player):
    session = player.start("adversary")
    assert board_in(guess(session, "1122")).turns[0].score == (0, 0)  # of three parts of 256
    state = corner(session)
    rows = len(state["board"]["rows"])
    assert state["ending"] == [f"Correct! The key was {state['secret']}"]
    assert send(session, "summary")["said"] == [
        f"Your best against the adversary on this board: {rows} guesses."
    ]
    assert [player.stats()[key] for key in ("played", "won", "best")] == [1, 1, None]


@pytest.mark.parametrize("preset", PRESETS)
def test_on_every_board_a_loss_names_a_code_that_fits(player, preset):
    session = player.start("adversary", rules := replace(PRESETS[preset], attempts=2))
    assert guess(session, draw_code(rules, "a"))["secret"] is None
    assert send(session, "hint")["said"][0].startswith("Hint 1 of 2")
    state = guess(session, draw_code(rules, "b"))
    assert state["ending"] == ["Game Over!", f"The key was: {state['secret']}"]
    assert board_in(state).fits(state["secret"])
    assert player.reopen(session).state() == state


def test_an_export_replays_its_scores_and_refuses_a_code_that_does_not_fit(history, tmp_path):
    guess(session := start_game(history, "adversary"), "1122")
    send(session, "resign")
    history.export(out := io.StringIO())
    (game,) = json.loads(text := out.getvalue())["games"]
    assert [move["kind"] for move in game["moves"]] == ["guess", "grade", "resign", "reveal"]
    with closing(History(tmp_path / "other.sqlite3")) as other:
        with pytest.raises(MastermindError, match="The code 1333 does not give these scores"):
            other.import_games(text.replace('"code":"3333"', '"code":"1333"').encode())
        secret = {"secret": "1122", "moves": game["moves"][:1]}
        with pytest.raises(MastermindError, match="not held as"):
            other.import_games(json.dumps(json.loads(text) | {"games": [game | secret]}).encode())
        other.import_games(text.encode())
        assert stats_of(other) == stats_of(history)


def test_its_plain_output_is_that_of_play(run):
    out = run("adversary", "--pegs", 1, "--colors", 2, lines=["1", "2"]).stdout
    assert out == "Guess 1: 1\n  1 -> position:0 exist:0\nGuess 2: 2\nCorrect! The key was 2\n"


def test_it_is_in_the_page_the_window_and_slack(visit, open_window, slack, site):
    page, window = visit().open("modes"), open_window()
    page.page.get_by_role("link", name="Adversary").click()
    page.click("Hard")
    page.sees("12 attempts left")
    page.guess("111111")
    page.sees("0 exact, 0 near")
    window.click("Adversary", "Start")
    window.guess("1122")
    assert "0 exact, 0 near" in window.spoken_rows()[1]
    slack.start_bot("--server", site.url).ask("UANN", "adversary classic")
    assert slack.ask("UANN", "guess 1122").startswith("0 exacts, 0 nears")
