"""A game on this machine, saved move by move."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from mastermind.game import daily
from mastermind.game.match import Match
from mastermind.game.modes import Mode
from mastermind.game.moves import Move
from mastermind.game.rules import Rules
from mastermind.service.dailies import new_daily
from mastermind.session.errors import Overtaken, StoreError
from mastermind.session.game import LOCAL_PLAYER, Game
from mastermind.store.history import History


class LocalGame:
    """It is first stored with its first move.

    If the store fails, play goes on and `trouble` says why. Each later move tries again, and
    stores whatever was missed.
    """

    def __init__(self, history: History, game: Game) -> None:
        self.history = history
        self.game = game
        self.trouble: str | None = None
        self._stored = None if game.id is None else game

    @classmethod
    def start(cls, history: History, mode: Mode, match: Match) -> "LocalGame":
        return cls(history, Game.solo(LOCAL_PLAYER, mode, match))

    @classmethod
    def daily(cls, history: History, rules: Rules, day: date) -> "LocalGame":
        """The day's puzzle as it stands: new, begun or finished."""
        game = new_daily(LOCAL_PLAYER, rules, day, daily.today())
        with suppress(StoreError):  # the first move will name the trouble
            game = history.find(LOCAL_PLAYER, game.uid) or game
        return cls(history, game)

    @property
    def match(self) -> Match:
        return self.game.match

    @property
    def saved(self) -> bool:
        """Whether the game, as it stands, is on disk."""
        return self._stored is self.game

    def play(self, *moves: Move) -> None:
        """Play moves and make them durable together.

        Raises `Overtaken`, with the game reloaded and the move not played, if another front end
        has moved in it.
        """
        after = self.game.play(*moves)
        try:
            self._save(after)
        except StoreError as error:
            self.game, self.trouble = after, str(error)

    def _save(self, after: Game) -> None:
        try:
            self.game = self._stored = self.history.save(self._stored, after)
            self.trouble = None
        except Overtaken:
            self._stored = self.history.find(LOCAL_PLAYER, after.uid)
            self.game = self._stored or replace(self.game, id=None)
            raise
