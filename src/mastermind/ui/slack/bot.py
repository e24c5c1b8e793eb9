"""The running bot. A message is on disk before it is acknowledged, and is answered once."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from mastermind.client.errors import RemoteError
from mastermind.ui.slack.conversation import Conversation
from mastermind.ui.slack.games import Games
from mastermind.ui.slack.messages import Message
from mastermind.ui.slack.outbox import Outbox

log = logging.getLogger("mastermind")

LANES = 4  # a channel keeps to one, so its messages are answered in order
WATCH_SECONDS = 2  # between looks at a game in which someone can move without the bot
SWEEP_SECONDS = 600  # and at the others, which may have expired


class Bot:
    def __init__(self, games: Games, outbox: Outbox, user: str) -> None:
        self._games, self._store, self._outbox, self._user = games, games.store, outbox, user
        self._lanes = [ThreadPoolExecutor(1, "answering") for _ in range(LANES)]
        self._replies, self._stopping = threading.Event(), threading.Event()
        self._chores = [
            threading.Thread(target=each, daemon=True) for each in (self._send, self._watch)
        ]
        for chore in self._chores:
            chore.start()
        for fields in self._store.unanswered_messages():
            self._take(Message(**fields))

    def hear(self, message: Message) -> None:
        if self._store.add_message(message.key, asdict(message)):
            self._take(message)

    def close(self) -> None:
        """What has not been begun is answered after the next start."""
        for lane in self._lanes:
            lane.shutdown(cancel_futures=True)
        self._stopping.set()
        self._replies.set()
        for chore in self._chores:
            chore.join()

    def _take(self, message: Message) -> None:
        self._lanes[hash(message.channel) % LANES].submit(_logged, lambda: self._answer(message))

    def _answer(self, message: Message) -> None:
        conversation = Conversation(self._games, self._user, message)
        replies = [message.reply("something went wrong on my side.")]
        try:
            replies = conversation.replies()
        finally:
            with self._store.transaction():
                news = self._games.save_results(*conversation.seen) if conversation.seen else []
                self._store.add_replies(map(asdict, [*replies, *news]))
                self._store.mark_answered(message.key)
            self._replies.set()

    def _send(self) -> None:
        while not self._stopping.is_set():
            self._replies.wait(0.25)
            self._replies.clear()
            _logged(self._outbox.flush)

    def _watch(self) -> None:
        swept = time.monotonic() - SWEEP_SECONDS
        while not self._stopping.wait(WATCH_SECONDS):
            if everything := time.monotonic() - swept > SWEEP_SECONDS:
                swept = time.monotonic()
            _logged(partial(self._look, everything))

    def _look(self, everything: bool) -> None:
        with suppress(RemoteError):
            for entry in self._store.open_games(watched_only=not everything):
                if not self._stopping.is_set():
                    self._games.look_at(entry)


def _logged(work: Callable[[], None]) -> None:
    """One failure must not end a thread that every channel depends on."""
    try:
        work()
    except Exception:
        log.exception("The bot could not finish a task.")
