"""The bot's own file: tokens, which game belongs where, and messages on their way in and out."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from mastermind.game.errors import MastermindError
from mastermind.ui.slack.messages import Message, Reply

VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE tokens (server, team, user, token, PRIMARY KEY (server, team, user));
CREATE TABLE games (
    server, team, number, channel, thread, creator, invite, watched DEFAULT 0, ended_at,
    PRIMARY KEY (server, number));
CREATE TABLE seats (
    server, number, user, seat, done, winner, solved_in, PRIMARY KEY (server, number, user));
CREATE TABLE threads (server, team, channel, ts, number, PRIMARY KEY (server, team, channel, ts));
CREATE TABLE inbox (key PRIMARY KEY, message);  -- the message is null once it is answered
CREATE TABLE outbox (id INTEGER PRIMARY KEY, reply);
CREATE INDEX waiting ON inbox (key) WHERE message IS NOT NULL;
PRAGMA user_version = {VERSION};
COMMIT;
"""
_GAMES = "SELECT team, number, channel, thread, creator, invite FROM games WHERE server = :server"


class BadRecords(MastermindError):
    """The bot's file cannot be used."""


class Place(NamedTuple):
    """Where a game is played. A daily puzzle is its `creator`'s alone, and has no `channel`."""

    team: str
    number: int
    channel: str | None
    thread: str | None
    creator: str
    invite: str | None


class Records:
    """Tokens and games are kept apart for each `server`. Any thread may call it."""

    def __init__(self, path: Path, server: str) -> None:
        self._path, self._server, self._lock = path, server, threading.RLock()
        with self._failures():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            self._file = sqlite3.connect(path, check_same_thread=False, isolation_level=None)
            if (version := self._run("PRAGMA user_version")[0][0]) > VERSION:
                self.close()
                raise BadRecords(f"The data file {path} is from a newer version of Mastermind.")
            if not version:
                self._file.executescript(_SCHEMA)

    def close(self) -> None:
        with self._lock:
            self._file.close()

    @contextmanager
    def together(self) -> Iterator[None]:
        with self._lock, self._failures(), self._file:
            self._file.execute("BEGIN")
            yield

    def token(self, team: str, user: str) -> str | None:
        query = "SELECT token FROM tokens WHERE (server, team, user) = (:server, :team, :user)"
        return next((token for (token,) in self._run(query, team=team, user=user)), None)

    def keep_token(self, team: str, user: str, token: str) -> None:
        self._run(
            "REPLACE INTO tokens VALUES (:server, :team, :user, :token)",
            team=team,
            user=user,
            token=token,
        )

    def keep_game(self, place: Place) -> None:
        """A server with a new database gives out old numbers again."""
        if self.game(place.team, place.number) != place:
            for table in ("games", "seats", "threads"):
                self._run(
                    f"DELETE FROM {table} WHERE (server, number) = (:server, :n)", n=place.number
                )
            values = ":server, :team, :number, :channel, :thread, :creator, :invite, 0, NULL"
            self._run(f"INSERT INTO games VALUES ({values})", **place._asdict())

    def game(self, team: str, number: int) -> Place | None:
        return next(iter(self._games("team = :team AND number = :n", team=team, n=number)), None)

    def open_games(self, *, watched: bool) -> list[Place]:
        """Those in which someone may move without the bot, or else all."""
        return self._games("ended_at IS NULL AND watched >= :watched", watched=watched)

    def in_channel(self, team: str, channel: str) -> list[Place]:
        return self._games(
            "(team, channel) = (:team, :channel) AND ended_at IS NULL", team=team, channel=channel
        )

    def playing(self, team: str, user: str) -> list[Place]:
        seated = "SELECT number FROM seats WHERE (server, user) = (:server, :user) AND NOT done"
        return self._games(
            f"team = :team AND ended_at IS NULL AND number IN ({seated})", team=team, user=user
        )

    def latest(self, team: str, user: str) -> list[Place]:
        """The game that ended last for this user, or that they have finished before the others."""
        done = "SELECT number FROM seats WHERE (server, user) = (:server, :user) AND done"
        last = f"team = :team AND number IN ({done}) ORDER BY ended_at DESC NULLS FIRST LIMIT 1"
        return self._games(last, team=team, user=user)

    def watch(self, number: int) -> None:
        self._run("UPDATE games SET watched = 1 WHERE (server, number) = (:server, :n)", n=number)

    def end(self, number: int) -> bool:
        """Returns whether this is news."""
        ending = "UPDATE games SET ended_at = :now WHERE (server, number) = (:server, :n)"
        return bool(
            self._run(f"{ending} AND ended_at IS NULL RETURNING 1", n=number, now=time.time())
        )

    def keep_seat(self, number: int, user: str, seat: int) -> None:
        self._run(
            "REPLACE INTO seats VALUES (:server, :n, :user, :seat, 0, NULL, NULL)",
            n=number,
            user=user,
            seat=seat,
        )

    def seats(self, number: int) -> dict[int, str]:
        return dict(
            self._run(
                "SELECT seat, user FROM seats WHERE (server, number) = (:server, :n)", n=number
            )
        )

    def keep_result(self, number: int, seat: int, winner: bool, solved_in: int | None) -> None:
        change = """UPDATE seats SET done = 1, winner = :winner, solved_in = :solved_in
            WHERE (server, number, seat) = (:server, :n, :seat)"""
        self._run(change, n=number, seat=seat, winner=winner, solved_in=solved_in)

    def leaders(self, team: str, channel: str) -> list[tuple[str, int, int, int, float | None]]:
        """Each user's wins against a rival, codes broken, games, and mean guesses in a win."""
        query = """
            SELECT user, sum(winner) AS firsts, count(solved_in) AS solved, count(*),
                avg(solved_in) AS mean
            FROM seats JOIN games USING (server, number)
            WHERE (server, team, channel) = (:server, :team, :channel) AND ended_at AND done
            GROUP BY user ORDER BY firsts DESC, solved DESC, mean, user LIMIT 20"""
        return self._run(query, team=team, channel=channel)

    def keep_thread(self, team: str, channel: str, ts: str, number: int) -> None:
        self._run(
            "REPLACE INTO threads VALUES (:server, :team, :channel, :ts, :n)",
            team=team,
            channel=channel,
            ts=ts,
            n=number,
        )

    def of_thread(self, message: Message) -> list[Place]:
        thread = """SELECT number FROM threads
            WHERE (server, team, channel, ts) = (:server, :team, :channel, :thread)"""
        return self._games(f"team = :team AND number IN ({thread})", **asdict(message))

    def receive(self, message: Message) -> bool:
        """Returns whether it is new."""
        keeping = "INSERT OR IGNORE INTO inbox VALUES (:key, :message) RETURNING 1"
        return bool(self._run(keeping, key=message.key, message=json.dumps(asdict(message))))

    def unanswered(self) -> list[Message]:
        rows = self._run("SELECT message FROM inbox WHERE message IS NOT NULL ORDER BY rowid")
        return [Message(**json.loads(text)) for (text,) in rows]

    def answered(self, message: Message) -> None:
        self._run("UPDATE inbox SET message = NULL WHERE key = :key", key=message.key)

    def queue(self, replies: Iterable[Reply]) -> None:
        for reply in replies:
            self._run("INSERT INTO outbox (reply) VALUES (:reply)", reply=json.dumps(asdict(reply)))

    def queued(self) -> list[tuple[int, Reply]]:
        rows = self._run("SELECT id, reply FROM outbox ORDER BY id")
        return [(number, Reply(**json.loads(text))) for number, text in rows]

    def sent(self, number: int) -> None:
        self._run("DELETE FROM outbox WHERE id = :n", n=number)

    def _games(self, condition: str, **values: object) -> list[Place]:
        return [Place(*row) for row in self._run(f"{_GAMES} AND {condition}", **values)]

    def _run(self, statement: str, **values: object) -> list[Any]:
        with self._lock, self._failures():
            return self._file.execute(statement, {"server": self._server, **values}).fetchall()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise BadRecords(f"The data file {self._path} cannot be used: {error}.") from error
