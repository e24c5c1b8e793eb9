"""What a server refuses, beyond the rules of the game."""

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
