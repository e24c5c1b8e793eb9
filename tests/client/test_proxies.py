"""Every command that reaches a server works through a SOCKS proxy, or says why it cannot."""

import os

import pytest

from tests.players import Player
from tests.proxies import socks_proxy

COMMANDS = ["play --evaluator {}", "host --server {}", "join {}/#/join/abc"]


@pytest.fixture
def through(run):
    def through(proxy_url, command, **options):
        unset = {name: "" for name in os.environ if "proxy" in name.lower()}
        proxy = {"ALL_PROXY": proxy_url, "all_proxy": proxy_url}
        return run(*command.split(), **options, **unset | proxy)

    return through


def test_games_are_played_through_a_socks_proxy(through, site):
    invite = Player(site).post("/rooms", rules={"preset": "classic"}, seats=2)["room"]["invite"]
    for command in ("play --evaluator {}", f"join {{}}/#/join/{invite}"):
        with socks_proxy(site.port) as proxy:
            played = through(proxy.url, command.format(proxy.server), lines=["1122", "quit"])
        assert "Guess 1: 1122" in played.stdout
        assert set(proxy.asked) == {"127.0.0.2"}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_proxy_that_cannot_be_used_is_named_without_its_password(through, command):
    with socks_proxy(None) as proxy:
        unknown = proxy.url.replace("socks5://", "socks://ann:hunter2@")
        for url, cause in (
            (proxy.url, "the proxy hung up"),
            (unknown, "socks5://"),
            (f"{proxy.url}x", "socks5://"),
        ):
            said = through(url, command.format(proxy.server), status=1).stderr
            assert (cause in said, "ALL_PROXY" in said, "hunter2" in said) == (True, True, False)


def test_a_proxy_that_is_down_is_named_and_loopback_does_without_it(through, site):
    with socks_proxy(site.port) as proxy:
        pass
    assert (
        "A proxy is set" in through(proxy.url, f"play --evaluator {proxy.server}", status=1).stderr
    )
    played = through(proxy.url, f"play --evaluator {site.url}", lines=["1122", "quit"])
    assert "Guess 1: 1122" in played.stdout
