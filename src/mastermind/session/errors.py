"""What a session refuses beyond the rules of the game, and how its store can fail."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mastermind.game.errors import MastermindError


class InvalidRequest(MastermindError):
    """The command is not one that a session takes."""


class NotFound(MastermindError):
    """There is no such game, or the asker may not know of it."""

    def __init__(self, message: str = "There is no such game.") -> None:
        super().__init__(message)


class Unauthorized(MastermindError):
    """The request has no token that this server knows."""


class NotAPlayer(MastermindError):
    """The asker has no seat in this game."""


class Forbidden(MastermindError):
    """The asker's seat may not do this."""


class NotOver(MastermindError):
    """This is released only when every seat has finished."""


class NotIdle(MastermindError):
    """The player cannot be removed yet."""


class BadArchive(MastermindError):
    """The file is not an export that can be imported whole."""


class StoreError(MastermindError):
    """The database cannot be used. The message names it and the cause."""


class Clash(StoreError):
    """Another process wrote the same row, or holds a lock. Trying again may work."""


class Corrupt(StoreError):
    """A part of the file itself cannot be read."""


class Locked(StoreError):
    """Another program has held the file for longer than we wait."""


class Postponed(StoreError):
    """The game is not in the store yet, but is kept safe, and goes in by itself."""


class Overtaken(MastermindError):
    """Another process wrote a move to this game first."""


class BadRecord(MastermindError):
    """A stored value is not one that this version writes."""


class Damaged(NamedTuple):
    """A stored game that cannot be read. `cause` is a sentence."""

    number: int
    cause: str

    @property
    def sentence(self) -> str:
        return f"Game {self.number} does not replay: {self.cause}"


def code_of(kind: type[MastermindError]) -> str:
    """An error's name in the API: `NotYourTurn` is `not-your-turn`. A test keeps the names."""
    return re.sub(r"(?<!^)(?=[A-Z])", "-", kind.__name__).lower()


def kinds_of(base: type[MastermindError] = MastermindError) -> Iterator[type[MastermindError]]:
    """Every kind of error that derives from `base`."""
    for kind in base.__subclasses__():
        yield kind
        yield from kinds_of(kind)
