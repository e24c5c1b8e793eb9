"""This module connects the bot to Slack, in Socket Mode."""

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
HUMAN_SUBTYPES = (None, "thread_broadcast", "file_share")  # of a message that a person wrote


class SlackFailed(MastermindError):
    """Slack cannot be reached, or refuses a token."""


@contextmanager
def connected(
    token: str, app_token: str, slack_url: str, api: Api, store: BotStore
) -> Iterator[str]:
    """Run the bot for the length of the block, which is given the workspace's name."""
    client = WebClient(token, base_url=f"{slack_url}/", timeout=15)
    with _explaining_failure("bot token", slack_url):
        identity = client.auth_test()
    authorization = AuthorizeResult.from_auth_test_response(
        auth_test_response=identity, bot_token=token
    )
    with closing(Bot(Games(api, store), Outbox(client, store), str(identity["user_id"]))) as bot:
        handler = SocketModeHandler(
            _app(authorization, bot.receive), app_token, web_client=client, concurrency=1
        )
        with closing(handler):
            with _explaining_failure("app token", slack_url):
                handler.client.wss_uri = client.apps_connections_open(app_token=app_token)["url"]
                handler.client.connect()
            yield str(identity.get("team") or identity.get("team_id"))


def _app(authorization: AuthorizeResult, receive: Callable[[Message], None]) -> App:
    """Build the Bolt app. It acknowledges only what has a listener, so everything has one."""
    quiet = logging.getLogger("mastermind.bolt")
    quiet.setLevel(logging.ERROR)  # it would warn that SLACK_BOT_TOKEN is not its own to use
    app = App(
        authorize=lambda: authorization,
        process_before_response=True,
        logger=quiet,
        request_verification_enabled=False,
    )

    @app.event(ANYTHING)
    def on_event(body: dict[str, Any], event: dict[str, Any]) -> None:
        direct = event.get("channel_type") == "im"
        addressed = event["type"] == "app_mention" or (event["type"] == "message" and direct)
        person = event.get("user") and not event.get("bot_id")
        if addressed and person and event.get("subtype") in HUMAN_SUBTYPES:
            sender = body["team_id"], event["channel"], event["user"], event["ts"]
            receive(Message(*sender, event.get("text") or "", event.get("thread_ts"), direct))

    @app.command(ANYTHING)
    def on_command(ack: Ack, command: dict[str, Any]) -> None:
        sender = command["team_id"], command["channel_id"], command["user_id"]
        receive(
            Message(*sender, command["trigger_id"], command.get("text") or "help", command=True)
        )
        ack()

    return app


@contextmanager
def _explaining_failure(which: str, slack_url: str) -> Iterator[None]:
    """Turn a failed call into `SlackFailed`, which says `which` token it was made with."""
    try:
        yield
    except SlackApiError as refusal:
        answer = refusal.response.data
        if not isinstance(answer, dict) or "error" not in answer:
            raise SlackFailed(f"{slack_url} does not answer as Slack does.") from None
        raise SlackFailed(f"Slack refused the {which}: {answer['error']!s:.200}.") from None
    except (OSError, HTTPException, SlackClientError) as error:
        raise SlackFailed(f"Slack cannot be reached at {slack_url}: {error}.") from None
