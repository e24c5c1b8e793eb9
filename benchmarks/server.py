"""Guesses a second through the games API, with durable commits.

Run it from the project's root: python -m benchmarks.server
"""

import asyncio
import tempfile
import time
from contextlib import closing
from dataclasses import replace

import uvloop

from benchmarks.load import Connection, p99
from mastermind.game.moves import Guess, Join
from mastermind.game.rules import PRESETS
from mastermind.session.context import Context
from mastermind.session.game import LOCAL_PLAYER, new_uid
from mastermind.session.modes import games_api
from mastermind.store import writing
from mastermind.store.connect import open_url
from tests.servers import Postgres, Server

CONNECTIONS = 16
GUESSES_A_GAME = 10
SECONDS = 8
STORED = 100_000


async def play(connection: Connection, until: float) -> None:
    """Whole games: making and joining them takes time, but only guesses are counted."""
    while time.perf_counter() < until:
        path = f"/api/games/{(await connection.post('/api/games/', {}))['id']}"
        await connection.post(f"{path}/join/", {"name": "ann"})
        for _ in range(GUESSES_A_GAME):
            guess = {"name": "ann", "code": "aabbccdd"}
            if (await connection.post(f"{path}/guess/", guess, timed=True))["solved"]:
                break


async def load(port: int, seconds: float) -> str:
    connections = [await Connection.open(port) for _ in range(CONNECTIONS)]
    started = time.perf_counter()
    await asyncio.gather(*(play(each, started + seconds) for each in connections))
    rate = sum(len(each.times) for each in connections) / (time.perf_counter() - started)
    return f"{rate:,.0f} guesses a second, p99 {p99(connections):.1f} ms"


def fill(url: str) -> None:
    game = games_api.MODE.new_game(Context(player=None), PRESETS["letters"], {})
    game = game.play(Join(0, 1, "ann"), *(Guess(0, turn, "aabbccdd") for turn in range(1, 6)))
    copies = [replace(game, uid=new_uid(), owner=LOCAL_PLAYER) for _ in range(STORED)]
    with closing(open_url(url)) as database, database.writing() as connection:
        writing.insert_imported(connection, LOCAL_PLAYER, copies)


def measure(label: str, url: str) -> None:
    for stored in (0, STORED):
        if stored:
            fill(url)
        with closing(Server("--database", url, "--rate-limit", 0, fresh=True).ready()) as server:
            uvloop.run(load(server.port, 1))
            print(
                f"{label}, {stored:,} games: {uvloop.run(load(server.port, SECONDS))}", flush=True
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure("SQLite", f"{folder}/games.sqlite3")
    with closing(Postgres()) as postgres:
        measure("PostgreSQL", postgres.new_database())
