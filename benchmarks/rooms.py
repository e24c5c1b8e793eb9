"""Memory with many event streams, and guesses while the coach works. Needs Linux, for /proc.

Run it from the project's root: python -m benchmarks.rooms
"""

import asyncio
import re
import resource
import tempfile
import time
from contextlib import closing
from pathlib import Path

import uvloop

from benchmarks.load import Connection, p99
from mastermind import PRESETS
from mastermind.game.draw import draw_code
from tests.servers import Postgres, Server

STREAMS = 2000
GUESSERS = 16
REVIEWERS = 4
SECONDS = 10
LETTERS = {"rules": {"preset": "letters"}}


async def player(port: int) -> Connection:
    connection = await Connection.open(port)
    connection.token = (await connection.post("/api/v1/players", {}))["token"]
    return connection


async def stream(port: int) -> Connection:
    connection = await player(port)
    room = await connection.post("/api/v1/rooms", {})
    await connection.send("GET", f"/api/v1/games/{room['id']}/events")
    await connection.reader.readuntil(b"data:")
    return connection


async def guess(connection: Connection, until: float) -> None:
    while time.perf_counter() < until:
        path = f"/api/v1/games/{(await connection.post('/api/v1/games', LETTERS))['id']}/guesses"
        for _ in range(10):
            await connection.post(path, {"code": "aabbccdd"}, timed=True)


async def review(connection: Connection, until: float) -> int:
    """Each game is new, so that nothing comes from a cache."""
    done = 0
    while not done or time.perf_counter() < until:
        secret, *guesses = (draw_code(PRESETS["impossible"]) for _ in range(8))
        game = {"rules": {"preset": "impossible"}, "secret": secret, "guesses": guesses}
        await connection.post("/api/v1/review", game)
        done += 1
    return done


async def load(server: Server) -> str:
    await review(await player(server.port), 0)
    streams = []
    for _ in range(STREAMS // 50):
        streams += await asyncio.gather(*(stream(server.port) for _ in range(50)))
    guessers = [await player(server.port) for _ in range(GUESSERS)]
    reviewers = [await player(server.port) for _ in range(REVIEWERS)]
    until = time.perf_counter() + SECONDS
    _, reviews = await asyncio.gather(
        asyncio.gather(*(guess(each, until) for each in guessers)),
        asyncio.gather(*(review(each, until) for each in reviewers)),
    )
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
    rate = sum(len(each.times) for each in guessers) / SECONDS
    return (
        f"{len(streams):,} streams, peak {peak:.0f} MB; {rate:,.0f} guesses a second, "
        f"p99 {p99(guessers):.0f} ms, during {sum(reviews)} reviews"
    )


def measure(label: str, url: str) -> None:
    with closing(Server("--database", url, "--rate-limit", 0, fresh=True).ready()) as server:
        print(f"{label}: {uvloop.run(load(server))}", flush=True)


if __name__ == "__main__":
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (2 * STREAMS, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with tempfile.TemporaryDirectory() as folder:
        measure("SQLite", f"{folder}/games.sqlite3")
    with closing(Postgres()) as postgres:
        measure("PostgreSQL", postgres.new_database())
