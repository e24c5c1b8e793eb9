"""This module runs the threads that answer messages, send replies and poll games."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial

from mastermind.client.errors import RemoteError
from mastermind.ui.slack.conversation import Conversation
from mastermind.ui.slack.games import Games
from mastermind.ui.slack.messages import Message
from mastermind.ui.slack.outbox import Outbox

log = logging.getLogger("mastermind")

WORKERS = 4  # a channel always gets the same one, so its messages are answered in order
POLL_SECONDS = 2  # between polls of a game in which someone can move without the bot
FULL_POLL_SECONDS = 600  # between polls of the others, which may have expired


class Bot:
    """The bot saves a message before it is acknowledged, and answers it once."""

    def __init__(self, games: Games, outbox: Outbox, user: str) -> None:
        self._games, self._store, self._outbox, self._user = games, games.store, outbox, user
        self._workers = [ThreadPoolExecutor(1, "worker") for _ in range(WORKERS)]
        self._replies_waiting, self._stopping = threading.Event(), threading.Event()
        self._threads = [
            threading.Thread(target=each, daemon=True)
            for each in (self._send_loop, self._poll_loop)
        ]
        for thread in self._threads:
            thread.start()
        for fields in self._store.unanswered_messages():
            self._enqueue(Message(**fields))

    def receive(self, message: Message, source_team: str) -> None:
        """Save a message and queue it for an answer, unless it has come before.

        A file of release 1.0 knows it by the workspace that it came from, its `source_team`.
        """
        if self._store.has_message(replace(message, team=source_team).key):
            return
        if self._store.add_message(message.key, asdict(message)):
            self._enqueue(message)

    def close(self) -> None:
        """Stop the threads. A message that is still queued is answered after the next start."""
        for worker in self._workers:
            worker.shutdown(cancel_futures=True)
        self._stopping.set()
        self._replies_waiting.set()
        for thread in self._threads:
            thread.join()

    def _enqueue(self, message: Message) -> None:
        worker = self._workers[hash(message.channel) % WORKERS]
        worker.submit(_log_failure, partial(self._answer, message))

    def _answer(self, message: Message) -> None:
        conversation = Conversation(self._games, self._user, message)
        replies = [message.reply("something went wrong on my side.")]
        try:
            replies = conversation.replies()
        finally:
            with self._store.transaction():
                if conversation.changed:
                    replies += self._games.save_results(*conversation.changed)
                self._store.add_replies(map(asdict, replies))
                self._store.mark_answered(message.key)
            self._replies_waiting.set()

    def _send_loop(self) -> None:
        while not self._stopping.is_set():
            self._replies_waiting.wait(0.25)
            self._replies_waiting.clear()
            _log_failure(self._outbox.flush)

    def _poll_loop(self) -> None:
        last_full_poll = time.monotonic() - FULL_POLL_SECONDS
        while not self._stopping.wait(POLL_SECONDS):
            if everything := time.monotonic() - last_full_poll > FULL_POLL_SECONDS:
                last_full_poll = time.monotonic()
            _log_failure(partial(self._poll, everything))

    def _poll(self, everything: bool) -> None:
        with suppress(RemoteError):
            for entry in self._store.open_games(watched_only=not everything):
                if not self._stopping.is_set():
                    self._games.check_for_end(entry)


def _log_failure(work: Callable[[], None]) -> None:
    """Run a task and log its failure, which must not end a thread that all channels need."""
    try:
        work()
    except Exception:
        log.exception("The bot could not finish a task.")
