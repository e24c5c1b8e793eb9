"""Solver and coach work, off the event loop and within limits."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from mastermind.engine.threads import limit_threads, thread_count
from mastermind.server.answers import too_many

T = TypeVar("T")

THREADS = 2
MAX_JOBS = 64


class Pool:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, "coach")
        self._jobs = 0
        self._cores_per_job = max(1, thread_count() // THREADS)

    async def run(self, work: Callable[[], T], *, admitted: bool = False) -> T:
        """Run work on a thread, or refuse with 429 if too many jobs wait.

        Work that continues an earlier job is `admitted`, and is never refused.
        """
        if self._jobs >= MAX_JOBS and not admitted:
            raise too_many("The coach is busy. Try again soon.")
        self._count(+1)
        try:
            return await asyncio.wrap_future(self._threads.submit(work))
        finally:
            self._count(-1)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _count(self, change: int) -> None:
        """Count a job in or out. One job may use every core, and several split them."""
        self._jobs += change
        limit_threads(self._cores_per_job if self._jobs > 1 else None)
