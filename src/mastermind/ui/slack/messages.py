"""These are the messages that come in from Slack, and the replies that go back."""

from dataclasses import dataclass

from mastermind.ui.slack.text import mention


def is_direct(channel: str) -> bool:
    """Say whether an id is that of a direct conversation, with the bot or with a person."""
    return channel.startswith("D")


@dataclass(frozen=True, slots=True)
class Reply:
    """A reply is a text to post. A thread that grows from it is about `game`.

    Only `user` sees it if it is `hidden`, or if the bot cannot post in the channel. A reply to
    a command in two people's conversation, which no bot is in, goes to its `response_url`.
    """

    team: str
    channel: str
    user: str
    text: str
    thread: str | None = None
    hidden: bool = False
    game: int | None = None
    response_url: str | None = None


@dataclass(frozen=True, slots=True)
class Message:
    """A message is `direct` if it is in no channel, and a `command` if sent with a slash."""

    team: str
    channel: str
    user: str
    ts: str
    text: str
    thread: str | None = None
    direct: bool = False
    command: bool = False
    response_url: str | None = None

    @property
    def key(self) -> str:
        """Identifies a Slack message. A retry or an edit keeps the key, so it is played once."""
        return f"{self.team}:{self.channel}:{self.ts}"

    @property
    def private(self) -> bool:
        return self.direct or self.command

    def reply(self, text: str, game: int | None = None, *, private: bool | None = None) -> Reply:
        """Make a reply to the sender. By default it is as private as the message was."""
        hidden = (self.private if private is None else private) and not self.direct
        text = f"{mention(self.user)} {text}"
        return Reply(
            self.team, self.channel, self.user, text, self.thread, hidden, game, self.response_url
        )
