"""What comes in from Slack, and what goes back."""

from dataclasses import dataclass

from mastermind.slack.text import mention


@dataclass(frozen=True, slots=True)
class Reply:
    """Only `reader` sees it, if there is one. A thread that grows from it is about `game`."""

    team: str
    channel: str
    text: str
    thread: str | None = None
    reader: str | None = None
    game: int | None = None


@dataclass(frozen=True, slots=True)
class Message:
    """It is `direct` if written to the bot alone, and a `command` if it began with a slash."""

    team: str
    channel: str
    user: str
    ts: str
    text: str
    thread: str | None = None
    direct: bool = False
    command: bool = False

    @property
    def key(self) -> str:
        """A retry and an edit have the same."""
        return f"{self.team}:{self.channel}:{self.ts}"

    @property
    def private(self) -> bool:
        return self.direct or self.command

    def reply(self, text: str, game: int | None = None, *, private: bool | None = None) -> Reply:
        """It is as private as the message was, unless that is said."""
        hidden = (self.private if private is None else private) and not self.direct
        text = f"{mention(self.user)} {text}"
        return Reply(
            self.team, self.channel, text, self.thread, self.user if hidden else None, game
        )
