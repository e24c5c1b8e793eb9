"""Solver and coach work, off the event loop and within limits."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from mastermind.engine.threads import limit_threads, thread_count
from mastermind.server.answers import too_many
from mastermind.server.turns import Asker, Turns

T = TypeVar("T")

THREADS = 2
MAX_JOBS = 1024
MAX_JOBS_PER_PLAYER = 64


class Pool:
    """Runs jobs on threads that the players share in turn. Each job has a budget, so it ends."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, "coach")
        self._turns = Turns(THREADS)
        self._cores_per_job = max(1, thread_count() // THREADS)

    async def run(self, player: Asker, work: Callable[[], T], *, admitted: bool = False) -> T:
        """Run a player's work on a thread, or refuse with 429 if too many jobs wait.

        Work that continues an earlier job is `admitted`, and is never refused.
        """
        waiting = self._turns.waiting
        if not admitted and (waiting[player] >= MAX_JOBS_PER_PLAYER or waiting.total() >= MAX_JOBS):
            raise too_many("The coach is busy. Try again soon.")
        self._share_cores(len(waiting) + (player not in waiting))
        try:
            return await self._turns.run(player, self._threads, work)
        finally:
            self._share_cores(len(waiting))

    def close(self) -> None:
        self._threads.shutdown(wait=False)

    def _share_cores(self, players: int) -> None:
        """One player's job may use every core, and those of several players split them."""
        limit_threads(self._cores_per_job if players > 1 else None)
