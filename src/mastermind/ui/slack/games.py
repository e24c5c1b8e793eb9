"""A workspace's games on the server: acting as a Slack user, and noticing when a game ends."""

import threading
from collections.abc import Callable
from dataclasses import asdict
from typing import TypeVar

from mastermind.client.api import Api
from mastermind.session import api_types
from mastermind.session.errors import NotFound, Unauthorized
from mastermind.store.bot.queries import BotStore, GameEntry
from mastermind.ui.slack import wording
from mastermind.ui.slack.messages import Reply

T = TypeVar("T")


class Games:
    def __init__(self, api: Api, store: BotStore) -> None:
        self.store = store
        self._api = api
        self._registering = threading.Lock()

    def act(self, team: str, user: str, request: Callable[[Api], T]) -> T:
        """Make a request with this user's token. They get one when they first need it."""
        token = self._token(team, user)
        try:
            return request(self._api.holding(token))
        except Unauthorized:
            pass
        return request(self._api.holding(self._token(team, user, unknown=token)))

    def state(self, entry: GameEntry, user: str | None = None) -> api_types.Game:
        path = f"/games/{entry.number}"
        return self.act(
            entry.team, user or entry.creator, lambda api: api.get(api_types.Game, path)
        )

    def seat(self, entry: GameEntry, user: str, key: str) -> api_types.Game:
        invitation = {"invite": entry.invite}
        game = self.act(
            entry.team, user, lambda api: api.post(api_types.Game, "/join", invitation, key)
        )
        if user not in self.store.users_by_seat(entry.number).values():
            self.store.save_seat(entry.number, user, game["you"] or 0)
        return game

    def save_results(self, entry: GameEntry, game: api_types.Game) -> list[Reply]:
        """Save the results so far. The first time that a game is seen to be over, announce it."""
        for seat in game["seats"]:
            if seat["outcome"]:
                first = seat["rank"] == 1 and len(game["seats"]) > 1
                solved_in = seat["guesses"] if seat["rank"] else None
                self.store.save_result(entry.number, seat["seat"], first, solved_in)
        if not (game["over"] and self.store.end_game(entry.number) and entry.channel):
            return []
        text = wording.final(game, self.store.users_by_seat(entry.number))
        return [
            Reply(entry.team, entry.channel, entry.creator, text, entry.thread, game=entry.number)
        ]

    def look_at(self, entry: GameEntry) -> None:
        """For what solvers, players from outside and expiry have done."""
        try:
            game = self.state(entry)
        except NotFound:
            self.store.end_game(entry.number)
            return
        if game["over"]:
            with self.store.transaction():
                self.store.add_replies(map(asdict, self.save_results(entry, game)))

    def _token(self, team: str, user: str, unknown: str | None = None) -> str:
        with self._registering:
            if (token := self.store.token(team, user)) in (None, unknown):
                token = self._api.register(f"Slack user {user}")
                self.store.save_token(team, user, token)
            return token or ""
