"""Sharing slow work fairly, so that no player can keep the others waiting."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from typing import TypeVar

from starlette.requests import Request

T = TypeVar("T")

Asker = int | str  # a player's number, or the address of a client that has no token


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


class Turns:
    """Lets a few players work `at_once`, each on one thing, and queues the rest.

    A player's work joins the common queue only when their earlier work is done. So the players
    go round in turn, however much any one of them has asked for.
    """

    def __init__(self, at_once: int) -> None:
        self.waiting: Counter[Asker] = Counter()  # each player's work, begun or not
        self._places = asyncio.Semaphore(at_once)
        self._queues: dict[Asker, asyncio.Lock] = {}

    @asynccontextmanager
    async def take(self, player: Asker) -> AsyncIterator[None]:
        """Wait for the player's turn, which lasts as long as the block."""
        self.waiting[player] += 1
        try:
            async with self._queues.setdefault(player, asyncio.Lock()), self._places:
                yield
        finally:
            self.waiting[player] -= 1
            if not self.waiting[player]:
                del self.waiting[player], self._queues[player]

    async def run(self, player: Asker, threads: Executor, work: Callable[[], T]) -> T:
        """Do the work on a thread, in the player's turn."""
        async with self.take(player):
            running = asyncio.wrap_future(threads.submit(work))
            try:
                return await asyncio.shield(running)
            except asyncio.CancelledError:  # a thread cannot be stopped, so the turn is not over
                await asyncio.gather(running, return_exceptions=True)
                raise
