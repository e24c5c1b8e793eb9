"""A server that is started once on the wrong database costs nobody their player."""

import secrets
from contextlib import closing

import pytest

from mastermind import PRESETS
from mastermind.client.api import Api
from mastermind.client.seats import sign_in
from mastermind.client.session import RemoteSession
from mastermind.session.modes import MODES
from mastermind.store.bot.queries import BotStore
from mastermind.ui.slack.games import Games
from mastermind.ui.slack.messages import Message
from tests.servers import free_port


def start_in_the_terminal(api, folder):
    return RemoteSession.start(sign_in(api, "ann", folder), "guesser", PRESETS["classic"], {})


def start_in_slack(api, folder):
    with closing(BotStore(folder / "slack.sqlite3", api.url)) as store:
        message = Message("T1", "D1", "UANN", secrets.token_hex(), "play", direct=True)
        return Games(api, store).start(message, MODES["guesser"], PRESETS["classic"], {})[1]


@pytest.mark.parametrize("start", [start_in_the_terminal, start_in_slack])
def test_each_database_gets_its_own_player_back(start, start_server, tmp_path):
    port, players = free_port(), []
    for database in ("right", "wrong", "right", "wrong"):
        server = start_server("--database", tmp_path / database, port=port).ready()
        with closing(Api(server.url)) as api, closing(start(api, tmp_path)) as session:
            players.append(session._api.token)
        server.stop()
    assert players[:2] == players[2:]
    assert players[0] != players[1]
