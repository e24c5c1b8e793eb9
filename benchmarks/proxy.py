"""Checks of two workers behind nginx, as docs/deploy.md sets it up. benchmarks.rooms runs them.

Each check raises if it fails, and otherwise says what it saw.
"""

import json
import ssl
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

import httpx

from mastermind.server.settings import MAX_IMPORT
from mastermind.session.game import new_uid
from tests.servers import Nginx, Server

PUBLIC_URL = "https://games.example.org"
WORKERS = 2
ROOMS = 10
IDLE_SECONDS = 70  # longer than the 60 that many proxies allow a silent connection
READ_SECONDS = 25  # longer than a stream's keep-alive, shorter than the recheck of all games
RATE_LIMIT = 5


class Site:
    """A server, and its clients, who reach it only through nginx and over TLS."""

    def __init__(self, server: Server, nginx: Nginx, clients: ExitStack) -> None:
        self.server, self.nginx, self._clients = server, nginx, clients
        self.tls = ssl.create_default_context(cafile=nginx.certificate)

    def client(self, address: str = "127.0.0.1") -> httpx.Client:
        """A client that connects from this loopback address."""
        client = httpx.Client(
            base_url=f"https://127.0.0.1:{self.nginx.port}/api/v1",
            transport=httpx.HTTPTransport(verify=self.tls, local_address=address),
            timeout=READ_SECONDS,
            trust_env=False,
        )
        return self._clients.enter_context(client)

    def player(self, name: str) -> httpx.Client:
        client = self.client()
        client.headers["Authorization"] = f"Bearer {_post(client, '/players', name=name)['token']}"
        return client


@contextmanager
def deployed(database: str, *, rate_limit: int = 0, fresh: bool = False) -> Iterator[Site]:
    flags = ["--workers", WORKERS, "--public-url", PUBLIC_URL, "--rate-limit", rate_limit]
    with (
        closing(Server("--database", database, *flags, fresh=fresh)) as server,
        closing(Nginx(server.ready().port)) as nginx,
        ExitStack() as clients,
    ):
        yield Site(server, nginx, clients)


def _post(client: httpx.Client, path: str, **body: object) -> Any:
    return client.post(path, json=body).raise_for_status().json()


def _event_after_guess(site: Site, idle_seconds: float = 0) -> float:
    """The milliseconds from sending a guess until the rival's stream shows it."""
    ann, bob = site.player("ann"), site.player("bob")
    game = _post(ann, "/rooms", rules={"preset": "letters"}, seats=2)
    _post(bob, "/join", invite=game["room"]["invite"])
    with bob.stream("GET", f"/games/{game['id']}/events") as response:
        lines = response.raise_for_status().iter_lines()
        next(line for line in lines if line.startswith("data:"))
        until = time.perf_counter() + idle_seconds
        while time.perf_counter() < until:  # each keep-alive must come within READ_SECONDS
            assert not next(lines).startswith("data:")
        started = time.perf_counter()
        _post(ann, f"/games/{game['id']}/guesses", code="aabbccdd")
        event = next(line for line in lines if line.startswith("data:"))
        seconds = time.perf_counter() - started
    assert json.loads(event[5:])["seats"][0]["guesses"] == 1, event
    assert seconds < READ_SECONDS, "The event was held back."
    return seconds * 1000


def check_events(site: Site) -> str:
    times = [_event_after_guess(site) for _ in range(ROOMS)]
    return (
        f"In {ROOMS} rooms, the rival saw a guess after {statistics.median(times):.0f} ms, "
        f"and at worst {max(times):.0f} ms"
    )


def check_idle(site: Site) -> str:
    taken = _event_after_guess(site, IDLE_SECONDS)
    return f"A stream that was idle for over {IDLE_SECONDS} s showed a guess after {taken:.0f} ms"


def check_link(site: Site) -> str:
    link = _post(site.player("ann"), "/rooms")["room"]["link"]
    assert link.startswith(f"{PUBLIC_URL}/"), link
    return f"A room's link starts with {PUBLIC_URL}"


def check_import(site: Site, most_games: int = MAX_IMPORT) -> str:
    """Import a body of exactly the allowed size: as many games as fit, and then spaces."""
    ann = site.player("ann")
    path = f"/games/{_post(ann, '/games', rules={'preset': 'letters'})['id']}"
    for symbol in "abcd":
        _post(ann, f"{path}/guesses", code=f"{symbol}abbccde")
    _post(ann, f"{path}/resignation")
    export = ann.get("/export").raise_for_status().json()
    count = min(most_games, MAX_IMPORT // len(json.dumps(export["games"])) - 1)
    export["games"] = [export["games"][0] | {"uid": new_uid()} for _ in range(count)]
    body = json.dumps(export).encode().ljust(MAX_IMPORT)
    headers = {"Content-Type": "application/json"}
    answer = site.player("bob").post("/import", content=body, headers=headers, timeout=120)
    assert answer.raise_for_status().json()["added"] == count, answer.text
    return f"An import of {len(body):,} bytes added {count:,} games"


def check_rate_limit(site: Site) -> str:
    """One address uses up its requests, whichever address it claims, and another has its own."""
    greedy, other = site.client("127.0.0.2"), site.client("127.0.0.3")
    statuses = [
        greedy.get("/catalogue", headers={"X-Forwarded-For": f"127.0.1.{number}"}).status_code
        for number in range(4 * WORKERS * RATE_LIMIT)
    ]
    assert set(statuses) == {200, 429}, statuses
    for _ in range(RATE_LIMIT):
        other.get("/catalogue").raise_for_status()
    return (
        f"One address was refused {statuses.count(429)} of {len(statuses)} requests, "
        f"and another none of {RATE_LIMIT}"
    )
