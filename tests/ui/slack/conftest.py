"""The real bot and the real server on threads of this process, which saves starting them."""

import os
from contextlib import ExitStack, closing
from types import SimpleNamespace

import httpx
import pytest

from mastermind.cli.bot import OWN_SERVER
from mastermind.client.api import Api
from mastermind.server import serving
from mastermind.server.settings import Settings
from mastermind.store.bot.queries import BotStore
from mastermind.ui.slack.connection import connected
from tests.support import eventually, secret_of
from tests.workspaces import APP_TOKEN, BOT_TOKEN


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    for name in [name for name in os.environ if "proxy" in name.lower()]:
        monkeypatch.delenv(name)


@pytest.fixture
def secret(home):
    return lambda game=1: secret_of(str(home / "slack-server.sqlite3"), game)


@pytest.fixture
def own_server(request, home):
    """A server with no games yet. An indirect parameter changes its settings."""
    home.mkdir(exist_ok=True)
    settings = Settings(str(home / "slack-server.sqlite3"), **getattr(request, "param", {}))
    with ExitStack() as stack:
        url = stack.enter_context(serving.in_background(settings, serving.bind("127.0.0.1", 0)))
        http = stack.enter_context(httpx.Client(base_url=url, timeout=120))
        yield SimpleNamespace(url=url, http=http, stop=stack.close)


@pytest.fixture
def connect(slack, own_server, home, monkeypatch, caplog):
    """Starts a bot, which runs until the test ends or the result is closed. It may log no error."""
    monkeypatch.setattr("mastermind.ui.slack.bot.POLL_SECONDS", 0.1)
    with ExitStack() as bots:
        api = bots.enter_context(closing(Api(own_server.url)))

        def connect():
            stack, before = bots.enter_context(ExitStack()), len(slack.sockets)
            store = stack.enter_context(closing(BotStore(home / "slack.sqlite3", OWN_SERVER)))
            stack.enter_context(connected(BOT_TOKEN, APP_TOKEN, slack.url.rstrip("/"), api, store))
            eventually(lambda: len(slack.sockets) > before)
            return stack

        yield connect
    records = caplog.get_records("call")
    assert not [record for record in records if record.exc_info]
    assert not any(
        token in each.getMessage() for each in records for token in (BOT_TOKEN, APP_TOKEN)
    )


@pytest.fixture
def ask(slack, connect):
    connect()
    return slack.ask
