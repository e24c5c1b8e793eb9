"""What a session refuses beyond the rules of the game, and how its store can fail."""

from mastermind.game.errors import MastermindError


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


class StoreError(MastermindError):
    """The database cannot be used. The message names it and the cause."""


class Clash(StoreError):
    """Another process wrote the same row, or holds a lock. Trying again may work."""


class Overtaken(MastermindError):
    """Another process wrote a move to this game first."""


class BadRecord(MastermindError):
    """A stored value is not one that this version writes."""
