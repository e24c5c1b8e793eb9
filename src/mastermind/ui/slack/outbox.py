"""This module sends replies. They wait on disk, so an outage or a restart only delays them."""

import logging
import re
import time
from http import HTTPStatus
from http.client import HTTPException

from slack_sdk import WebClient, WebhookClient
from slack_sdk.errors import SlackApiError, SlackClientError

from mastermind.store.bot.queries import BotStore
from mastermind.ui.slack.messages import Reply, is_direct

log = logging.getLogger("mastermind")

RETRY_SECONDS = 3
NOT_INVITED = "\nI could not post this in the channel. Invite me to it, so that the others see."
TRANSIENT = (
    "ratelimited",
    "rate_limited",
    "message_limit_exceeded",
    "internal_error",
    "fatal_error",
    "service_unavailable",
    "request_timeout",
    "org_login_required",  # these two last while a workspace moves to an organisation
    "team_added_to_org",
)


def cause_of(refusal: SlackApiError) -> str | None:
    """Give Slack's word for an error, or None if something else answered, such as a proxy."""
    answer = refusal.response.data
    cause = answer.get("error") if isinstance(answer, dict) else None
    return cause if isinstance(cause, str) and re.fullmatch(r"\w{1,100}", cause) else None


class Outbox:
    """The outbox sends a channel's replies in order. One that must wait delays no other channel."""

    def __init__(self, client: WebClient, store: BotStore) -> None:
        self._client, self._store = client, store
        self._not_before: dict[str, float] = {}

    def flush(self) -> None:
        """Send each waiting reply, unless its channel must wait."""
        moment = time.monotonic()
        self._not_before = {name: at for name, at in self._not_before.items() if at > moment}
        for reply_id, fields in self._store.unsent_replies():
            reply = Reply(**fields)
            if reply.channel in self._not_before:
                continue
            if (wait := self._try_to_post(reply)) is None:
                self._store.mark_sent(reply_id)
            else:
                self._not_before[reply.channel] = time.monotonic() + wait

    def _try_to_post(self, reply: Reply) -> float | None:
        """Post a reply. If it fails and may succeed later, return the seconds to wait."""
        try:
            self._post(reply)
        except SlackApiError as refusal:
            response, cause = refusal.response, cause_of(refusal)
            if cause in (None, *TRANSIENT) or response.status_code >= HTTPStatus.TOO_MANY_REQUESTS:
                headers = {name.lower(): str(value) for name, value in response.headers.items()}
                asked = headers.get("retry-after", "")
                return int(asked) if asked.isdecimal() else RETRY_SECONDS
            if self._respond(reply):
                return None
            if reply.channel != reply.user:  # such as a command in a channel that we are not in
                for_one = reply.hidden or is_direct(reply.channel)
                text = reply.text if for_one else reply.text + NOT_INVITED
                return self._try_to_post(Reply(reply.team, reply.user, reply.user, text))
            log.warning("Slack refused a message to %s: %s.", reply.channel, cause)
        except (OSError, HTTPException, SlackClientError) as error:
            log.warning("Slack cannot be reached: %s.", error)
            return RETRY_SECONDS
        return None

    def _respond(self, reply: Reply) -> bool:
        """Show a reply to its user where they typed the command, and return whether that worked.

        The URL serves five times, within half an hour.
        """
        if reply.response_url is None:
            return False
        hook = WebhookClient(reply.response_url, self._client.timeout, self._client.ssl)
        try:
            return (
                hook.send(text=reply.text, response_type="ephemeral").status_code == HTTPStatus.OK
            )
        except (OSError, HTTPException, SlackClientError):
            return False

    def _post(self, reply: Reply) -> None:
        where, thread = reply.channel, reply.thread
        if reply.hidden:
            self._client.chat_postEphemeral(
                channel=where, user=reply.user, text=reply.text, thread_ts=thread
            )
            return
        posted = self._client.chat_postMessage(
            channel=where, text=reply.text, thread_ts=thread, unfurl_links=False
        )
        if reply.game and not thread and posted.get("ts"):
            self._store.save_thread(reply.team, where, str(posted["ts"]), reply.game)
