"""Kills a loaded server again and again, and checks that no guess is lost or doubled.

Run it from the project's root: python -m benchmarks.soak
It exits with 1 if one is. With --no-keys the clients retry unsafely, and it should.
"""

import argparse
import asyncio
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

from benchmarks.load import Connection
from tests.servers import Postgres, Server

KILLS = 1000
CLIENTS = 8
GUESSES_A_GAME = 10
MOST_ANSWERS = 100  # in one server's life
LONGEST_PAUSE = 0.03  # seconds from the last of them to the kill, while the load goes on
PATIENCE = 120  # seconds, after which a server is taken to hang


@dataclass
class Client:
    """A player who outlives the servers, and sends a request again until it is answered.

    Its guesses name no turn, so only their `Idempotency-Key` keeps a retry from counting twice.
    """

    chance: random.Random
    keyed: bool
    token: str = ""
    acknowledged: dict[int, list[str]] = field(default_factory=dict)  # the codes of each game
    game: int | None = None
    unanswered: tuple[str, dict[str, Any], str] | None = None  # a path, a body and a key
    retried: int = 0
    retried_though_stored: int = 0

    async def play(self, connection: Connection, on_answer: Callable[[], None]) -> None:
        """Play until the server dies."""
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            await self.retry(connection)
            while True:
                self.unanswered = self._next_request()
                await self._send(connection)
                on_answer()

    async def retry(self, connection: Connection) -> None:
        connection.token = self.token
        if self.unanswered:
            game, stored = self.game, False
            if game:  # only to count how often the kill fell between a commit and its answer
                stored = self.unanswered[1]["code"] in await stored_codes(connection, game)
            await self._send(connection)
            self.retried += bool(game)
            self.retried_though_stored += stored

    def _next_request(self) -> tuple[str, dict[str, Any], str]:
        key = self.chance.randbytes(16).hex() if self.keyed else ""
        if self.game is None:
            return "/api/v1/games", {"rules": {"preset": "letters"}}, key
        code = "".join(self.chance.choices("abcdefgh", k=8))
        return f"/api/v1/games/{self.game}/guesses", {"code": code}, key

    async def _send(self, connection: Connection) -> None:
        assert self.unanswered
        path, body, key = self.unanswered
        state = await connection.post(path, body, key=key)
        self.unanswered = None
        codes = self.acknowledged.setdefault(state["id"], [])
        if self.game:
            codes.append(body["code"])
        self.game = None if state["over"] or len(codes) == GUESSES_A_GAME else state["id"]


async def stored_codes(connection: Connection, game: int) -> list[str]:
    try:
        state = await connection.get(f"/api/v1/games/{game}")
    except RuntimeError as refusal:
        if "HTTP/1.1 404" in str(refusal):
            await connection.reader.readuntil(b"}")
            return []
        raise
    return [row["guess"] for row in state["board"]["rows"]]


def _serving(database: str) -> closing[Server]:
    return closing(Server("--database", database, "--rate-limit", 0).ready())


async def _load_and_kill(server: Server, clients: list[Client], chance: random.Random) -> None:
    """Kill after a random number of answers and a random pause, so a slow machine tests as much."""
    connections = [await Connection.open(server.port) for _ in clients]
    answers = asyncio.Semaphore(0)
    try:
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as playing:
            for client, connection in zip(clients, connections, strict=True):
                playing.create_task(client.play(connection, answers.release))
            for _ in range(chance.randrange(MOST_ANSWERS)):
                await answers.acquire()
            await asyncio.sleep(chance.uniform(0, LONGEST_PAUSE))
            assert server.process.poll() is None, server.log
            server.process.kill()
    finally:
        for connection in connections:
            connection.writer.close()


def soak(database: str, kills: int, *, keyed: bool = True, seed: int = 0) -> list[Client]:
    """Have clients play through this many kills, and return them with what they were told."""
    chance = random.Random(seed)
    clients = [Client(random.Random(chance.random()), keyed) for _ in range(CLIENTS)]
    with _serving(database) as server:
        for client in clients:
            client.token = server.http.post("/api/v1/players", json={}).json()["token"]
    for _ in range(kills):
        with _serving(database) as server:
            asyncio.run(_load_and_kill(server, clients, chance))
    return clients


async def _compare(server: Server, client: Client) -> Counter[str]:
    counts: Counter[str] = Counter()
    connection = await Connection.open(server.port)
    with closing(connection.writer):
        await client.retry(connection)
        for game, told in client.acknowledged.items():
            stored = await stored_codes(connection, game)
            counts["acknowledged"] += len(told)
            counts["lost"] += (Counter(told) - Counter(stored)).total()
            counts["doubled"] += (Counter(stored) - Counter(told)).total()
            counts["games that differ"] += stored != told
    counts["retried"] = client.retried
    counts["retried though stored"] = client.retried_though_stored
    return counts


def audit(database: str, clients: list[Client]) -> Counter[str]:
    """Finish the last retries on a new server, and compare its games with what was acknowledged."""
    counts: Counter[str] = Counter()
    with _serving(database) as server:
        for client in clients:
            counts.update(asyncio.run(_compare(server, client)))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=KILLS, help="half on each database")
    parser.add_argument("--no-keys", action="store_true")
    options = parser.parse_args()

    def run(label: str, database: str, kills: int) -> bool:
        counts = audit(database, soak(database, kills, keyed=not options.no_keys))
        figures = ", ".join(f"{count:,} {name}" for name, count in counts.items())
        print(f"{label}, {kills:,} kills. Guesses: {figures}", flush=True)
        return counts["acknowledged"] > 0 and not counts["games that differ"]

    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Postgres()) as postgres,
        ThreadPoolExecutor() as pool,
    ):
        half = options.kills // 2
        runs = [
            pool.submit(run, "SQLite", f"{folder}/games.sqlite3", options.kills - half),
            pool.submit(run, "PostgreSQL", postgres.new_database(), half),
        ]
    sys.exit(not all(each.result() for each in runs))


if __name__ == "__main__":
    main()
