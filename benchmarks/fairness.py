"""What one player's heavy work costs another, and how soon the server stops in the midst of it.

Run it from the project's root: python -m benchmarks.fairness [NAME ...]
"""

import random
import secrets
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx

from tests.players import CLASSIC, Player, export_of
from tests.servers import Postgres, Server

SECONDS = 20
PAUSE = 0.02  # between two guesses
LARGEST = {"pegs": 10, "colors": 10, "attempts": 100}
SMALL_SOLVE = {"rules": CLASSIC, "rows": [{"guess": "1122", "exact": 1, "near": 1}]}

Load = Callable[[Player], Callable[[], object]]


def random_codes(number: int) -> list[str]:
    return ["".join(random.choices("0123456789", k=10)) for _ in range(number)]


def exports(heavy: Player) -> Callable[[], object]:
    heavy.send("POST", "/import", content=export_of(10_000)).raise_for_status()
    return lambda: heavy.server.http.get("/api/v1/export", headers=heavy.headers)


def contradictions(heavy: Player) -> Callable[[], object]:
    def solve() -> object:
        rows = [
            {"guess": guess, "exact": random.randint(0, 3), "near": random.randint(2, 6)}
            for guess in random_codes(30)
        ]
        return heavy.post("/solve", rules=LARGEST, rows=rows)

    return solve


def imports(heavy: Player) -> Callable[[], object]:
    document = export_of(15_000)

    def send() -> object:
        fresh = document.replace(b'"uid":"', f'"uid":"{secrets.token_hex(3)}'.encode())
        return heavy.send("POST", "/import", content=fresh).raise_for_status()

    return send


def reviews(heavy: Player) -> Callable[[], object]:
    def review() -> object:
        secret, *guesses = random_codes(101)
        return heavy.post("/review", rules=LARGEST, secret=secret, guesses=guesses)

    return review


def resigned_rooms(heavy: Player) -> Callable[[], object]:
    def resign() -> None:
        room = heavy.post("/rooms", rules=LARGEST, seats=21, solvers=["best"] * 20)
        heavy.move(room, "resignation")
        time.sleep(2)

    return resign


# What the heavy player does over and over, and how many of them at once.
LOADS: dict[Load, int] = {exports: 4, contradictions: 2, imports: 2, reviews: 8, resigned_rooms: 4}


def time_guesses(player: Player, until: float) -> list[float]:
    taken: list[float] = []
    game = {"over": True}
    while time.perf_counter() < until:
        if game["over"]:
            game = player.post("/games", rules={"preset": "letters", "attempts": 10})
        started = time.perf_counter()
        game = player.post(f"/games/{game['id']}/guesses", secrets.token_hex(), code="aabbccdd")
        taken.append(time.perf_counter() - started)
        time.sleep(PAUSE)
    return sorted(taken)


def slowest_solve(player: Player, until: float) -> float:
    slowest = 0.0
    while (started := time.perf_counter()) < until:
        player.post("/solve", **SMALL_SOLVE)
        slowest = max(slowest, time.perf_counter() - started)
        time.sleep(0.5)
    return slowest


def experience(player: Player) -> str:
    until = time.perf_counter() + SECONDS
    with ThreadPoolExecutor(1) as thread:
        solving = thread.submit(slowest_solve, player, until)
        taken = time_guesses(player, until)
    return (
        f"{len(taken)} guesses, p99 {taken[len(taken) * 99 // 100] * 1000:.0f} ms, "
        f"slowest {taken[-1] * 1000:.0f} ms; slowest solve {solving.result() * 1000:.0f} ms"
    )


def measure(url: str, load: Load | None) -> str:
    with closing(Server("--database", url, "--rate-limit", 0, fresh=True).ready()) as server:
        light, stopping = Player(server), threading.Event()
        light.post("/solve", **SMALL_SOLVE)
        if load is None:
            return experience(light)
        act = load(Player(server))

        def repeat() -> None:
            with suppress(httpx.TransportError):
                while not stopping.is_set():
                    act()

        with ThreadPoolExecutor(LOADS[load]) as threads:
            running = [threads.submit(repeat) for _ in range(LOADS[load])]
            report = experience(light)
            if failed := [each for each in running if each.done()]:
                raise RuntimeError(f"The load ended early: {failed[0].exception()}")
            stopping.set()
            started = time.perf_counter()
            status = server.stop()
            return f"{report}; exit {status} after {time.perf_counter() - started:.1f} s"


def measure_all(label: str, new_database: Callable[[], str]) -> None:
    for load in (None, *(each for each in LOADS if each.__name__ in sys.argv or not sys.argv[1:])):
        name = load.__name__ if load else "idle"
        print(f"{label}, {name}: {measure(new_database(), load)}", flush=True)


if __name__ == "__main__":
    random.seed(0)
    with tempfile.TemporaryDirectory() as folder:
        measure_all("SQLite", lambda: f"{folder}/{secrets.token_hex()}.sqlite3")
    with closing(Postgres()) as postgres:
        measure_all("PostgreSQL", postgres.new_database)
