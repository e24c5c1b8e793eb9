from contextlib import closing

import pytest

from mastermind import PRESETS, Rules, new_game
from mastermind.game.modes import Mode
from mastermind.game.moves import Guess
from mastermind.service.duel import Duel
from mastermind.service.history import History
from mastermind.service.local import LocalGame
from mastermind.session.errors import Overtaken
from mastermind.session.game import LOCAL_PLAYER
from tests.support import finish_game

CLASSIC = PRESETS["classic"]


def start(history):
    return LocalGame.start(history, Mode.GUESSER, new_game("classic", secret="1234"))


def test_nothing_is_stored_before_the_first_move(history):
    game = start(history)
    assert history.latest() is None
    assert history.stats().overall.played == 0
    assert not history.path.exists()
    game.play(Guess(0, 1, "1122"))
    assert history.latest() == game.game


def test_a_move_made_elsewhere_reloads_the_game(history):
    here = start(history)
    here.play(Guess(0, 1, "1122"))
    with closing(History()) as other:
        LocalGame(other, other.latest()).play(Guess(0, 2, "3344"))
    with pytest.raises(Overtaken):
        here.play(Guess(0, 2, "5566"))
    assert [turn.guess for turn in here.match.view().turns] == ["1122", "3344"]


def test_moves_missed_while_the_store_failed_are_stored_later(home, history):
    home.write_text("in the way")
    game = start(history)
    game.play(Guess(0, 1, "1122"))
    assert game.trouble
    assert not game.saved
    home.unlink()
    game.play(Guess(0, 2, "3344"))
    assert game.saved
    assert len(history.latest().match.moves) == 2


def test_stats_count_finished_games_overall_and_by_preset(history):
    for guesses in (7, 3, None, 4, 4):
        finish_game(history, CLASSIC, guesses)
    finish_game(history, PRESETS["easy"], 6)
    start(history).play(Guess(0, 1, "1122"))
    report = history.stats()
    overall = report.overall
    assert (overall.played, overall.won, overall.best) == (6, 5, 3)
    assert overall.recent == [6, 4, 4, None, 3]
    assert overall.histogram == {3: 1, 4: 2, 6: 1, 7: 1}
    assert report.presets["classic"].recent == [4, 4, None, 3, 7]
    assert history.stats(PRESETS["easy"]).overall == report.presets["easy"]


def test_a_custom_board_has_a_best_of_its_own_but_sets_no_overall_one(history):
    finish_game(history, Rules(1, "12"), 1)
    assert (history.stats().overall.won, history.stats().overall.best) == (1, None)
    assert history.stats(Rules(1, "12")).overall.best == 1


def test_a_duel_counts_the_first_players_rounds_and_sets_no_best(history):
    duel = Duel.begin(LOCAL_PLAYER, CLASSIC, "Ann", "Bob")
    for _ in range(3):
        game = LocalGame(history, duel.next_round("1234"))
        game.play(Guess(0, 1, "1234"))
        duel = duel.after(game.game)
    assert duel.points == {"Ann": 2, "Bob": 1}
    assert (history.stats().overall.played, history.stats().overall.best) == (1, None)
