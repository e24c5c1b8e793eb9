from contextlib import closing

import pytest

from mastermind.client.api import Api
from mastermind.client.session import RemoteSession
from mastermind.session.api_types import Report
from mastermind.session.context import Context
from mastermind.session.local import LocalSession
from tests.support import CLASSIC, start_game, stats_of


class Local:
    """A player whose games run in this process, on their history."""

    def __init__(self, history):
        self.history = history

    def start(self, mode="guesser", rules=CLASSIC, **options):
        return start_game(self.history, mode, rules, **options)

    def reopen(self, session):
        return LocalSession(self.history, Context(), self.history.find(1, session.game.uid))

    def stats(self):
        return stats_of(self.history).as_json()


class Remote:
    """A player whose games run on a server."""

    def __init__(self, api, name="You"):
        self.api = api.holding(api.register(name))

    def start(self, mode="guesser", rules=CLASSIC, **options):
        return RemoteSession.start(self.api, mode, rules, options)

    def reopen(self, session):
        return RemoteSession.open(self.api, session.state()["id"])

    def join(self, session, archive=None):
        return RemoteSession.join(self.api, {"invite": session.state()["room"]["invite"]}, archive)

    def stats(self):
        return self.api.get(Report, "/stats")


@pytest.fixture(scope="session")
def api(site):
    with closing(Api(site.url)) as connection:
        yield connection


@pytest.fixture
def remote_player(api):
    return lambda name="You": Remote(api, name)


@pytest.fixture(params=["local", "remote"])
def player(request, history):
    """A test that takes this runs once on a local session, and once on a remote one."""
    if request.param == "local":
        return Local(history)
    return request.getfixturevalue("remote_player")()
