"""What can go wrong in the store."""

from mastermind.game.errors import MastermindError


class StoreError(MastermindError):
    """The database cannot be used. The message names it and the cause."""


class Clash(StoreError):
    """Another process wrote the same row, or holds a lock. Trying again may work."""


class Overtaken(MastermindError):
    """Another process wrote a move to this game first."""


class BadRecord(MastermindError):
    """A stored value is not one that this version writes."""
