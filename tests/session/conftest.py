import json
from contextlib import closing
from dataclasses import asdict, dataclass

import pytest

from mastermind.client.api import Api
from mastermind.client.session import RemoteSession
from mastermind.session.api_types import Report
from mastermind.session.context import Context
from mastermind.session.errors import code_of, kinds_of
from mastermind.session.local import LocalSession
from mastermind.standalone import routes
from mastermind.standalone.store import BrowserStore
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


class InBrowser:
    """A player of the page with no server. This stands where its JavaScript does."""

    def __init__(self):
        self._store, self._written = BrowserStore(), []

    def ask(self, path, body=None):
        changed, data = f"[{','.join(self._written)}]", body and json.dumps(body).encode()
        result = json.loads(routes.handle(self._store, path, data, changed))
        self._written = [each["game"] for each in result.get("writes", [])]
        if refusal := result.get("refusal"):
            raise next(k for k in kinds_of() if code_of(k) == refusal["code"])(refusal["detail"])
        return json.loads(result["text"])

    def start(self, mode="guesser", rules=CLASSIC, **options):
        game = self.ask("/games", {"mode": mode, "rules": asdict(rules), "options": options})
        return BrowserSession(self.ask, game["id"])

    def reopen(self, session):
        return BrowserSession(self.ask, session.number)

    def stats(self):
        return self.ask("/stats")


@dataclass
class BrowserSession:
    ask: object
    number: int

    def state(self):
        return self.ask(f"/games/{self.number}")

    def send(self, command):
        reply = self.ask(f"/games/{self.number}/commands", command)
        self.number = reply["game"]["id"]
        return reply


@pytest.fixture(scope="session")
def api(site):
    with closing(Api(site.url)) as connection:
        yield connection


@pytest.fixture
def remote_player(api):
    return lambda name="You": Remote(api, name)


@pytest.fixture(params=["local", "remote", "browser"])
def player(request, history):
    """A test that takes this runs on a local session, a remote one, and a browser's."""
    if request.param == "browser":
        return InBrowser()
    if request.param == "local":
        return Local(history)
    return request.getfixturevalue("remote_player")()
