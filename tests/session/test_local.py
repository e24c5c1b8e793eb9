"""What only a local session does: it saves through a store that may fail, and loads little."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from mastermind import PRESETS, Rules
from mastermind.session.context import Context
from mastermind.session.errors import Overtaken, StoreError
from mastermind.session.local import LocalSession
from mastermind.store.history import History
from tests.support import CLASSIC, finish_game, guess, send, start_game, stats_of


def start(history):
    return start_game(history, seed="a")


def test_nothing_is_stored_before_the_first_move(history):
    session = start(history)
    send(session, "assist")
    assert history.latest() is None
    assert stats_of(history).overall.played == 0
    assert not history.path.exists()
    guess(session, "1122")
    assert history.latest() == session.game


def test_a_move_made_elsewhere_reloads_the_game(history):
    guess(here := start(history), "1122")
    with closing(History()) as other:
        guess(LocalSession(other, Context(), other.latest()), "3344")
    with pytest.raises(Overtaken):
        guess(here, "5566")
    assert [row["guess"] for row in here.state()["board"]["rows"]] == ["1122", "3344"]


def test_moves_missed_while_the_store_failed_are_stored_later(home, history):
    home.write_text("in the way")
    session = start(history)
    assert guess(session, "1122")["trouble"].endswith("This game goes on unsaved.")
    home.unlink()
    assert guess(session, "3344")["trouble"] is None
    assert history.latest() == session.game
    first, second = (move.at for move in session.game.match.moves)
    assert session.game.created_at < first < second


def test_a_game_is_played_and_exported_with_the_standard_library_alone():
    """A browser's Python has little else."""
    program = """
import io, sys
allowed = {*sys.stdlib_module_names, "mastermind", "typing_extensions"} - {"sqlite3", "socket"}
class Only:
    def find_spec(self, name, *rest):
        if name.partition(".")[0] not in allowed:
            raise ImportError(name)
sys.meta_path.insert(0, Only())
from mastermind import PRESETS
from mastermind.session import catalogue, export, statistics
from mastermind.session.context import Context
from mastermind.session.local import LocalSession
from mastermind.session.modes import MODES
class Store:
    def save(self, stored, game):
        return game
mode, rules = MODES["guesser"], PRESETS["numerical"]
session = LocalSession.start(Store(), Context(), mode, rules, {"seed": "a"})
session.send({"action": "guess", "code": "3271"})
print(session.state()["ending"][0], export.write(io.StringIO(), [session.game], 1))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "Correct! The key was 3271 1\n", done.stderr


def test_stats_count_finished_games_overall_and_by_preset(history):
    for guesses in (7, 3, None, 4, 4):
        finish_game(history, CLASSIC, guesses)
    finish_game(history, PRESETS["easy"], 6)
    guess(start(history), "1122")
    report = stats_of(history)
    overall = report.overall
    assert (overall.played, overall.won, overall.best) == (6, 5, 3)
    assert overall.recent == [6, 4, 4, None, 3]
    assert overall.histogram == {3: 1, 4: 2, 6: 1, 7: 1}
    assert report.presets["classic"].recent == [4, 4, None, 3, 7]
    assert stats_of(history, PRESETS["easy"]).overall == report.presets["easy"]


def test_a_custom_board_has_a_best_of_its_own_but_sets_no_overall_one(history):
    finish_game(history, Rules(1, "12"), 1)
    assert (stats_of(history).overall.won, stats_of(history).overall.best) == (1, None)
    assert stats_of(history, Rules(1, "12")).overall.best == 1


def test_a_mode_of_a_later_release_is_not_called_damage(history):
    finish_game(history, CLASSIC, 1)
    with closing(sqlite3.connect(history.path)) as file, file:
        file.execute("UPDATE games SET mode = 'later'")
    for read in (lambda: stats_of(history), lambda: history.latest(over=True)):
        with pytest.raises(
            StoreError, match=r"^A game of the mode 'later' is from a newer version"
        ):
            read()
