"""A history that somebody else is reading, or has locked, holds up no player and loses no game."""

import io
import json
import sqlite3
from contextlib import closing, contextmanager

import pytest
import sqlalchemy as sa

from mastermind.game import daily
from mastermind.session.context import Context
from mastermind.session.errors import Locked, Overtaken
from mastermind.session.local import LocalSession
from mastermind.store import history as history_module
from mastermind.store.database import open_file
from mastermind.store.history import History
from tests.support import CLASSIC, eventually, finish_game, guess, send, start_game, stats_of

KEPT = "is locked by another program. This game is kept, and goes in when it is free."
LOCKS = {
    "reader": ["BEGIN", "SELECT * FROM games"],
    "writer": ["BEGIN IMMEDIATE"],
    "exclusive": ["BEGIN EXCLUSIVE"],
}


@pytest.fixture(autouse=True)
def one_game(history, monkeypatch):
    monkeypatch.setattr(history_module, "BRIEF_SECONDS", 0.01)
    monkeypatch.setattr(history_module, "RETRY_SECONDS", 0.02)
    finish_game(history, CLASSIC, 1)


@contextmanager
def locked(history, kind="exclusive"):
    with closing(sqlite3.connect(history.path, isolation_level=None)) as other:
        for statement in LOCKS[kind]:
            other.execute(statement).fetchall()
        yield


def stored(history):
    """Whether each game is over, and its number of moves, as another program reads them."""
    with closing(sqlite3.connect(history.path)) as file:
        moves = "SELECT count(*) FROM moves WHERE game_id = id"
        return file.execute(f"SELECT over, ({moves}) FROM games ORDER BY id").fetchall()


def test_an_export_holds_no_lock_while_it_writes(history, monkeypatch):
    monkeypatch.setattr(history_module, "PAGE", 2)
    for _ in range(4):
        finish_game(history, CLASSIC, 2)

    class Pager(io.StringIO):
        def write(self, text):
            with closing(History()) as other:
                assert finish_game(other, CLASSIC, 1).state()["trouble"] is None
            return super().write(text)

    assert history.export(out := Pager()) == (5, [])
    assert len(json.loads(out.getvalue())["games"]) == 5


@pytest.mark.parametrize("kind", LOCKS)
def test_games_that_end_under_a_lock_go_in_when_it_is_free_with_no_further_move(history, kind):
    guess(session := start_game(history, "duel", secret="1234"), "1111")
    with locked(history, kind):
        guess(session, "2222")
        assert guess(session, "1234")["trouble"].endswith(KEPT)
        send(session, "next", options={"secret": "4321"})
        guess(session, "4321")
        assert "The history lacks 2 games" in history.left_out()[0]
    eventually(lambda: not history.left_out())
    assert stored(history) == [(1, 1), (1, 3), (1, 1)]
    assert history.latest(over=True).finished_rounds == session.game.finished_rounds


def test_a_game_goes_on_from_the_moves_that_have_gone_in(history):
    session = start_game(history, seed="a")
    with locked(history):
        guess(session, "1111")
    eventually(lambda: not history.left_out())
    guess(session, "2222")
    eventually(lambda: not history.left_out())
    assert stored(history) == [(1, 1), (0, 2)]


def test_only_the_first_move_meets_the_lock(history, monkeypatch):
    monkeypatch.setattr(history_module, "RETRY_SECONDS", 3600)
    session, statements = start_game(history, "daily"), []

    def count(*arguments):
        statements.append(arguments[2])

    with locked(history):
        send(session, "hint", step=3)
        sa.event.listen(sa.Engine, "before_cursor_execute", count)
        try:
            guess(session, daily.daily_code(CLASSIC, daily.today()))
            send(session, "summary")
            assert start_game(history, "daily").state()["over"]
        finally:
            sa.event.remove(sa.Engine, "before_cursor_execute", count)
    assert statements == []
    history.close()
    assert stats_of(history).overall.streak == (1, 1)


def test_a_lock_that_outlasts_the_program_is_named_and_the_next_command_adds_the_game(history, run):
    with locked(history):
        done = run("--seed", "a", lines=["1234", "5678", "3271"])
    assert "Correct! The key was 3271" in done.stdout
    assert done.stderr.count(KEPT) == 1
    assert f"The history lacks 1 game, kept in {history.path}-waiting." in done.stderr
    done = run("stats")
    assert ("Games played: 2" in done.stdout, done.stderr) == (True, "")
    assert stored(history) == [(1, 1), (1, 3)]


def test_a_game_that_waits_is_resumed_and_exported(history):
    guess(session := start_game(history, seed="a"), "1111")
    with locked(history, "writer"):
        guess(session, "2222")
        with closing(History()) as other:
            send(LocalSession(other, Context(), other.latest()), "resign")
            assert other.export(io.StringIO()) == (2, [])
    eventually(lambda: not history.left_out())
    assert stored(history) == [(1, 1), (1, 3)]


def test_a_game_from_a_server_waits_too(history, tmp_path):
    with closing(History(tmp_path / "server.sqlite3")) as server:
        finish_game(server, CLASSIC, 2)
        server.export(out := io.StringIO())
    with locked(history):
        history.archive(out.getvalue().encode())
    eventually(lambda: not history.left_out())
    history.archive(out.getvalue().encode())
    assert stored(history) == [(1, 1), (1, 2)]
    assert history.latest(over=True).imported


def test_of_two_ways_that_a_game_went_on_the_first_counts_and_the_other_is_kept(history):
    guess(first := start_game(history, seed="a"), "1111")
    second = LocalSession(history, Context(), history.latest())
    with locked(history):
        guess(first, "2222")
        guess(second, "3333")
    eventually(lambda: history.left_out() and "lacks" not in history.left_out()[-1])
    history.close()
    (refused,) = history.path.parent.glob("*-waiting/*")
    assert "3333" in refused.read_text()
    assert str(refused) in history.left_out()[0]
    with pytest.raises(Overtaken):
        guess(second, "4444")
    assert second.game.match == first.game.match


def test_a_waiting_file_that_is_damaged_holds_up_nothing(history):
    (folder := history.path.with_name("history.sqlite3-waiting")).mkdir()
    (folder / "0.json").write_text('{"games": [{"uid"')
    assert finish_game(history, CLASSIC, 2).state()["trouble"] is None
    assert "0.refused was not added" in history.left_out()[0]


def test_every_connection_asks_macos_for_a_full_sync(history):
    with closing(open_file(history.path, to_write=False)) as file, file.reading() as connection:
        for name in ("fullfsync", "checkpoint_fullfsync"):
            assert connection.exec_driver_sql(f"PRAGMA {name}").scalar() == 1


def test_the_window_plays_on_and_its_game_goes_in_after_the_player_has_left_it(
    history, open_window
):
    ann = open_window()
    with locked(history):
        ann.click("Start")
        ann.guess(ann.secret)
        ann.sees("Correct!")
        ann.sees(KEPT)
        ann.click("New game")
    eventually(lambda: stored(history) == [(1, 1), (1, 1)])


def test_a_daily_that_cannot_be_looked_up_is_not_begun_a_second_time(history, monkeypatch):
    monkeypatch.setattr("mastermind.store.database.BUSY_SECONDS", 0.01)
    send(start_game(history, "daily"), "resign")
    with locked(history), closing(History()) as other, pytest.raises(Locked):
        start_game(other, "daily")


def test_a_duel_that_waits_is_resumed_with_its_score(history):
    duel = start_game(history, "duel", secret="1234")
    guess(duel, "1234")
    with locked(history, "writer"):
        for last in ("1234", "1111"):
            send(duel, "next", options={"secret": "1234"})
            standing = guess(duel, last)["standing"]
        assert LocalSession(history, Context(), history.latest()).state()["standing"] == standing
    assert standing == "Score: Player 1 has 1, Player 2 has 1"
