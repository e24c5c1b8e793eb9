import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from mastermind import PRESETS
from mastermind.session.context import Context
from mastermind.session.errors import StoreError
from mastermind.session.modes import MODES
from mastermind.store import migrations, players, tables, writing
from mastermind.store.connect import open_url
from mastermind.store.database import GAMES_SCHEMA, open_file
from tests.support import finish_game


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def overwrite(path):
    path.write_bytes(b"not a database " * 100)


def scribble_on_a_page(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 4096 + data[12288:])


def truncate(path):
    path.write_bytes(path.read_bytes()[:10_000])


FAULTS = {
    "garbage": (overwrite, "is damaged"),
    "one page": (scribble_on_a_page, "is damaged"),
    "cut short": (truncate, "is damaged"),
    "read-only": (lambda path: path.chmod(0o444), "is read-only"),
    "newer": (
        lambda path: execute(path, "UPDATE alembic_version SET version_num = '9999'"),
        "is from a newer version",
    ),
    "foreign": (
        lambda path: execute(path, "DROP TABLE alembic_version"),
        "is not a Mastermind database",
    ),
}


def test_the_migrations_build_the_tables(new_database):
    with closing(open_url(new_database())) as database, database.reading() as c:
        assert compare_metadata(MigrationContext.configure(c), tables.metadata) == []
    assert migrations.revisions(GAMES_SCHEMA.migrations)[0] == tables.REVISION


def test_nothing_needs_returning_which_sqlite_3_34_lacks(tmp_path):
    statements = []
    game = MODES["guesser"].new_game(Context(), PRESETS["classic"], {})
    with closing(open_file(tmp_path / "games", to_write=True)) as database, database.writing() as c:
        c.connection.driver_connection.set_trace_callback(statements.append)
        assert writing.insert_imported(c, game.owner, [game])["added"] == 1
        assert writing.insert(c, replace(game, owner=players.add(c, "ann").id)).id == 2
    assert any(each.startswith("INSERT INTO games") for each in statements)
    assert not any("RETURNING" in each for each in statements)


def test_the_schema_refuses_a_second_guess_in_a_turn(history):
    finish_game(history, PRESETS["classic"], 1)
    with closing(open_file(history.path, to_write=True)) as database:
        with database.reading() as connection:
            row = connection.execute(sa.select(tables.moves)).one()._asdict()
        with pytest.raises(StoreError, match="UNIQUE"), database.writing() as connection:
            connection.execute(tables.moves.insert(), {**row, "seq": 2})


@pytest.mark.parametrize(("spoil", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_bad_file_is_named_and_left_alone_and_play_goes_on(history, run, spoil, cause):
    finish_game(history, PRESETS["classic"], 2)
    history.close()
    spoil(history.path)
    before = history.path.read_bytes()
    done = run("--seed", "a", lines=["1234", "5678", "3271"])
    assert "Correct! The key was 3271" in done.stdout
    assert done.stderr.count(f"{history.path} {cause}") == 1
    assert history.path.read_bytes() == before
    assert list(history.path.parent.iterdir()) == [history.path]


def test_stats_read_a_read_only_file_and_fail_on_a_damaged_one(history, run):
    finish_game(history, PRESETS["classic"], 2)
    history.path.chmod(0o444)
    assert "Games played: 1" in run("stats").stdout
    history.path.chmod(0o644)
    overwrite(history.path)
    assert f"{history.path} is damaged" in run("stats", status=1).stderr


def test_a_data_folder_that_cannot_be_made_is_named(home, run):
    home.write_text("a file is in the way")
    done = run("--seed", "a", lines=["3271"])
    assert "Correct!" in done.stdout
    assert str(home) in done.stderr


def test_a_game_that_does_not_replay_is_named(history, run):
    run(lines=["1234"])
    execute(history.path, """UPDATE moves SET data = '{"code": "12"}'""")
    execute(history.path, "UPDATE games SET over = 0")
    assert "is damaged. Game 1 does not replay" in run("resume", status=1).stderr
