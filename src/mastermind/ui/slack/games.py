"""This module opens sessions for Slack users, and keeps the bot's file in step with the games."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from mastermind.client.api import Api
from mastermind.client.session import RemoteSession
from mastermind.game.rules import Rules
from mastermind.session.api_types import State
from mastermind.session.errors import NotFound, Unauthorized
from mastermind.session.mode import Mode
from mastermind.session.options import Values
from mastermind.store.bot.queries import BotStore, GameEntry
from mastermind.ui.slack import wording
from mastermind.ui.slack.messages import Message, Reply


class Games:
    """These are the games on one server, where each Slack user is a player with a token."""

    def __init__(self, api: Api, store: BotStore) -> None:
        self.store = store
        self._api = api
        self._token_lock = threading.Lock()

    def start(
        self, message: Message, mode: Mode, rules: Rules, options: Values
    ) -> tuple[GameEntry, RemoteSession]:
        """Start a game for a message's sender. Only a shared game belongs to the channel."""
        team, user = message.team, message.user
        session = self._as_user(
            team,
            user,
            lambda api: RemoteSession.start(api, mode.key, rules, options, key=message.key),
        )
        state = session.state()
        if room := state["room"]:
            entry = GameEntry(
                team, state["id"], message.channel, message.thread, user, room["invite"]
            )
        else:
            entry = GameEntry(team, state["id"], None, None, user, None)
        with self.store.transaction():
            self.store.save_game(entry)
            self.store.save_seat(entry.number, user, state["you"] or 0)
        return entry, session

    def join(self, entry: GameEntry, user: str, key: str) -> RemoteSession:
        """Give a user a seat in a game, or take them back to the one that they have."""
        join = partial(RemoteSession.join, invitation={"invite": entry.invite}, key=key)
        session = self._as_user(entry.team, user, join)
        if user not in self.store.users_by_seat(entry.number).values():
            self.store.save_seat(entry.number, user, session.state()["you"] or 0)
        return session

    def open(self, entry: GameEntry, user: str) -> RemoteSession:
        """Open the session of a user who has a seat in a game."""
        return self._as_user(entry.team, user, partial(RemoteSession.open, game=entry.number))

    def state(self, entry: GameEntry) -> State:
        """Fetch a game for its standings. The rows in it are its creator's, and are not to show."""
        return self.open(entry, entry.creator).state()

    def save_results(self, entry: GameEntry, state: State) -> list[Reply]:
        """Save the results so far. The first time that a game is seen to be over, announce it."""
        for seat in state["seats"]:
            if seat["outcome"]:
                first = seat["rank"] == 1 and len(state["seats"]) > 1
                solved_in = seat["guesses"] if seat["rank"] else None
                helped = wording.was_helped(seat)
                self.store.save_result(entry.number, seat["seat"], first, solved_in, helped=helped)
        if not (state["over"] and self.store.end_game(entry.number) and entry.channel):
            return []
        text = wording.final(state, self.store.users_by_seat(entry.number))
        return [
            Reply(entry.team, entry.channel, entry.creator, text, entry.thread, game=entry.number)
        ]

    def check_for_end(self, entry: GameEntry) -> None:
        """Close a game that a solver, a player from outside Slack or expiry has ended."""
        try:
            state = self.state(entry)
        except NotFound:
            self.store.end_game(entry.number)
            return
        if state["over"]:
            with self.store.transaction():
                self.store.add_replies(map(asdict, self.save_results(entry, state)))

    def _as_user(
        self, team: str, user: str, connect: Callable[[Api], RemoteSession]
    ) -> RemoteSession:
        """Connect with a user's latest token, or else with whichever the server knows."""
        if held := self.store.tokens(team, user):
            with suppress(Unauthorized):
                return connect(self._api.holding(held[0]))
        with self._token_lock:
            held = self._api.known_first(self.store.tokens(team, user), f"Slack user {user}")
            self.store.save_tokens(team, user, held)
        return connect(self._api.holding(held[0]))
