"""The documented nginx configuration, and the soak's power to find a fault."""

import sqlite3
import sys
from contextlib import closing

import pytest

from benchmarks import proxy, soak
from tests.players import other_than
from tests.servers import Server, system_program
from tests.support import need, secret_of


@pytest.fixture(scope="module")
def new_site(postgres):
    need(system_program("nginx"), "nginx")
    need(system_program("openssl"), "openssl")
    return lambda **options: proxy.deployed(postgres.new_database(), **options)


def test_links_events_and_the_largest_import_pass_through_nginx(new_site):
    with new_site() as site:
        assert proxy.check_link(site)
        assert proxy.check_events(site)
        assert proxy.check_import(site, most_games=3).endswith("added 3 games")


@pytest.mark.skipif(sys.platform != "linux", reason="It needs several loopback addresses")
def test_the_rate_limit_sees_the_client_behind_nginx(new_site):
    with new_site(rate_limit=proxy.RATE_LIMIT) as site:
        assert proxy.check_rate_limit(site)


def test_the_soak_finds_guesses_that_are_lost_or_doubled(tmp_path):
    database, backup = str(tmp_path / "games.sqlite3"), str(tmp_path / "backup.sqlite3")
    clients = soak.soak(database, kills=2)
    sound = soak.audit(database, clients)
    assert sound["acknowledged"] > 0
    assert sound["lost"] == sound["doubled"] == sound["games that differ"] == 0

    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(backup)) as copy:
        source.backup(copy)
    client = clients[0]
    with closing(Server("--database", database).ready()) as server:
        server.http.headers["Authorization"] = f"Bearer {client.token}"
        game = server.http.post("/api/v1/games", json={"rules": {"preset": "classic"}}).json()["id"]
        miss = other_than(secret_of(database, game))
        for _ in range(2):  # a retry with no key
            server.http.post(f"/api/v1/games/{game}/guesses", json={"code": miss})
    client.acknowledged[game] = [miss]
    doubled, restored = soak.audit(database, clients), soak.audit(backup, clients)
    assert (doubled["lost"], doubled["doubled"], doubled["games that differ"]) == (0, 1, 1)
    assert (restored["lost"], restored["doubled"], restored["games that differ"]) == (1, 0, 1)
