"""The link to Slack, in Socket Mode."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPException
from typing import Any

from slack_bolt import Ack, App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_bolt.authorization import AuthorizeResult
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError

from mastermind.client.api import Api
from mastermind.game.errors import MastermindError
from mastermind.store.bot.queries import BotStore
from mastermind.ui.slack.bot import Bot
from mastermind.ui.slack.games import Games
from mastermind.ui.slack.messages import Message
from mastermind.ui.slack.outbox import Outbox

ANYTHING = re.compile(".*")
FROM_PEOPLE = (None, "thread_broadcast", "file_share")


class SlackFailed(MastermindError):
    """Slack cannot be reached, or refuses a token."""


@contextmanager
def connected(
    token: str, app_token: str, slack_url: str, api: Api, store: BotStore
) -> Iterator[str]:
    """The bot answers while the block runs, which is given the workspace's name."""
    client = WebClient(token, base_url=f"{slack_url}/", timeout=15)
    with _presenting("bot token", slack_url):
        identity = client.auth_test()
    known = AuthorizeResult.from_auth_test_response(auth_test_response=identity, bot_token=token)
    with closing(Bot(Games(api, store), Outbox(client, store), str(identity["user_id"]))) as bot:
        handler = SocketModeHandler(
            _app(known, bot.hear), app_token, web_client=client, concurrency=1
        )
        with closing(handler):
            with _presenting("app token", slack_url):
                handler.client.wss_uri = client.apps_connections_open(app_token=app_token)["url"]
                handler.client.connect()
            yield str(identity.get("team") or identity.get("team_id"))


def _app(known: AuthorizeResult, hear: Callable[[Message], None]) -> App:
    """Bolt acknowledges only what has a listener, so everything has one."""
    quiet = logging.getLogger("mastermind.bolt")
    quiet.setLevel(logging.ERROR)  # it would warn that SLACK_BOT_TOKEN is not its own to use
    app = App(
        authorize=lambda: known,
        process_before_response=True,
        logger=quiet,
        request_verification_enabled=False,
    )

    @app.event(ANYTHING)
    def on_event(body: dict[str, Any], event: dict[str, Any]) -> None:
        direct = event.get("channel_type") == "im"
        addressed = event["type"] == "app_mention" or (event["type"] == "message" and direct)
        person = (
            event.get("user") and not event.get("bot_id") and event.get("subtype") in FROM_PEOPLE
        )
        if addressed and person:
            sender = body["team_id"], event["channel"], event["user"], event["ts"]
            hear(Message(*sender, event.get("text") or "", event.get("thread_ts"), direct))

    @app.command(ANYTHING)
    def on_command(ack: Ack, command: dict[str, Any]) -> None:
        sender = (
            command["team_id"],
            command["channel_id"],
            command["user_id"],
            command["trigger_id"],
        )
        hear(Message(*sender, command.get("text") or "help", command=True))
        ack()

    return app


@contextmanager
def _presenting(which: str, slack_url: str) -> Iterator[None]:
    try:
        yield
    except SlackApiError as refusal:
        answer = refusal.response.data
        if not isinstance(answer, dict) or "error" not in answer:
            raise SlackFailed(f"{slack_url} does not answer as Slack does.") from None
        raise SlackFailed(f"Slack refused the {which}: {answer['error']!s:.200}.") from None
    except (OSError, HTTPException, SlackClientError) as error:
        raise SlackFailed(f"Slack cannot be reached at {slack_url}: {error}.") from None
