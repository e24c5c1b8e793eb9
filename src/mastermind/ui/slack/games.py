"""A workspace's games on the server: acting as a Slack user, and noticing when a game ends."""

import threading
from collections.abc import Callable
from typing import TypeVar

from mastermind.client.api import Api
from mastermind.client.errors import Refused
from mastermind.session import api_types
from mastermind.ui.slack import wording
from mastermind.ui.slack.messages import Reply
from mastermind.ui.slack.records import Place, Records

T = TypeVar("T")


class Games:
    def __init__(self, api: Api, records: Records) -> None:
        self.records = records
        self._api = api
        self._registering = threading.Lock()

    def act(self, team: str, user: str, request: Callable[[Api], T]) -> T:
        """Make a request with this user's token. They get one when they first need it."""
        token = self._token(team, user)
        try:
            return request(self._api.holding(token))
        except Refused as refusal:
            if refusal.code != "unauthorized":
                raise
        return request(self._api.holding(self._token(team, user, unknown=token)))

    def state(self, place: Place, user: str | None = None) -> api_types.Game:
        path = f"/games/{place.number}"
        return self.act(
            place.team, user or place.creator, lambda api: api.get(api_types.Game, path)
        )

    def seat(self, place: Place, user: str, key: str) -> api_types.Game:
        invitation = {"invite": place.invite}
        game = self.act(
            place.team, user, lambda api: api.post(api_types.Game, "/join", invitation, key)
        )
        if user not in self.records.seats(place.number).values():
            self.records.keep_seat(place.number, user, game["you"] or 0)
        return game

    def take_note(self, place: Place, game: api_types.Game) -> list[Reply]:
        """Keep the results so far. The first time that a game is seen to be over, announce it."""
        for seat in game["seats"]:
            if seat["outcome"]:
                first = seat["rank"] == 1 and len(game["seats"]) > 1
                solved_in = seat["guesses"] if seat["rank"] else None
                self.records.keep_result(place.number, seat["seat"], first, solved_in)
        if not (game["over"] and self.records.end(place.number) and place.channel):
            return []
        text = wording.final(game, self.records.seats(place.number))
        return [
            Reply(place.team, place.channel, place.creator, text, place.thread, game=place.number)
        ]

    def look_at(self, place: Place) -> None:
        """For what solvers, players from outside and expiry have done."""
        try:
            game = self.state(place)
        except Refused as refusal:
            if refusal.code == "not-found":
                self.records.end(place.number)
            return
        if game["over"]:
            with self.records.together():
                self.records.queue(self.take_note(place, game))

    def _token(self, team: str, user: str, unknown: str | None = None) -> str:
        with self._registering:
            if (token := self.records.token(team, user)) in (None, unknown):
                token = self._api.register(f"Slack user {user}")
                self.records.keep_token(team, user, token)
            return token or ""
